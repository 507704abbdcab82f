/* Timing the algorithms on polynomials and divisors. */
#include "bench/clock.h"
#include "group/element.h"
#include "group/mumford/mumford.h"

static void time_poly(work *W, double *seconds, limb *r, size_t *r_length, hecc_timed_poly_op op,
                      poly a, poly b, size_t dropped, size_t calls) {
    const struct timespec start = clock_now();
    for (size_t i = 0; i < calls; i++) {
        const work_mark mark = work_save(W);
        const poly result = op == HECC_TIME_PRODUCT         ? poly_mul(W, a, b)
                            : op == HECC_TIME_UPPER_PRODUCT ? poly_mul_upper(W, a, b, dropped)
                                                            : poly_gcd_mod(W, a, b).cofactor;
        if (i + 1 == calls) {
            *seconds = seconds_since(start) / (double)calls;
            *r_length = poly_copy_to(W, r, result).length;
        }
        work_release(W, mark);
    }
}

hecc_status hecc_time_poly(const hecc_field *F, double *seconds, limb *r, size_t *r_length,
                           hecc_timed_poly_op op, const limb *a, size_t a_length, const limb *b,
                           size_t b_length, size_t dropped, size_t calls, const hecc_stop *stop) {
    const poly first = {a, a_length}, second = {b, b_length};
    WORK_RUN(F, stop, time_poly(W, seconds, r, r_length, op, first, second, dropped, calls));
}

static void time_chain(const group_work *J, double *seconds, limb *r, const limb *a, const limb *b,
                       int multiple, size_t calls) {
    const size_t size = J->G->element_limbs;
    limb *ring = elements_take(J, 3), *spare = elements_take(J, 1);
    element_from_divisor(J, ring, a);
    element_from_divisor(J, ring + size, b);
    const struct timespec start = clock_now();
    for (size_t i = 0; i < calls; i++) {
        const limb *older = ring + i % 3 * size, *newer = ring + (i + 1) % 3 * size;
        limb *next = ring + (i + 2) % 3 * size;
        if (multiple == 1)
            element_add(J, next, older, newer);
        else if (multiple == 2)
            element_double(J, next, newer);
        else
            element_triple(J, next, newer, spare);
    }
    *seconds = seconds_since(start) / (double)calls;
    limb *last = ring + (calls + 1) % 3 * size;
    elements_to_divisors(J, last, 1);
    limbs_copy(r, last, J->G->divisor_limbs);
}

hecc_status hecc_time_chain(const hecc_group *G, double *seconds, limb *r, const limb *a,
                            const limb *b, int multiple, size_t calls, const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, time_chain(J, seconds, r, a, b, multiple, calls));
}

hecc_status hecc_time_reduction(const hecc_group *G, double *seconds, limb *r, const limb *u,
                                size_t u_length, const limb *v, size_t v_length, size_t calls,
                                const hecc_stop *stop) {
    hecc_status status = HECC_OK;
    const struct timespec start = clock_now();
    for (size_t i = 0; i < calls && status == HECC_OK; i++)
        status = hecc_divisor_from_mumford(G, r, u, u_length, v, v_length, 0, stop);
    *seconds = seconds_since(start) / (double)calls;
    return status;
}
