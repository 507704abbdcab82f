/* ---- Residues as integers, and their inverses ---- */

typedef struct known_field hecc_field;

INLINE void mont_neg(limb *r, const limb *a, const hecc_field *F) {
    mod_sub(r, (const limb[LIMBS]){0}, a, F->p, LIMBS);
}

/* r = a b, below p whatever room there is. */
static void exact_product(limb *r, const limb *a, const limb *b) {
    limb w[2 * LIMBS], t[LIMBS];
    whole_product(w, a, b);
    reduce(t, w);
#ifdef MULTIPLES
    take_off_if_above(t, FIELD.p, LIMBS);
#endif
    fixed_copy(r, t, LIMBS);
}

INLINE void residue_from_integer(limb *r, const limb *a) {
    exact_product(r, a, FIELD.r_squared);
}

INLINE void residue_to_integer(limb *r, const limb *a) {
    exact_product(r, a, (const limb[LIMBS]){1});
}
