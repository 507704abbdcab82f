/* Sums of small multiples, for a prime with no room above it. Each is corrected once, by an
 * estimate of its quotient by p. Python's KnownPrime.reciprocal proves that estimate. */

typedef struct {
    limb limbs[LIMBS + 1];
} long_sum;

/* Adds c a, or |c| (p - a) for a negative c, which is public. */
INLINE long_sum with_term(long_sum t, int c, const limb *a) {
    limb term[LIMBS];
    fixed_copy(term, c < 0 ? FIELD.p : a, LIMBS);
    if (c < 0)
        plain_sub(term, a, LIMBS);
    if (c == 1 || c == -1)
        t.limbs[LIMBS] += add_masked(t.limbs, term, ~(limb)0, LIMBS);
    else
        t.limbs[LIMBS] += row_addmul(t.limbs, term, (limb)(c < 0 ? -c : c), LIMBS);
    return t;
}

/* The estimate is the quotient or one more. So the top limb ends as 0 or -1. */
INLINE void correct_sum(limb *r, long_sum t) {
    const limb leading = t.limbs[LIMBS] << 32 | t.limbs[LIMBS - 1] >> 32;
    const limb estimate = (leading + 1) * RECIPROCAL >> 52;
    const limb top = t.limbs[LIMBS] + row_addmul(t.limbs, MINUS_P, estimate, LIMBS) - estimate;
    add_masked(t.limbs, FIELD.p, opaque(top), LIMBS);
    fixed_copy(r, t.limbs, LIMBS);
}

#define sum_plus(t, c, a) with_term(t, c, (a).limbs)
#define SUM_ZERO ((long_sum){{0}})
