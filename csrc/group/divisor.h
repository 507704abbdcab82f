/* Reduced divisors, and operations on them that are right for every input.
 *
 * A divisor is [deg u, plus] [u_0 ... u_(g-1)] [v_0 ... v_(g-1)]: one limb in halves, then 2g field
 * elements. The leading 1 of u is left out and unused places are zero. In genus 1 the place of u_0
 * holds the root x = -u_0, so that the elliptic formulae read (x, y). */
#ifndef HECC_GROUP_DIVISOR_H
#define HECC_GROUP_DIVISOR_H

#include "group/group.h"

INLINE size_t divisor_weight(const limb *a) {
    return (uint32_t)a[0];
}

INLINE bool divisor_is_zero(const limb *a) {
    return !a[0];
}

/* r overlaps no operand. */
void divisor_add(const group_work *J, limb *r, const limb *a, const limb *b);
void divisor_triple_directly(const group_work *J, limb *r, const limb *a);
void divisor_neg(const group_work *J, limb *r, const limb *a);

/* Runs a formula, if there is one, whose result has the given weight. False if that fails. */
INLINE bool try_formula(const group_work *J, formula_fn *formula, size_t weight, limb *r,
                        const limb *a, const limb *b) {
    r[0] = weight;
    return formula && formula(r + 1, a + 1, b + 1, &J->env);
}

#endif
