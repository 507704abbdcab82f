#include "group/element.h"

void element_from_divisor(const group_work *J, limb *r, const limb *divisor) {
    const hecc_group *G = J->G;
    if (divisor_weight(divisor) != G->genus ||
        !try_formula(J, G->formulas[OP_ENTER], G->genus, r, divisor, divisor))
        limbs_copy(r, divisor, G->divisor_limbs);
}

void elements_to_divisors(const group_work *J, limb *elements, size_t count) {
    const hecc_group *G = J->G;
    if (!G->formulas[OP_DENOMINATOR])
        return; /* affine coordinates begin with the divisor itself */
    const size_t n = G->field->limbs;
    const work_mark mark = work_save(J->W);
    limb *const end = elements + count * G->element_limbs;
    limb *inverses = field_take(J->W, count), *affine = field_take(J->W, 2 * G->genus);

    size_t full = 0;
    for (const limb *a = elements; a < end; a += G->element_limbs)
        if (divisor_weight(a) == G->genus)
            G->formulas[OP_DENOMINATOR](inverses + n * full++, a + 1, NULL, &J->env);
    field_invert_all(J->W, inverses, full);
    for (limb *a = elements; a < end; a += G->element_limbs)
        if (divisor_weight(a) == G->genus) {
            G->formulas[OP_LEAVE](affine, a + 1, inverses, &J->env);
            limbs_copy(a + 1, affine, 2 * G->genus * n);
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
    if (size == J->G->divisor_limbs) { /* elements are divisors */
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

void element_add(const group_work *J, limb *r, const limb *a, const limb *b) {
    const size_t g = J->G->genus;
    if (divisor_weight(a) != g || divisor_weight(b) != g ||
        !try_formula(J, J->G->formulas[OP_ADD], g, r, a, b))
        element_add_slowly(J, r, a, b);
}

/* Where there is a mixed addition an addend stays a divisor; elsewhere it is an element. */
void addend_from_divisor(const group_work *J, limb *r, const limb *divisor) {
    if (J->G->formulas[OP_MIXED_ADD])
        limbs_copy(r, divisor, J->G->divisor_limbs);
    else
        element_from_divisor(J, r, divisor);
}

void element_add_addend(const group_work *J, limb *r, const limb *a, const limb *addend) {
    const hecc_group *G = J->G;
    if (!G->formulas[OP_MIXED_ADD]) {
        element_add(J, r, a, addend);
        return;
    }
    const size_t weight = divisor_weight(addend);
    formula_fn *formula = weight == G->genus ? G->formulas[OP_MIXED_ADD]
                          : weight == 1      ? G->formulas[OP_MIXED_ADD_WEIGHT_1]
                                             : NULL;
    if (divisor_weight(a) == G->genus && try_formula(J, formula, G->genus, r, a, addend))
        return;
    const work_mark mark = work_save(J->W);
    limb *b = elements_take(J, 1);
    element_from_divisor(J, b, addend);
    element_add_slowly(J, r, a, b);
    work_release(J->W, mark);
}

void element_double_and_add(const group_work *J, limb *a, limb *spare, const limb *addend) {
    const hecc_group *G = J->G;
    /* The cheaper doubling leaves cached coordinates unset. Adding zero would pass them on. */
    if (divisor_weight(a) != G->genus || divisor_is_zero(addend) ||
        !try_formula(J, G->formulas[OP_DOUBLE_BEFORE_ADD], G->genus, spare, a, a))
        element_double(J, spare, a);
    element_add_addend(J, a, spare, addend);
}

void element_triple(const group_work *J, limb *r, const limb *a, limb *spare) {
    const hecc_group *G = J->G;
    if (!G->formulas[OP_DOUBLE] && G->genus < G->field->options.from.double_and_add) {
        divisor_triple_directly(J, r, a);
        return;
    }
    element_double(J, spare, a);
    element_add(J, r, spare, a);
}

void element_neg(const group_work *J, limb *r, const limb *a) {
    const hecc_group *G = J->G;
    limbs_copy(r, a, G->element_limbs);
    if (divisor_weight(a) != G->genus || !try_formula(J, G->formulas[OP_NEG], G->genus, r, a, a))
        divisor_neg(J, r, a); /* with h = 0, negating v is right in every system */
}
