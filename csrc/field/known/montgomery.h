/* `reduce` by Montgomery's method (1985): the element a is held as a R mod p.
 *
 * add_multiple_of_p(t, m) adds m p to LIMBS limbs, for the m that makes the lowest of them zero. It
 * need not write that one, and it returns the limb above. */

/* The lower half gives at most p. With room above p, the result is not corrected. */
INLINE void reduce(limb *r, const limb *w) {
    limb t[2 * LIMBS];
    fixed_copy(t, w, LIMBS);
    UNROLLED
    for (size_t i = 0; i < LIMBS; i++)
        t[LIMBS + i] = add_multiple_of_p(t + i, t[i] * -FIELD.p_inverse);
#ifdef MULTIPLES
    plain_add(t + LIMBS, w + LIMBS, LIMBS);
    fixed_copy(r, t + LIMBS, LIMBS);
#else
    mod_add(r, w + LIMBS, t + LIMBS, FIELD.p, LIMBS); /* only its second summand may be p */
#endif
}
