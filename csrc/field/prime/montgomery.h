/* Montgomery arithmetic modulo any odd p < R = B^n: the element a is held as a R mod p.
 *
 * A template. The including file is compiled with LIMBS (n, or 0 to read n from the field) and,
 * for assembly, BACKEND_X86_64. No spare top bit is assumed, and nothing here branches on a value.
 */
#ifndef HECC_FIELD_MONTGOMERY_H
#define HECC_FIELD_MONTGOMERY_H

#include "field/prime/rows.h"

#include "field/prime/products.h"
#include "field/prime/special.h"

/* The upper half of m p, for the m below R that makes its lower half that of w. */
INLINE void matching_multiple(limb *upper, const limb *w, const hecc_field *F) {
#if defined(BACKEND_X86_64) && LIMBS == 2
    upper_of_multiple(upper, w, F->p, (const limb[]){F->p_inverse, F->p_inverse_high});
#else
    const size_t n = SIZE(F);
    limb t[2 * ROOM];
    t[n] = row_mul(t, F->p, w[0] * F->p_inverse, n);
    UNROLLED
    for (size_t i = 1; i < n; i++)
        t[n + i] = row_addmul(t + i, F->p, (w[i] - t[i]) * F->p_inverse, n);
    fixed_copy(upper, t + n, n);
#endif
}

/* REDC: r = w / R mod p, for wide w. The upper halves of w and of that multiple are both below p
 * and their difference is the result, so no carry ever leaves the top limb. */
INLINE void mont_reduce(limb *r, const limb *w, const hecc_field *F) {
    const size_t n = SIZE(F);
    REQUIRE(limbs_less(w + n, F->p, n));
    limb upper[ROOM];
    matching_multiple(upper, w, F);
    mod_sub(r, w + n, upper, F->p, n);
}

/* With SPECIAL, a file's products are for the primes of special.h alone. */
#ifdef SPECIAL
#define inlined_reduce special_reduce
#define inlined_mul_small special_mul_small
#else
#define inlined_reduce mont_reduce
#define inlined_mul_small mont_mul_small
#endif

INLINE void mont_mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    REQUIRE(limbs_less(a, F->p, SIZE(F)) && limbs_less(b, F->p, SIZE(F)));
    limb w[2 * ROOM];
    product(w, a, b, SIZE(F), HECC_FASTEST_PRODUCT);
    inlined_reduce(r, w, F);
}

INLINE void mont_sqr(limb *r, const limb *a, const hecc_field *F) {
    REQUIRE(limbs_less(a, F->p, SIZE(F)));
    limb w[2 * ROOM];
    product_square(w, a, SIZE(F));
    inlined_reduce(r, w, F);
}

INLINE void mont_neg(limb *r, const limb *a, const hecc_field *F) {
    limb zero[ROOM];
    UNROLLED
    for (size_t i = 0; i < SIZE(F); i++)
        zero[i] = 0;
    mod_sub(r, zero, a, F->p, SIZE(F));
}

/* Shifts a, or a + p if a is odd. */
INLINE void mont_half(limb *r, const limb *a, const hecc_field *F) {
    const size_t n = SIZE(F);
    limb t[ROOM + 1];
    fixed_copy(t, a, n);
    t[n] = row_addmul(t, F->p, a[0] & 1, n);
    UNROLLED
    for (size_t i = 0; i < n; i++)
        r[i] = t[i] >> 1 | t[i + 1] << (LIMB_BITS - 1);
}

#include "field/prime/small.h"

#endif
