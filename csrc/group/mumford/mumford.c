/* Composition, arranged as by Imbert and Jacobson (2013): one cofactor in the common case. */
#include "group/mumford/reduction.h"

static poly mul_mod(work *W, poly a, poly b, poly m) {
    return poly_mod(W, poly_mul(W, a, b), m);
}

/* a + b + h. It vanishes where a point of a is the opposite of a point of b. */
static poly sum_with_h(work *W, const hecc_group *G, poly a, poly b) {
    return poly_add(W, poly_add(W, a, b), G->h);
}

poly mumford_cofactor(work *W, const hecc_group *G, poly u, poly v) {
    return poly_exact_quotient(W, G->f, v, poly_add(W, v, G->h), u);
}

/* `degree` is that of all the operands' u together. */
static mumford finish(work *W, const hecc_group *G, composition c, long degree) {
    const long left = poly_degree(c.u1) + poly_degree(c.u2);
    if (G->infinity == HECC_SPLIT) /* each pair of opposite points that cancelled was inf+ + inf- */
        c.plus += (degree - left) / 2;
    return G->law.nucomp && left > (long)G->genus ? nucomp_finish(W, G, &c)
                                                  : cantor_finish(W, G, &c);
}

mumford mumford_add(work *W, const hecc_group *G, mumford a, mumford b) {
    const poly_gcd shared = poly_gcd_mod(W, b.u, a.u);
    const poly k = mul_mod(W, shared.cofactor, poly_sub(W, a.v, b.v), a.u);
    composition c = {a.u, b.u, a.v, b.v, mumford_cofactor(W, G, b.u, b.v), k, a.plus + b.plus};
    if (shared.gcd.length > 1) {
        /* s = e gcd + cofactor t holds the points of a whose opposites are in b. */
        const poly t = sum_with_h(W, G, a.v, b.v);
        const poly_gcd s = poly_gcd_mod(W, t, shared.gcd);
        const poly e = poly_other_cofactor(W, s, t, shared.gcd);
        c.u1 = poly_quotient(W, a.u, s.gcd);
        c.u2 = poly_quotient(W, b.u, s.gcd);
        c.k = poly_mod(W, poly_add(W, poly_mul(W, e, k), poly_mul(W, s.cofactor, c.w2)), c.u1);
        c.w2 = poly_mul(W, c.w2, s.gcd);
    }
    return finish(W, G, c, poly_degree(a.u) + poly_degree(b.u));
}

mumford mumford_double(work *W, const hecc_group *G, mumford a) {
    /* The gcd holds the ramified points, which doubling cancels. */
    const poly_gcd s = poly_gcd_mod(W, sum_with_h(W, G, a.v, a.v), a.u);
    const poly u = poly_quotient(W, a.u, s.gcd), w = mumford_cofactor(W, G, a.u, a.v);
    const poly k = mul_mod(W, s.cofactor, poly_mod(W, w, u), u);
    const composition c = {u, u, a.v, a.v, poly_mul(W, w, s.gcd), k, 2 * a.plus};
    return finish(W, G, c, 2 * poly_degree(a.u));
}

/* Two steps of Hensel lifting (Imbert, Jacobson and Schmidt 2010). Ramified points stay, once. */
mumford mumford_triple(work *W, const hecc_group *G, mumford a) {
    const poly t = sum_with_h(W, G, a.v, a.v), w = mumford_cofactor(W, G, a.u, a.v);
    const poly_gcd s = poly_gcd_mod(W, t, a.u);
    const poly u = poly_quotient(W, a.u, s.gcd);
    const poly inverse = s.gcd.length == 1 ? s.cofactor : poly_gcd_mod(W, t, u).cofactor;
    const poly k0 = mul_mod(W, inverse, poly_mod(W, w, u), u);
    const poly v1 = poly_add(W, a.v, poly_mul(W, a.u, k0));
    const poly rest = poly_exact_quotient(W, w, k0, sum_with_h(W, G, v1, a.v), u);
    const poly k = poly_add(W, k0, poly_mul(W, u, mul_mod(W, inverse, poly_mod(W, rest, u), u)));
    const composition c = {poly_mul(W, u, u), a.u, v1, a.v, w, k, 3 * a.plus};
    return finish(W, G, c, 3 * poly_degree(a.u));
}

mumford mumford_neg(work *W, const hecc_group *G, mumford a) {
    const long plus = G->infinity == HECC_SPLIT ? -poly_degree(a.u) - a.plus : 0;
    return mumford_reduce(W, G, (mumford){a.u, poly_neg(W, poly_add(W, a.v, G->h)), plus});
}

mumford mumford_reduce(work *W, const hecc_group *G, mumford a) {
    a.v = poly_mod(W, a.v, a.u);
    if (is_reduced(G, a))
        return a;
    const size_t excess = a.u.length - 1 - G->genus;
    if (G->infinity == HECC_RAMIFIED && excess >= G->field->options.from.fast_reduction)
        return fast_reduce(W, G, a);
    return cantor_reduce(W, G, a, mumford_cofactor(W, G, a.u, a.v));
}
