/* Arithmetic on the coefficients of GF(p^n), in the base field K. Part of the extension/ops.c
 * template: with LIMBS it is inlined for that size, and without, it goes through K's table.
 *
 * A `sum` is a wide value on its way to being one coefficient of a product. With ROOMY, p has one
 * limb and every such sum is known to stay below p B, so nothing is corrected along the way. */
#ifndef HECC_FIELD_COEFFICIENTS_H
#define HECC_FIELD_COEFFICIENTS_H

#include "field/extension/extension.h"

#ifdef LIMBS
#include "field/prime/montgomery.h"
#define WIDTH LIMBS
#define MAX_WIDTH LIMBS
#define co_copy fixed_copy
#define co_add(r, a, b) mod_add(r, a, b, K->p, LIMBS)
#define co_sub(r, a, b) mod_sub(r, a, b, K->p, LIMBS)
#define co_neg(r, a) mont_neg(r, a, K)
#define co_half(r, a) mont_half(r, a, K)
#define co_wide_mul(r, a, b) product(r, a, b, LIMBS, HECC_FASTEST_PRODUCT)
#define co_wide_sqr(r, a) product_square(r, a, LIMBS)
#define co_wide_add(r, a, b) mod_wide_add(r, a, b, K->p, LIMBS)
#define co_wide_sub(r, a, b) mod_wide_sub(r, a, b, K->p, LIMBS)
#if LIMBS == 1
#define co_mul(r, a, b) mont_mul(r, a, b, K)
#define co_reduce(r, a) mont_reduce(r, a, K)
#else
#define co_mul(r, a, b) (K->fold.c ? K->ops.mul(r, a, b, K) : mont_mul(r, a, b, K))
#define co_reduce(r, a) (K->fold.c ? special_reduce(r, a, K) : mont_reduce(r, a, K))
#endif
#else
#define WIDTH (K->limbs)
#define MAX_WIDTH HECC_MAX_PRIME_LIMBS
#define co_copy limbs_copy
#define co_add(r, a, b) K->ops.add(r, a, b, K)
#define co_sub(r, a, b) K->ops.sub(r, a, b, K)
#define co_neg(r, a) K->ops.neg(r, a, K)
#define co_half(r, a) K->ops.half(r, a, K)
#define co_mul(r, a, b) K->ops.mul(r, a, b, K)
#define co_wide_mul(r, a, b) K->ops.wide_mul(r, a, b, K)
#define co_wide_sqr(r, a) K->ops.wide_sqr(r, a, K)
#define co_wide_add(r, a, b) K->ops.wide_add(r, a, b, K)
#define co_wide_sub(r, a, b) K->ops.wide_sub(r, a, b, K)
#define co_reduce(r, a) K->ops.reduce(r, a, K)
#endif

#ifdef ROOMY

#define sum_start(s, a, b) ((void)K, pair_store(s, (double_limb) * (a) * *(b)))
#define sum_start_square(s, a) sum_start(s, a, a)
#define sum_add(s, t) pair_store(s, pair_load(s) + pair_load(t))
#define sum_sub(s, t) pair_store(s, pair_load(s) - pair_load(t))
#define factor_add(r, a, b) (*(r) = *(a) + *(b))

/* s += w t, for the small w of t^n = w. */
INLINE void sum_wrap(limb *s, const limb *t, const extension_constants *E) {
    pair_store(s, pair_load(s) + pair_load(t) * (limb)E->w);
}

#else

#define sum_start co_wide_mul
#define sum_start_square co_wide_sqr
#define sum_add(s, t) co_wide_add(s, s, t)
#define sum_sub(s, t) co_wide_sub(s, s, t)
#define factor_add co_add

INLINE void sum_wrap(limb *s, limb *t, const extension_constants *E) {
    const hecc_field *K = E->base;
    if (E->w == 2) { /* the usual cases, without the loop's branches */
        sum_add(s, t);
        sum_add(s, t);
        return;
    }
    if (E->w == -1) {
        sum_sub(s, t);
        return;
    }
    for (int64_t w = E->w;; w /= 2) { /* t is used up */
        if (w % 2 && w > 0)
            sum_add(s, t);
        else if (w % 2)
            sum_sub(s, t);
        if (w / 2 == 0)
            return;
        sum_add(t, t);
    }
}

#endif

INLINE void sum_add_product(limb *s, const limb *a, const limb *b, const hecc_field *K) {
    limb term[2 * MAX_WIDTH];
    sum_start(term, a, b);
    sum_add(s, term);
}

#endif
