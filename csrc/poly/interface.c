/* The polynomial functions of hecc.h. */
#include "poly/poly.h"

static poly inverse_mod(work *W, poly a, poly m) {
    const poly_gcd result = poly_gcd_mod(W, a, m);
    if (result.gcd.length != 1)
        work_fail(W, HECC_NO_SOLUTION);
    return result.cofactor;
}

static poly apply(work *W, hecc_poly_op op, poly a, poly b) {
    switch (op) {
    case HECC_POLY_ADD:
        return poly_add(W, a, b);
    case HECC_POLY_SUB:
        return poly_sub(W, a, b);
    case HECC_POLY_MUL:
        return poly_mul(W, a, b);
    case HECC_POLY_QUOTIENT:
        return poly_quotient(W, a, b);
    case HECC_POLY_REMAINDER:
        return poly_mod(W, a, b);
    case HECC_POLY_GCD:
        return poly_gcd_mod(W, a, b).gcd;
    case HECC_POLY_INVERSE:
        return inverse_mod(W, a, b);
    case HECC_POLY_COFACTOR:
        return poly_gcd_mod(W, a, b).cofactor;
    case HECC_POLY_COMPOSE:
        return poly_compose(W, a, b);
    }
    work_fail(W, HECC_UNSUPPORTED);
}

static void deliver(work *W, limb *r, size_t *r_length, poly result) {
    *r_length = poly_copy_to(W, r, result).length;
}

hecc_status hecc_poly_apply(const hecc_field *F, hecc_poly_op op, limb *r, size_t *r_length,
                            const limb *a, size_t a_length, const limb *b, size_t b_length,
                            const hecc_stop *stop) {
    const poly first = {a, a_length}, second = {b, b_length};
    WORK_RUN(F, stop, deliver(W, r, r_length, apply(W, op, first, second)));
}

hecc_status hecc_poly_pow_mod(const hecc_field *F, limb *r, size_t *r_length, const limb *a,
                              size_t a_length, const limb *exponent, size_t exponent_limbs,
                              const limb *m, size_t m_length, const hecc_stop *stop) {
    const poly base = {a, a_length}, modulus = {m, m_length};
    WORK_RUN(F, stop,
             deliver(W, r, r_length, poly_pow_mod(W, base, exponent, exponent_limbs, modulus)));
}

hecc_status hecc_poly_trace_mod(const hecc_field *F, limb *r, size_t *r_length, const limb *a,
                                size_t a_length, const limb *tau, size_t tau_length, size_t terms,
                                const limb *m, size_t m_length, const hecc_stop *stop) {
    const poly first = {a, a_length}, second = {tau, tau_length}, modulus = {m, m_length};
    WORK_RUN(F, stop, deliver(W, r, r_length, poly_trace_mod(W, first, second, terms, modulus)));
}
