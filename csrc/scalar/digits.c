/* Scalar multiplication from left to right, over a table of odd multiples. */
#include "scalar/recode.h"
#include "scalar/scalar.h"

/* The addends a, -a, 3a, -3a, ... up to the largest digit. They are made in the group's
 * coordinates and brought back to affine ones with one inversion. */
static const limb *odd_multiples(const group_work *J, const limb *a, int largest_digit) {
    const size_t size = J->G->element_limbs, count = (size_t)largest_digit / 2 + 1;
    limb *table = elements_take(J, 2 * count);
    const work_mark mark = work_save(J->W);
    limb *multiples = elements_take(J, count), *spare = elements_take(J, 1);

    if (count > 1) {
        element_from_divisor(J, multiples, a);
        element_double(J, spare, multiples);
        addend_from_divisor(J, table, a);
        element_add_addend(J, multiples + size, spare, table);
        for (size_t i = 2; i < count; i++)
            element_add(J, multiples + i * size, multiples + (i - 1) * size, spare);
        elements_to_divisors(J, multiples + size, count - 1);
    }
    for (size_t i = 0; i < count; i++) {
        const limb *multiple = i ? multiples + i * size : a;
        addend_from_divisor(J, table + 2 * i * size, multiple);
        divisor_neg(J, spare, multiple);
        addend_from_divisor(J, table + (2 * i + 1) * size, spare);
    }
    work_release(J->W, mark);
    return table;
}

static const limb *multiple_for(const group_work *J, const limb *table, int digit) {
    return table + (size_t)(digit > 0 ? digit - 1 : -digit) * J->G->element_limbs;
}

void multiply_by_digits(const group_work *J, limb *r, const limb *a, const limb *k, size_t k_limbs,
                        int recoding) {
    const hecc_group *G = J->G;
    const recoded_scalar scalar = recode(J->W, k, k_limbs, recoding);
    if (!scalar.count || divisor_is_zero(a)) {
        limbs_zero(r, G->divisor_limbs);
        return;
    }
    const limb *table = odd_multiples(J, a, scalar.largest_digit);
    const size_t effort = doubling_effort(G);
    limb *sum = elements_take(J, 1), *next = elements_take(J, 1);

    /* An addend begins with its divisor in every system. */
    element_from_divisor(J, sum, multiple_for(J, table, scalar.terms[scalar.count - 1].digit));
    scalar_loop_begin(J);
    for (size_t i = scalar.count; i-- > 0;) {
        const uint32_t next_position = i ? scalar.terms[i - 1].position + 1 : 0;
        for (uint32_t position = scalar.terms[i].position; position > next_position; position--) {
            element_double(J, next, sum);
            swap_elements(&sum, &next);
            work_spend(J->W, effort);
        }
        if (i)
            element_double_and_add(J, sum, next, multiple_for(J, table, scalar.terms[i - 1].digit));
        work_spend(J->W, 2 * effort);
    }
    scalar_loop_end(J, r, sum);
}
