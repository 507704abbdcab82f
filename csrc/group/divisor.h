/* Elements in the form in which they are stored, and operations that are right for every input.
 *
 * A divisor is one limb, its tag, and then its affine variables. The tag is 0 for zero, and the
 * group's `generic` for a divisor that formulae can take. mumford/mumford.h describes the others.
 */
#ifndef HECC_GROUP_DIVISOR_H
#define HECC_GROUP_DIVISOR_H

#include "group/group.h"

INLINE bool divisor_is_zero(const limb *a) {
    return !a[0];
}

INLINE bool is_generic(const hecc_group *G, const limb *a) {
    return a[0] == G->generic;
}

/* Whether a class has many generic divisors. Any of them is a good operand, and one is canonical.
 * Canonical divisors share a point, which no formula allows. So only results are made canonical. */
INLINE bool has_pencils(const hecc_group *G) {
    return G->weight > G->genus;
}

void divisors_make_canonical(const group_work *J, limb *a, size_t count);

/* Like GROUP_RUN, for a call that writes so many divisors for its caller. */
#define GROUP_RUN_FOR(results, count, G, stop, call) \
    GROUP_RUN(G, stop, (call, divisors_make_canonical(J, results, count)))

/* Here r overlaps no operand. */
void divisor_add(const group_work *J, limb *r, const limb *a, const limb *b);
void divisor_neg(const group_work *J, limb *r, const limb *a);
/* On polynomials. False if a doubling and an addition are quicker. */
bool divisor_triple(const group_work *J, limb *r, const limb *a);

/* Runs a formula of the affine suite, whose result has the given tag. False if there is no such
 * formula, or if it fails. */
INLINE bool try_affine(const group_work *J, operation operation, limb tag, limb *r, const limb *a,
                       const limb *b) {
    formula_fn *const formula = J->G->affine.formulas[operation];
    r[0] = tag;
    return formula && formula(r + 1, a + 1, b + 1, &J->affine);
}

#endif
