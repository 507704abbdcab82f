/* The public side of a multiplication by a secret: the kernel, and the tables. Variable time. */
#include "group/batch.h"
#include "multiply/public/split.h"
#include "multiply/secret/secret.h"

#include <stdlib.h>

static table_layout layout_for(const hecc_group *G) {
    const size_t n = G->field->limbs;
    if (!addends_are_divisors(G)) {
        const hecc_suite *suite = G->own.suite;
        return (table_layout){larger(suite->variables * n, LEAST_ENTRY_LIMBS),
                              has_formula(G, OP_NEG) ? 0 : suite->negated};
    }
    const size_t weight = G->weight;
    const bool negates_v = !G->h.length && !(G->infinity == HECC_SPLIT && G->genus % 2);
    return (table_layout){larger(2 * weight * n, LEAST_ENTRY_LIMBS),
                          negates_v ? (((uint64_t)1 << weight) - 1) << weight : 0};
}

static bool is_fit(const hecc_group *G, const limb *addend) {
    return addend[0] == (addends_are_divisors(G) ? G->generic : G->entered);
}

static void put_entry(const group_work *J, limb *entry, const limb *addend) {
    const hecc_group *G = J->G;
    if (!is_fit(G, addend))
        work_fail(J->W, HECC_UNSUPPORTED);
    const size_t variables = G->own.suite->variables * G->field->limbs;
    limbs_copy(entry, addend + 1, addends_are_divisors(G) ? G->divisor_limbs - 1 : variables);
}

/* A formula that is not ours may fail for one addend, whatever that is added to. The failure would
 * tell that a digit occurs. So each addend is first added to the plan's probe. */
static void screen(const group_work *J, const hecc_secret_kernel *K, const limb *addends,
                   size_t count) {
    const hecc_group *G = J->G;
    limb *probe = elements_take(J, 1), *sum = elements_take(J, 1);
    element_from_divisor(J, sum, K->plan.probe);
    element_double(J, probe, sum); /* a canonical probe could share a point with the base */
    for (const limb *a = addends; a < addends + count * G->element_limbs; a += G->element_limbs)
        if (!is_entered(G, probe) || !is_fit(G, a) ||
            !try_own(J, addition_of_addends(G, false), sum, probe, a))
            work_fail(J->W, HECC_UNSUPPORTED);
}

/* From the addends a, -a, 3a, -3a, ... */
static void fill_table(const group_work *J, const hecc_secret_kernel *K, limb *table,
                       const limb *addends, size_t window) {
    const size_t count = (size_t)1 << window, stride = K->layout.negated ? 2 : 1;
    if (K->plan.probe)
        screen(J, K, addends, count);
    for (size_t i = 0; i < count; i += stride, table += K->layout.limbs)
        put_entry(J, table, addends + i * J->G->element_limbs);
}

const limb *tables_of_base(const group_work *J, const hecc_secret_kernel *K, const limb *base) {
    const hecc_group *G = J->G;
    const size_t window = K->plan.window, limbs = table_limbs(K->layout, window);
    const size_t parts = parts_in(G);
    const limb **multiples = (const limb **)work_take(J->W, parts);
    if (!is_generic(G, base))
        work_fail(J->W, HECC_UNSUPPORTED);
    split_tables(J, multiples, base, (1 << window) - 1);
    limb *tables = work_take(J->W, parts * limbs);
    limbs_zero(tables, parts * limbs);
    for (size_t i = 0; i < parts; i++)
        fill_table(J, K, tables + i * limbs, multiples[i], window);
    return tables;
}

/* Returns addends. Row i has a, -a, 3a, -3a, ... times 2^(window i), and 2^window in all. */
static const limb *rows_of_multiples(const group_work *J, const limb *a, size_t rows,
                                     size_t window) {
    const hecc_group *G = J->G;
    const size_t size = G->divisor_limbs, room = G->element_limbs, count = (size_t)1 << window;
    limb *now = work_take(J->W, rows * size), *twice = work_take(J->W, rows * size);
    const limb **steps = (const limb **)work_take(J->W, rows);
    limb *powers = elements_take(J, rows), *addends = elements_take(J, rows * count);
    limb *negative = work_take(J->W, size);
    powers_of_two(J, powers, a, rows, window);
    for (size_t i = 0; i < rows; i++) {
        limbs_copy(now + i * size, powers + i * room, size);
        divisor_add(J, twice + i * size, now + i * size, now + i * size);
        steps[i] = twice + i * size;
    }
    for (size_t j = 0; j < count; j += 2) {
        for (size_t i = 0; i < rows; i++) {
            divisor_neg(J, negative, now + i * size);
            for (size_t sign = 0; sign < 2; sign++) {
                limb *addend = addends + (i * count + j + sign) * room;
                const limb *divisor = sign ? negative : now + i * size;
                if (addends_are_divisors(G))
                    limbs_copy(addend, divisor, size);
                else
                    element_from_divisor(J, addend, divisor);
            }
        }
        divisors_add(J, now, now, steps, rows);
    }
    if (!addends_are_divisors(G))
        addends_normalise(J, addends, rows * count, room);
    return addends;
}

static void fill_comb(const group_work *J, hecc_secret_kernel *K, const limb *base) {
    const size_t window = K->plan.window;
    const limb *addends = rows_of_multiples(J, base, K->rows, window);
    for (size_t i = 0; i < K->rows; i++)
        fill_table(J, K, K->comb + i * table_limbs(K->layout, window),
                   addends + (i << window) * J->G->element_limbs, window);
}

static hecc_status tabulate(hecc_secret_kernel *K, const limb *base, const hecc_stop *stop) {
    GROUP_RUN(K->group, stop, fill_comb(J, K, base));
}

static void lay_out_digits(hecc_secret_kernel *K) {
    const hecc_splitting *S = K->group->splitting;
    const size_t window = K->plan.window,
                 windows = ((S ? S->part_bits : K->bits) + window - 1) / window;
    K->layout = layout_for(K->group);
    K->look_up = fastest_lookup(K->group->field);
    K->rows = K->plan.is_comb ? windows : S && !K->group->maps.suite ? S->parts : 1;
    K->columns = K->plan.is_comb ? 1 : K->group->maps.suite ? S->part_bits + 1 : windows;
}

hecc_status hecc_secret_kernel_new(hecc_secret_kernel **kernel, const hecc_group *G,
                                   const hecc_secret_plan *plan, const limb *base,
                                   const hecc_stop *stop) {
    const hecc_field *L = plan->scalars;
    if (!G->field->ops.inv_fixed_time || !L->ops.inv_fixed_time ||
        !(G->own.suite || G->line.suite) || (plan->is_comb && G->splitting))
        return HECC_UNSUPPORTED;
    hecc_secret_kernel head = {.group = G, .plan = *plan, .bits = limbs_bit_length(L->p, L->limbs)};
    if (!plan->divisor_limbs)
        head.plan.divisor_limbs = G->divisor_limbs;
    if (!G->line.suite)
        lay_out_digits(&head);
    const size_t comb = plan->is_comb ? head.rows * table_limbs(head.layout, plan->window) : 0;
    hecc_secret_kernel *K = calloc(1, sizeof *K + comb * sizeof(limb));
    if (!K)
        return HECC_NO_MEMORY;
    *K = head;
    const hecc_status status = comb ? tabulate(K, base, stop) : HECC_OK;
    if (status == HECC_OK)
        *kernel = K;
    else
        free(K);
    return status;
}

void hecc_secret_kernel_free(hecc_secret_kernel *K) {
    free(K);
}

size_t hecc_secret_doublings(const hecc_secret_kernel *K) {
    return (K->columns - 1) * K->plan.window;
}
