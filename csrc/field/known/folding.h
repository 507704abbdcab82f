/* `reduce` for a prime 2^m - FOLD, whose elements are plain residues (Crandall 1992). SPARE_BITS
 * lie above m in the top limb. With FOLDS_LAZILY, a result may be up to 2^128 above p. */

/* The bits from m up are at most 2^41 + 17 (R mod p), from a small constant or from a product. */
INLINE double_limb folded_part(limb above) {
    const bool fits_a_limb = FOLD < 1 << 22 && SPARE_BITS < 12;
    return fits_a_limb || FOLD == 1 ? (double_limb)(above * FOLD) : (double_limb)above * FOLD;
}

/* t = t + top R modulo p. The bits from m up must fit a limb. */
INLINE void fold_top(limb *t, limb top) {
    const limb kept = ~(limb)0 >> SPARE_BITS;
    const limb above = top << SPARE_BITS | t[LIMBS - 1] >> 1 >> (LIMB_BITS - 1 - SPARE_BITS);
#if defined(BACKEND_X86_64) && LIMBS > 2 && !defined(FOLDS_LAZILY)
    /* With FOLD more and the spare bits set, the sum carries out exactly if it had reached p. */
    static const limb fold = FOLD;
    const double_limb folded = folded_part(above + 1);
    t[LIMBS - 1] |= ~kept;
    add_unless_carry(t, (limb)folded, (limb)(folded >> LIMB_BITS), &fold);
    t[LIMBS - 1] &= kept;
#else
    const double_limb folded = folded_part(above);
    t[LIMBS - 1] &= kept;
#ifdef FOLDS_LAZILY
    add_two_limbs(t, (limb)folded, (limb)(folded >> LIMB_BITS));
#else
    mod_add(t, t, (const limb[LIMBS]){(limb)folded, (limb)(folded >> LIMB_BITS)}, FIELD.p, LIMBS);
#endif
#endif
}

INLINE void reduce(limb *r, const limb *w) {
    limb t[LIMBS];
    fixed_copy(t, w, LIMBS);
    fold_top(t, row_addmul(t, w + LIMBS, (limb)FOLD << SPARE_BITS, LIMBS));
    fixed_copy(r, t, LIMBS);
}
