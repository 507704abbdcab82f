/* What known/prime.h needs beside the routines of rows.h, in plain C. Each works on t in place. */

/* Returns the carry. */
INLINE limb add_masked(limb *t, const limb *p, limb mask, size_t n) {
    return chain_add(t, t, p, mask, 0, n);
}

INLINE void plain_add(limb *t, const limb *b, size_t n) {
    chain_add(t, t, b, ~(limb)0, 0, n);
}

INLINE void plain_sub(limb *t, const limb *b, size_t n) {
    chain_sub(t, t, b, 0, n);
}

INLINE void plain_wide_add(limb *t, const limb *b, size_t n) {
    plain_add(t, b, 2 * n);
}

INLINE void plain_wide_sub(limb *t, const limb *b, size_t n) {
    plain_sub(t, b, 2 * n);
}

INLINE void add_if_negative(limb *t, const limb *p, size_t n) {
    add_masked(t, p, opaque((limb)((int64_t)t[n - 1] >> (LIMB_BITS - 1))), n);
}

INLINE void take_off_if_above(limb *t, const limb *p, size_t n) {
    add_masked(t, p, opaque(-chain_sub(t, t, p, 0, n)), n);
}

INLINE void add_two_limbs(limb *t, limb low, limb high) {
    plain_add(t, (const limb[LIMBS + 1]){low, high}, LIMBS);
}
