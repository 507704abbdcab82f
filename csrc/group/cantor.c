/* Cantor's algorithm (1987), arranged as by Imbert and Jacobson (2013): one cofactor in the common
 * case, and w = (f - h v - v^2)/u carried along so that reducing needs no exact division. */
#include "group/cantor.h"

/* The unreduced sum (u1 u2, v2 + u2 k), where u2 w2 = f - h v2 - v2^2. */
typedef struct {
    poly u1, u2, v2, w2, k;
} composition;

/* (a - b c)/d, known to be exact, from the terms that reach the quotient. */
static poly exact_quotient(work *W, poly a, poly b, poly c, poly d) {
    const size_t degree = d.length - 1;
    const poly upper = poly_sub(W, poly_drop(W, a, degree), poly_mul_upper(W, b, c, degree));
    return poly_quotient_from_upper(W, upper, d);
}

static poly cofactor_w(work *W, const hecc_group *G, mumford a) {
    return exact_quotient(W, G->f, a.v, poly_add(W, a.v, G->h), a.u);
}

static poly mul_mod(work *W, poly a, poly b, poly m) {
    return poly_mod(W, poly_mul(W, a, b), m);
}

/* The continued fraction of (v + y)/u: (u, v, w) -> (w, -v - h mod w, ...), until deg u <= g. */
static mumford reduce(work *W, const hecc_group *G, poly u, poly v, poly w) {
    const size_t room = u.length + w.length + G->f.length;
    limb *u_storage = field_take(W, room), *v_storage = field_take(W, room + v.length);
    limb *w_storage = field_take(W, room + v.length);
    while (u.length > G->genus + 1) {
        const work_mark mark = work_save(W);
        const poly opposite = poly_neg(W, poly_add(W, v, G->h));
        const poly q = poly_quotient(W, opposite, w);
        const poly next_v = poly_remainder_given(W, opposite, q, w);
        const poly next_w = poly_add(W, u, poly_mul(W, q, poly_sub(W, next_v, v)));
        u = poly_copy_to(W, u_storage, w);
        v = poly_copy_to(W, v_storage, next_v);
        w = poly_copy_to(W, w_storage, next_w);
        work_release(W, mark);
    }
    u = poly_monic(W, u);
    return (mumford){u, poly_mod(W, v, u)};
}

static mumford compose_and_reduce(work *W, const hecc_group *G, composition c) {
    const poly v = poly_add(W, c.v2, poly_mul(W, c.u2, c.k));
    const poly w = exact_quotient(W, c.w2, c.k, poly_add(W, poly_add(W, v, c.v2), G->h), c.u1);
    return reduce(W, G, poly_mul(W, c.u1, c.u2), v, w);
}

mumford cantor_add(work *W, const hecc_group *G, mumford a, mumford b) {
    const poly_gcd shared = poly_gcd_mod(W, b.u, a.u);
    composition c = {a.u, b.u, b.v, cofactor_w(W, G, b),
                     mul_mod(W, shared.cofactor, poly_sub(W, a.v, b.v), a.u)};
    if (shared.gcd.length > 1) {
        /* s = e gcd + cofactor t holds the points of a whose opposites are in b. */
        const poly t = poly_add(W, poly_add(W, a.v, b.v), G->h);
        const poly_gcd s = poly_gcd_mod(W, t, shared.gcd);
        const poly e = exact_quotient(W, s.gcd, s.cofactor, t, shared.gcd);
        c.u1 = poly_quotient(W, a.u, s.gcd);
        c.u2 = poly_quotient(W, b.u, s.gcd);
        c.k = poly_mod(W, poly_add(W, poly_mul(W, e, c.k), poly_mul(W, s.cofactor, c.w2)), c.u1);
        c.w2 = poly_mul(W, c.w2, s.gcd);
    }
    return compose_and_reduce(W, G, c);
}

mumford cantor_double(work *W, const hecc_group *G, mumford a) {
    /* The gcd holds the ramified points, which doubling cancels. */
    const poly_gcd s = poly_gcd_mod(W, poly_add(W, poly_add(W, a.v, a.v), G->h), a.u);
    const poly u = poly_quotient(W, a.u, s.gcd), w = cofactor_w(W, G, a);
    const composition c = {u, u, a.v, poly_mul(W, w, s.gcd),
                           mul_mod(W, s.cofactor, poly_mod(W, w, u), u)};
    return compose_and_reduce(W, G, c);
}

mumford cantor_neg(work *W, const hecc_group *G, mumford a) {
    return (mumford){a.u, poly_mod(W, poly_neg(W, poly_add(W, a.v, G->h)), a.u)};
}

mumford cantor_reduce(work *W, const hecc_group *G, mumford a) {
    a.v = poly_mod(W, a.v, a.u);
    return a.u.length <= G->genus + 1 ? a : reduce(W, G, a.u, a.v, cofactor_w(W, G, a));
}
