/* Quotients, remainders, and powers modulo a polynomial. */
#include "poly/poly.h"

/* 1 / (the leading coefficient of a), or NULL if that is 1. */
static const limb *leading_inverse(work *W, poly a) {
    const hecc_field *F = W->field;
    if (field_is_one(F, poly_leading(W, a)))
        return NULL;
    limb *inverse = field_take(W, 1);
    F->ops.inv(inverse, poly_leading(W, a), F);
    work_spend(W, 32 * field_effort(F));
    return inverse;
}

poly poly_monic(work *W, poly a) {
    const limb *inverse = leading_inverse(W, a);
    return inverse ? poly_scale(W, a, inverse) : a;
}

/* From the top down, each coefficient of the quotient is one dot product with those above it. */
poly poly_quotient_from_upper(work *W, poly upper, poly b) {
    REQUIRE(b.length);
    if (!upper.length)
        return POLY_ZERO;
    const hecc_field *F = W->field;
    const limb *inverse = leading_inverse(W, b);
    const size_t degree = b.length - 1;
    if (!degree)
        return inverse ? poly_scale(W, upper, inverse) : upper;
    const poly lower_b = {b.coefficients, degree};
    limb *q = field_take(W, upper.length);
    for (size_t k = upper.length; k-- > 0;) {
        limb *coefficient = q + k * F->limbs;
        const poly known = {coefficient + F->limbs, upper.length - 1 - k};
        if (known.length)
            poly_convolve(W, coefficient, poly_at(W, upper, k), known, lower_b, degree - 1, degree);
        else
            limbs_copy(coefficient, poly_at(W, upper, k), F->limbs);
        if (inverse)
            F->ops.mul(coefficient, coefficient, inverse, F);
    }
    return (poly){q, upper.length};
}

poly poly_quotient(work *W, poly a, poly b) {
    return poly_quotient_from_upper(W, poly_drop(W, a, b.length - 1), b);
}

poly poly_exact_quotient(work *W, poly a, poly b, poly c, poly d) {
    const size_t degree = d.length - 1;
    const poly upper = poly_sub(W, poly_drop(W, a, degree), poly_mul_upper(W, b, c, degree));
    return poly_quotient_from_upper(W, upper, d);
}

poly poly_remainder_given(work *W, poly a, poly q, poly b) {
    if (!q.length)
        return a;
    limb *r = field_take(W, b.length - 1);
    poly_convolve(W, r, a.coefficients, q, b, 0, b.length - 1);
    return poly_view(W, r, b.length - 1);
}

poly poly_mod(work *W, poly a, poly b) {
    return poly_remainder_given(W, a, poly_quotient(W, a, b), b);
}

poly poly_pow_mod(work *W, poly a, const limb *exponent, size_t exponent_limbs, poly m) {
    m = poly_monic(W, m);
    a = poly_mod(W, a, m);
    limb *storage = field_take(W, m.length);
    poly r = poly_mod(W, poly_one(W), m);
    for (size_t bit = limbs_bit_length(exponent, exponent_limbs); bit-- > 0;) {
        const work_mark mark = work_save(W);
        r = poly_mod(W, poly_mul(W, r, r), m);
        if (limbs_bit(exponent, bit))
            r = poly_mod(W, poly_mul(W, r, a), m);
        r = poly_copy_to(W, storage, r);
        work_release(W, mark);
    }
    return r;
}

poly poly_trace_mod(work *W, poly a, poly tau, size_t terms, poly m) {
    m = poly_monic(W, m);
    a = poly_mod(W, a, m);
    limb *trace_storage = field_take(W, m.length), *z_storage = field_take(W, m.length);
    poly trace = a, z = POLY_ZERO;
    for (size_t i = 1; i < terms; i++) {
        const work_mark mark = work_save(W);
        const poly square = poly_mod(W, poly_mul(W, trace, trace), m);
        const poly next_z = poly_add(W, poly_mul(W, z, z), poly_mul(W, square, tau));
        z = poly_copy_to(W, z_storage, poly_mod(W, next_z, m));
        trace = poly_copy_to(W, trace_storage, poly_add(W, square, a));
        work_release(W, mark);
    }
    return tau.length ? z : trace;
}
