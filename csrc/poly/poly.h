/* Polynomials over the field of a `work`.
 *
 * A poly is an immutable view. Results live in the work's scratch, or share the storage of an
 * operand, until the caller releases them. */
#ifndef HECC_POLY_POLY_H
#define HECC_POLY_POLY_H

#include "field/field.h"

typedef struct {
    const limb *coefficients;
    size_t length; /* the top coefficient is not zero; the zero polynomial has length 0 */
} poly;

#define POLY_ZERO ((poly){NULL, 0})

INLINE poly poly_one(const work *W) {
    return (poly){W->field->one, 1};
}

/* -1 for zero. */
INLINE long poly_degree(poly a) {
    return (long)a.length - 1;
}

INLINE const limb *poly_at(const work *W, poly a, size_t index) {
    return a.coefficients + index * W->field->limbs;
}

INLINE const limb *poly_leading(const work *W, poly a) {
    return poly_at(W, a, a.length - 1);
}

/* A view of `length` coefficients, less the zeros at the top. */
INLINE poly poly_view(const work *W, const limb *coefficients, size_t length) {
    poly a = {coefficients, length};
    while (a.length && field_is_zero(W->field, poly_leading(W, a)))
        a.length--;
    return a;
}

/* a divided by x^count, rounded down. */
INLINE poly poly_drop(const work *W, poly a, size_t count) {
    return count < a.length ? (poly){poly_at(W, a, count), a.length - count} : POLY_ZERO;
}

/* Copies a to storage that outlives a release. */
poly poly_copy_to(const work *W, limb *storage, poly a);

/* ---- arithmetic.c ---- */

poly poly_add(work *W, poly a, poly b);
poly poly_sub(work *W, poly a, poly b);
poly poly_neg(work *W, poly a);
poly poly_compose(work *W, poly a, poly b);

/* ---- product.c: given the same view twice, these square ---- */

poly poly_scale(work *W, poly a, const limb *factor);
poly poly_mul(work *W, poly a, poly b);
/* a b divided by x^count, rounded down. Where it pays, the lower terms are not computed. */
poly poly_mul_upper(work *W, poly a, poly b, size_t count);
/* a - b c, written to storage, which may be a's own. */
poly poly_submul_to(work *W, limb *storage, poly a, poly b, poly c);
/* The field's convolve, with the polling that long work needs. */
void poly_convolve(work *W, limb *r, const limb *minuend, poly a, poly b, size_t from, size_t to);

/* ---- division.c: divisors are not zero ---- */

poly poly_monic(work *W, poly a);
poly poly_quotient(work *W, poly a, poly b);
/* The quotient of a polynomial by b, given only its terms from degree deg b up. */
poly poly_quotient_from_upper(work *W, poly upper, poly b);
/* (a - b c)/d, known to be exact, from the terms that reach the quotient. */
poly poly_exact_quotient(work *W, poly a, poly b, poly c, poly d);
/* a - q b, where q is known to be the quotient. */
poly poly_remainder_given(work *W, poly a, poly q, poly b);
poly poly_mod(work *W, poly a, poly b);
poly poly_pow_mod(work *W, poly a, const limb *exponent, size_t exponent_limbs, poly m);
/* As hecc_poly_trace_mod. */
poly poly_trace_mod(work *W, poly a, poly tau, size_t terms, poly m);

/* ---- gcd.c ---- */

typedef struct {
    poly gcd;      /* monic */
    poly cofactor; /* cofactor * a = gcd mod m */
} poly_gcd;

/* Two consecutive remainders, with r[i] = c[i] b mod a. Each row may carry a constant factor. */
typedef struct {
    poly r[2], c[2];
} poly_remainders;

/* For deg a > deg b: Euclid's algorithm as far as deg r[1] <= bound, where bound >= -1. */
poly_remainders poly_partial_xgcd(work *W, poly a, poly b, long bound);
/* With one cofactor. m is not zero. */
poly_gcd poly_gcd_mod(work *W, poly a, poly m);
/* The t with gcd = cofactor a + t m, which makes the extended gcd a full one. */
poly poly_other_cofactor(work *W, poly_gcd known, poly a, poly m);

#endif
