#include "group/element.h"

void element_from_divisor(const group_work *J, limb *r, const limb *divisor) {
    const hecc_group *G = J->G;
    if (!is_generic(G, divisor) || !try_own(J, OP_ENTER, r, divisor, divisor))
        limbs_copy(r, divisor, G->divisor_limbs);
}

void elements_to_divisors(const group_work *J, limb *elements, size_t count) {
    const hecc_group *G = J->G;
    if (!has_formula(G, OP_ENTER))
        return;
    const size_t n = G->field->limbs;
    const work_mark mark = work_save(J->W);
    limb *const end = elements + count * G->element_limbs;
    limb *inverses = field_take(J->W, count), *affine = work_take(J->W, G->divisor_limbs - 1);

    if (has_formula(G, OP_DENOMINATOR)) {
        size_t entered = 0;
        for (const limb *a = elements; a < end; a += G->element_limbs)
            if (is_entered(G, a))
                G->own.formulas[OP_DENOMINATOR](inverses + n * entered++, a + 1, NULL, &J->own);
        field_invert_all(J->W, inverses, entered);
    }
    for (limb *a = elements; a < end; a += G->element_limbs)
        if (is_entered(G, a)) {
            G->own.formulas[OP_LEAVE](affine, a + 1, inverses, &J->own);
            a[0] = G->generic;
            limbs_copy(a + 1, affine, G->divisor_limbs - 1);
            inverses += n;
        }
    work_release(J->W, mark);
}

void element_add_slowly(const group_work *J, limb *r, const limb *a, const limb *b) {
    const size_t size = J->G->element_limbs;
    if (divisor_is_zero(a) || divisor_is_zero(b)) {
        limbs_copy(r, divisor_is_zero(a) ? b : a, size);
        return;
    }
    if (!has_formula(J->G, OP_ENTER)) { /* elements are divisors */
        divisor_add(J, r, a, b);
        return;
    }
    const work_mark mark = work_save(J->W);
    limb *first = elements_take(J, 3), *second = a == b ? first : first + size;
    limb *sum = first + 2 * size;
    limbs_copy(first, a, size);
    limbs_copy(second, b, size);
    elements_to_divisors(J, first, a == b ? 1 : 2);
    divisor_add(J, sum, first, second);
    element_from_divisor(J, r, sum);
    work_release(J->W, mark);
}

INLINE void add_by(const group_work *J, operation addition, limb *r, const limb *a, const limb *b) {
    if (!is_entered(J->G, a) || !is_entered(J->G, b) || !try_own(J, addition, r, a, b))
        element_add_slowly(J, r, a, b);
}

void element_add(const group_work *J, limb *r, const limb *a, const limb *b) {
    add_by(J, OP_ADD, r, a, b);
}

void addends_normalise(const group_work *J, limb *elements, size_t count, size_t stride) {
    const hecc_group *G = J->G;
    if (!has_formula(G, OP_ADD_NORMALISED))
        return;
    const size_t n = G->field->limbs;
    const work_mark mark = work_save(J->W);
    limb *inverses = field_take(J->W, count), *result = elements_take(J, 1);
    size_t entered = 0;
    for (size_t i = 0; i < count; i++) {
        const limb *a = elements + i * stride;
        if (is_entered(G, a))
            G->own.formulas[OP_SCALE](inverses + n * entered++, a + 1, NULL, &J->own);
    }
    field_invert_all(J->W, inverses, entered);
    for (size_t i = 0; i < count; i++) {
        limb *a = elements + i * stride;
        if (is_entered(G, a)) {
            G->own.formulas[OP_UNSCALE](result, a + 1, inverses, &J->own);
            limbs_copy(a + 1, result, G->own.suite->variables * n);
            inverses += n;
        }
    }
    work_release(J->W, mark);
}

void addend_from_divisor(const group_work *J, limb *r, const limb *divisor) {
    if (addends_are_divisors(J->G)) {
        limbs_copy(r, divisor, J->G->divisor_limbs);
    } else {
        element_from_divisor(J, r, divisor);
        addends_normalise(J, r, 1, 0);
    }
}

void element_from_addend(const group_work *J, limb *r, const limb *addend) {
    if (addends_are_divisors(J->G))
        element_from_divisor(J, r, addend);
    else
        limbs_copy(r, addend, J->G->element_limbs);
}

void element_add_addend(const group_work *J, limb *r, const limb *a, const limb *addend,
                        bool before_double) {
    const hecc_group *G = J->G;
    if (!has_formula(G, OP_MIXED_ADD)) {
        add_by(J, addition_of_addends(G, before_double), r, a, addend);
        return;
    }
    const bool is_point = addend[0] == 1; /* of weight 1, which in genus 2 has its own formula */
    const operation addition = is_generic(G, addend) ? OP_MIXED_ADD : OP_MIXED_ADD_WEIGHT_1;
    if (is_entered(G, a) && (is_generic(G, addend) || is_point) &&
        try_own(J, addition, r, a, addend))
        return;
    const work_mark mark = work_save(J->W);
    limb *b = elements_take(J, 1);
    element_from_divisor(J, b, addend);
    element_add_slowly(J, r, a, b);
    work_release(J->W, mark);
}

void element_double_and_add(const group_work *J, limb *a, limb *spare, const limb *addend,
                            bool before_double) {
    /* Adding zero would pass on the coordinates that the cheaper doubling leaves unset. */
    const operation doubling = operation_or(J->G, OP_DOUBLE_BEFORE_ADD, OP_DOUBLE);
    element_double_by(J, divisor_is_zero(addend) ? OP_DOUBLE : doubling, spare, a);
    element_add_addend(J, a, spare, addend, before_double);
}

void element_triple(const group_work *J, limb *r, const limb *a, limb *spare) {
    if ((is_entered(J->G, a) && try_own(J, OP_TRIPLE, r, a, a)) || divisor_triple(J, r, a))
        return;
    element_double(J, spare, a);
    element_add(J, r, spare, a);
}

static void neg_slowly(const group_work *J, limb *r, const limb *a) {
    const work_mark mark = work_save(J->W);
    limb *divisor = elements_take(J, 1);
    limbs_copy(divisor, a, J->G->element_limbs);
    elements_to_divisors(J, divisor, 1);
    divisor_neg(J, r, divisor);
    work_release(J->W, mark);
}

void element_neg(const group_work *J, limb *r, const limb *a) {
    const hecc_group *G = J->G;
    const hecc_field *F = G->field;
    if (!G->own.suite || !is_entered(G, a)) {
        divisor_neg(J, r, a);
    } else if (has_formula(G, OP_NEG)) {
        if (!try_own(J, OP_NEG, r, a, a))
            neg_slowly(J, r, a);
    } else {
        limbs_copy(r, a, G->element_limbs);
        for (size_t i = 0; i < G->own.suite->variables; i++)
            if (G->own.suite->negated >> i & 1)
                F->ops.neg(r + 1 + i * F->limbs, a + 1 + i * F->limbs, F);
    }
}
