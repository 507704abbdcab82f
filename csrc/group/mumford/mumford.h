/* The group law on Mumford pairs, in any genus, characteristic and model. */
#ifndef HECC_GROUP_MUMFORD_H
#define HECC_GROUP_MUMFORD_H

#include "group/divisor.h"

/* A divisor is [deg u, plus] [u_0 ... u_(n-1)] [v_0 ... v_(n-1)]: one limb in halves,
 * then 2n field elements, for the group's full weight n. The leading 1 of u is left out and unused
 * places are zero. For n = 1 the place of u_0 holds the root x = -u_0, so that the elliptic
 * formulae read (x, y). */

/* That of a divisor of full weight. It needs the group's genus, weight and infinity. */
limb mumford_generic_tag(const hecc_group *G);

INLINE size_t divisor_weight(const limb *a) {
    return (uint32_t)a[0];
}

/* u is monic and divides v^2 + h v - f. A reduced pair has deg v < deg u <= the full weight.
 *
 * On a split model the class is div(u, v) + plus inf+ - (deg u + plus) inf-, and it is reduced if
 * also n = plus + ceil(g/2) lies from 0 to g - deg u (Galbraith, Harrison and Mireles Morales
 * 2008). On other models `plus` is 0. */
typedef struct {
    poly u, v;
    long plus;
} mumford;

INLINE long balance(const hecc_group *G, mumford a) {
    return a.plus + (long)(G->genus + 1) / 2;
}

INLINE bool is_reduced(const hecc_group *G, mumford a) {
    const long n = G->infinity == HECC_SPLIT ? balance(G, a) : 0;
    return 0 <= n && n <= (long)G->weight - poly_degree(a.u);
}

/* Operands and results are reduced. Each uses NUCOMP if the group says so. */
mumford mumford_add(work *W, const hecc_group *G, mumford a, mumford b);
mumford mumford_double(work *W, const hecc_group *G, mumford a);
mumford mumford_triple(work *W, const hecc_group *G, mumford a);
mumford mumford_neg(work *W, const hecc_group *G, mumford a);

/* The reduced pair in the class of any pair. */
mumford mumford_reduce(work *W, const hecc_group *G, mumford a);

/* The pair that stands for the class of one of degree g + 1, on an inert model of odd genus. */
mumford mumford_canonical(work *W, const hecc_group *G, mumford a);

#endif
