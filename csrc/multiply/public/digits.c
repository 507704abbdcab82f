#include "multiply/public/digits.h"
#include "group/batch.h"
#include "multiply/public/terms.h"

/* In the group's coordinates, then back to affine ones with one inversion. */
static void multiples_by_elements(const group_work *J, limb *multiples, const limb *a,
                                  size_t count) {
    const size_t size = J->G->element_limbs;
    limb *twice = elements_take(J, 1), *addend = elements_take(J, 1);
    element_from_divisor(J, multiples, a);
    element_double(J, twice, multiples);
    addend_from_divisor(J, addend, a);
    element_add_addend(J, multiples + size, twice, addend, false);
    for (size_t i = 2; i < count; i++)
        element_add(J, multiples + i * size, multiples + (i - 1) * size, twice);
    elements_to_divisors(J, multiples + size, count - 1);
}

/* In affine coordinates, doubling the table with each shared inversion (Lim and Hwang 2000). */
static void multiples_by_batches(const group_work *J, limb *multiples, const limb *a,
                                 size_t count) {
    const size_t size = J->G->divisor_limbs;
    limb *packed = work_take(J->W, count * size);
    limb *step = work_take(J->W, size), *next = work_take(J->W, size);
    const limb **addends = (const limb **)work_take(J->W, count);
    limbs_copy(packed, a, size);
    limbs_copy(step, a, size);
    for (size_t done = 1; done < count; done *= 2) {
        divisor_add(J, next, step, step);
        swap_elements(&step, &next);
        for (size_t i = 0; i < done; i++)
            addends[i] = step;
        divisors_add(J, packed + done * size, packed, addends, smaller(done, count - done));
    }
    for (size_t i = 1; i < count; i++)
        limbs_copy(multiples + i * J->G->element_limbs, packed + i * size, size);
}

const limb *odd_multiples_of_element(const group_work *J, const limb *a, int largest_digit) {
    const size_t size = J->G->element_limbs, count = (size_t)largest_digit / 2 + 1;
    limb *table = elements_take(J, 2 * count), *twice = elements_take(J, 1);
    limbs_copy(table, a, size);
    if (count > 1)
        element_double(J, twice, a);
    limb *const end = table + 2 * count * size;
    if (count > 1 && !progression_across_lanes(J->G, table, count, 2 * size, twice))
        for (limb *entry = table + 2 * size; entry < end; entry += 2 * size)
            element_add(J, entry, entry - 2 * size, twice);
    addends_normalise(J, table, count, 2 * size);
    for (limb *entry = table; entry < end; entry += 2 * size)
        element_neg(J, entry + size, entry);
    if (has_formula(J->G, OP_NEG)) /* which may change the scale */
        addends_normalise(J, table + size, count, 2 * size);
    return table;
}

const limb *odd_multiples(const group_work *J, const limb *a, int largest_digit) {
    const hecc_group *G = J->G;
    if (!addends_are_divisors(G) && has_formula(G, OP_DENOMINATOR)) {
        limb *element = elements_take(J, 1);
        element_from_divisor(J, element, a);
        return odd_multiples_of_element(J, element, largest_digit);
    }
    const size_t size = G->element_limbs, count = (size_t)largest_digit / 2 + 1;
    limb *table = elements_take(J, 2 * count);
    const work_mark mark = work_save(J->W);
    limb *multiples = elements_take(J, count), *spare = elements_take(J, 1);
    const bool affine = !has_formula(G, OP_DENOMINATOR), explicit = has_formula(G, OP_ADD);
    if (count > 1 && explicit && (affine || G->field->extension.base))
        multiples_by_batches(J, multiples, a, count);
    else if (count > 1)
        multiples_by_elements(J, multiples, a, count);
    for (size_t i = 0; i < count; i++) {
        const limb *multiple = i ? multiples + i * size : a;
        addend_from_divisor(J, table + 2 * i * size, multiple);
        divisor_neg(J, spare, multiple);
        addend_from_divisor(J, table + (2 * i + 1) * size, spare);
    }
    work_release(J->W, mark);
    return table;
}

/* The terms go by falling position. A counting sort has no branch to mispredict. */
void sum_streams(const group_work *J, limb *r, const digit_stream *streams, size_t count) {
    size_t positions = 0, total = 0;
    for (const digit_stream *s = streams; s < streams + count; s++)
        positions = larger(positions, above_last_term(s->scalar));
    limb *places = work_take(J->W, positions);
    limbs_zero(places, positions);
    for (const digit_stream *s = streams; s < streams + count; s++)
        for (size_t i = 0; i < s->scalar.count; i++)
            places[s->scalar.terms[i].position]++;
    for (size_t position = positions; position-- > 0;)
        places[position] = total += places[position];
    placed_addend *terms = terms_take(J, total);
    for (const digit_stream *s = streams; s < streams + count; s++)
        for (size_t i = 0; i < s->scalar.count; i++) {
            const scalar_term term = s->scalar.terms[i];
            const limb *addend =
                s->table + (entry_for(term.digit) ^ s->negated) * J->G->element_limbs;
            terms[--places[term.position]] = (placed_addend){addend, term.position, 0};
        }
    terms_sum(J, r, terms, count > 1 ? terms_combine(J, terms, total) : total);
}

void powers_of_two(const group_work *J, limb *r, const limb *a, size_t count, size_t spacing) {
    const size_t size = J->G->element_limbs;
    limb *power = elements_take(J, 1), *next = elements_take(J, 1);
    element_from_divisor(J, power, a);
    for (size_t i = 0; i < count; i++) {
        if (i)
            double_repeatedly(J, &power, &next, spacing);
        limbs_copy(r + i * size, power, size);
    }
    elements_to_divisors(J, r, count);
}
