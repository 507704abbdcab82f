/* The limb routines that montgomery.h asks of a back end, in plain C for two limbs.
 * Written on 128-bit integers, they compile several times faster than the general loops, which
 * matters where they are inlined into every formula. */
#ifndef HECC_FIELD_LIMBS_PORTABLE_2_H
#define HECC_FIELD_LIMBS_PORTABLE_2_H

/* r = a - b mod p, for a < p and b <= p. */
INLINE void pair_sub(limb *r, double_limb a, double_limb b, const limb *p) {
    const limb mask = opaque(-(limb)(a < b));
    pair_store(r, a - b + ((double_limb)(p[1] & mask) << LIMB_BITS | (p[0] & mask)));
}

INLINE void mod_add(limb *r, const limb *a, const limb *b, const limb *p, size_t n) {
    (void)n;
    pair_sub(r, pair_load(a), pair_load(p) - pair_load(b), p);
}

INLINE void mod_sub(limb *r, const limb *a, const limb *b, const limb *p, size_t n) {
    (void)n;
    pair_sub(r, pair_load(a), pair_load(b), p);
}

INLINE void mod_wide_add(limb *r, const limb *a, const limb *b, const limb *p, size_t n) {
    const double_limb low = pair_load(a) + pair_load(b);
    pair_sub(r + n, pair_load(a + n), pair_load(p) - pair_load(b + n) - opaque(low < pair_load(a)),
             p);
    pair_store(r, low);
}

INLINE void mod_wide_sub(limb *r, const limb *a, const limb *b, const limb *p, size_t n) {
    pair_sub(r + n, pair_load(a + n), pair_load(b + n) + opaque(pair_load(a) < pair_load(b)), p);
    pair_store(r, pair_load(a) - pair_load(b));
}

/* a b + r + carry <= (B-1)^2 + 2(B-1) = B^2 - 1, so no sum overflows. */
INLINE limb row_addmul(limb *r, const limb *a, limb b, size_t n) {
    (void)n;
    const double_limb low = (double_limb)a[0] * b + r[0];
    const double_limb high = (double_limb)a[1] * b + r[1] + (limb)(low >> LIMB_BITS);
    r[0] = (limb)low;
    r[1] = (limb)high;
    return (limb)(high >> LIMB_BITS);
}

INLINE limb row_mul(limb *r, const limb *a, limb b, size_t n) {
    r[0] = r[1] = 0;
    return row_addmul(r, a, b, n);
}

/* The compiler sees that the two cross products are the same. */
INLINE void product_square(limb *r, const limb *a, size_t n) {
    r[2] = row_mul(r, a, a[0], n);
    r[3] = row_addmul(r + 1, a, a[1], n);
}

#endif
