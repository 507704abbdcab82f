/* Applying many steps of a gcd to whole numbers at once. Nothing here branches on a value.
 * Part of the montgomery.h template. */
#ifndef HECC_FIELD_LINEAR_FORMS_H
#define HECC_FIELD_LINEAR_FORMS_H

#include "field/prime/montgomery.h"

#define HALVINGS 62

/* A linear form f a + g b, with |f| + |g| <= 2^HALVINGS. */
typedef struct {
    int64_t f, g;
} linear_form;

/* r = (f a + g b + m p) / 2^HALVINGS, which must be exact. Returns the signed limb above r.
 *
 * A negative factor times a is its size times the complement of a, plus its size times 1 - B^n. So
 * every product is unsigned, and with m < 2^HALVINGS every partial sum is below 2^128. */
INLINE int64_t combine(limb *r, linear_form form, const limb *a, const limb *b, limb m,
                       const limb *p, size_t n) {
    const limb flip_a = (limb)(form.f >> (LIMB_BITS - 1)), f = ((limb)form.f ^ flip_a) - flip_a;
    const limb flip_b = (limb)(form.g >> (LIMB_BITS - 1)), g = ((limb)form.g ^ flip_b) - flip_b;
    const limb sizes = (f & flip_a) + (g & flip_b);
    double_limb sum = sizes;
    limb previous = 0;
    UNROLLED
    for (size_t i = 0; i < n; i++) {
        sum += (double_limb)f * (a[i] ^ flip_a) + (double_limb)g * (b[i] ^ flip_b) +
               (double_limb)m * p[i];
        if (i)
            r[i - 1] = previous >> HALVINGS | (limb)sum << (LIMB_BITS - HALVINGS);
        previous = (limb)sum;
        sum >>= LIMB_BITS;
    }
    const limb top = (limb)sum - sizes;
    r[n - 1] = previous >> HALVINGS | top << (LIMB_BITS - HALVINGS);
    return (int64_t)top >> HALVINGS;
}

/* r = form(u, v) / 2^HALVINGS mod p. */
INLINE void step_cofactor(limb *r, linear_form form, const limb *u, const limb *v,
                          const hecc_field *F) {
    const size_t n = SIZE(F);
    const limb low = (limb)form.f * u[0] + (limb)form.g * v[0];
    const limb m = -low * F->p_inverse & (((limb)1 << HALVINGS) - 1);
    limb top = (limb)combine(r, form, u, v, m, F->p, n); /* the value lies between -p and 2p */
    top += row_addmul(r, F->p, top >> (LIMB_BITS - 1), n);
    limb less_p[ROOM];
    const limb keep = top - chain_sub(less_p, r, F->p, 0, n);
    limbs_select(r, opaque(keep), r, less_p, n);
}

#endif
