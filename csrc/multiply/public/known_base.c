/* j a + k b, as verifying a signature needs it. The base a is known beforehand, so its tables are
 * wide and are made once. The two multiples share their doublings. */
#include "multiply/public/split.h"

static int largest_for(int window) {
    return (1 << window) - 1;
}

static size_t table_limbs(const hecc_group *G, int window) {
    return table_entries(largest_for(window)) * G->element_limbs;
}

size_t hecc_known_base_limbs(const hecc_group *G, int window) {
    return parts_in(G) * table_limbs(G, window);
}

static void tabulate(const group_work *J, const hecc_known_base *base, const limb *a) {
    const size_t parts = parts_in(J->G), limbs = table_limbs(J->G, base->window);
    const limb **tables = (const limb **)work_take(J->W, parts);
    split_tables(J, tables, a, largest_for(base->window));
    for (size_t i = 0; i < parts; i++)
        limbs_copy(base->tables + i * limbs, tables[i], limbs);
}

hecc_status hecc_known_base_fill(const hecc_group *G, const hecc_known_base *base, const limb *a,
                                 const hecc_stop *stop) {
    GROUP_RUN(G, stop, tabulate(J, base, a));
}

static void combine(const group_work *J, limb *r, const hecc_known_base *base, const limb *j,
                    const limb *b, const limb *k, size_t limbs) {
    const size_t parts = parts_in(J->G);
    digit_stream *of_a = streams_take(J, 2 * parts), *of_b = of_a + parts;
    split_digits(J, of_a, j, limbs, base->window);
    split_streams(J, of_b, b, k, limbs, HECC_BEST_WINDOW);
    for (size_t i = 0; i < parts; i++)
        of_a[i].table = base->tables + i * table_limbs(J->G, base->window);
    sum_streams(J, r, of_a, 2 * parts);
}

hecc_status hecc_known_base_combine(const hecc_group *G, limb *r, const hecc_known_base *base,
                                    const limb *j, const limb *b, const limb *k, size_t limbs,
                                    const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, combine(J, r, base, j, b, k, limbs));
}
