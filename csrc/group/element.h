/* Elements in the group's own coordinates: what the scalar algorithms compute with.
 *
 * An element is [tag] [coordinates]. If its tag is the group's `entered`, the coordinates are those
 * of the group's own suite; any other element is simply a divisor. Each operation runs the formula
 * and, for the operands that it cannot take, goes through divisors. Results overlap no operand.
 *
 * An operation that is named for what follows it leaves out the coordinates that are not read then.
 */
#ifndef HECC_GROUP_ELEMENT_H
#define HECC_GROUP_ELEMENT_H

#include "group/divisor.h"

INLINE limb *elements_take(const group_work *J, size_t count) {
    return work_take(J->W, count * J->G->element_limbs);
}

INLINE bool is_entered(const hecc_group *G, const limb *a) {
    return a[0] == G->entered;
}

INLINE bool has_formula(const hecc_group *G, operation operation) {
    return G->own.formulas[operation];
}

/* Runs a formula of the group's own suite on entered operands. False if there is no such formula,
 * or if it fails. */
INLINE bool try_own(const group_work *J, operation operation, limb *r, const limb *a,
                    const limb *b) {
    formula_fn *const formula = J->G->own.formulas[operation];
    r[0] = J->G->entered;
    return formula && formula(r + 1, a + 1, b + 1, &J->own);
}

void element_from_divisor(const group_work *J, limb *r, const limb *divisor);

/* Turns `count` consecutive elements into divisors in place, with one inversion for all. */
void elements_to_divisors(const group_work *J, limb *elements, size_t count);

/* The sum for any operands, at the price of inversions. b may be a. */
void element_add_slowly(const group_work *J, limb *r, const limb *a, const limb *b);

/* `doubling` is an operation that the suite has, or OP_DOUBLE. */
INLINE void element_double_by(const group_work *J, operation doubling, limb *r, const limb *a) {
    if (!is_entered(J->G, a) || !try_own(J, doubling, r, a, a))
        element_add_slowly(J, r, a, a);
}

INLINE void element_double(const group_work *J, limb *r, const limb *a) {
    element_double_by(J, OP_DOUBLE, r, a);
}

/* The first operation if the suite has it, and otherwise the second. */
INLINE operation operation_or(const hecc_group *G, operation cheaper, operation usual) {
    return has_formula(G, cheaper) ? cheaper : usual;
}

void element_add(const group_work *J, limb *r, const limb *a, const limb *b);

void element_triple(const group_work *J, limb *r, const limb *a, limb *spare);
void element_neg(const group_work *J, limb *r, const limb *a);

/* An addend is made ready to be added many times: it is a divisor if the suite has a mixed
 * addition, and otherwise an element. It takes the room of an element, or only of a divisor if it
 * is one. */
INLINE bool addends_are_divisors(const hecc_group *G) {
    return has_formula(G, OP_MIXED_ADD) || !has_formula(G, OP_ENTER);
}

/* Makes addends of `count` elements that lie `stride` limbs apart. If the suite adds normalised
 * elements, it brings each to the scale 1, with one inversion for all. */
void addends_normalise(const group_work *J, limb *elements, size_t count, size_t stride);

/* The formula that adds an addend, where both operands are generic. */
INLINE operation addition_of_addends(const hecc_group *G, bool before_double) {
    const operation full = before_double ? operation_or(G, OP_ADD_BEFORE_DOUBLE, OP_ADD) : OP_ADD;
    return operation_or(G, OP_MIXED_ADD, operation_or(G, OP_ADD_NORMALISED, full));
}

void addend_from_divisor(const group_work *J, limb *r, const limb *divisor);
void element_from_addend(const group_work *J, limb *r, const limb *addend);

/* `before_double` promises that the result is only doubled, or turned into a divisor. */
void element_add_addend(const group_work *J, limb *r, const limb *a, const limb *addend,
                        bool before_double);

/* a = 2a + addend, with `spare` as room for 2a. */
void element_double_and_add(const group_work *J, limb *a, limb *spare, const limb *addend,
                            bool before_double);

#endif
