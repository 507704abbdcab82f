/* The fixed-base comb of Lim and Lee (1994). Tooth i of block j stands for 2^((j teeth + i)
 * spacing), and each block has an entry for every non-empty set of its teeth. */
#include "group/batch.h"
#include "multiply/public/terms.h"

static void tabulate(const group_work *J, const hecc_comb *comb, const limb *a) {
    const hecc_group *G = J->G;
    const size_t size = G->divisor_limbs, entries = ((size_t)1 << comb->teeth) - 1;
    limb *teeth = elements_take(J, comb->teeth * comb->blocks);
    const limb **addends = (const limb **)work_take(J->W, BATCH);
    powers_of_two(J, teeth, a, comb->teeth * comb->blocks, comb->spacing);
    for (size_t j = 0; j < comb->blocks; j++) {
        limb *block = comb->table + j * entries * size; /* the set s is at s - 1 */
        for (size_t i = 0, lower = 0; i < comb->teeth; i++, lower = 2 * lower + 1) {
            const limb *tooth = teeth + (j * comb->teeth + i) * G->element_limbs;
            limbs_copy(block + lower * size, tooth, size);
            for (size_t k = 0; k < smaller(lower, BATCH); k++)
                addends[k] = tooth;
            for (size_t k = 0; k < lower; k += BATCH)
                divisors_add(J, block + (lower + 1 + k) * size, block + k * size, addends,
                             smaller(lower - k, BATCH));
        }
    }
}

hecc_status hecc_comb_fill(const hecc_group *G, const hecc_comb *comb, const limb *a,
                           const hecc_stop *stop) {
    if (!addends_are_divisors(G))
        return HECC_UNSUPPORTED;
    GROUP_RUN(G, stop, tabulate(J, comb, a));
}

static void multiply(const group_work *J, limb *r, const hecc_comb *comb, const limb *k,
                     size_t k_limbs) {
    const size_t entries = ((size_t)1 << comb->teeth) - 1, bits = k_limbs * LIMB_BITS;
    placed_addend *terms = terms_take(J, comb->spacing * comb->blocks);
    size_t count = 0;
    for (size_t position = comb->spacing; position-- > 0;)
        for (size_t j = 0; j < comb->blocks; j++) {
            size_t set = 0;
            for (size_t i = 0; i < comb->teeth; i++) {
                const size_t bit = (j * comb->teeth + i) * comb->spacing + position;
                set |= (size_t)(bit < bits && limbs_bit(k, bit)) << i;
            }
            if (set)
                terms[count++] =
                    (placed_addend){comb->table + (j * entries + set - 1) * J->G->divisor_limbs,
                                    (uint32_t)position, 0};
        }
    terms_sum(J, r, terms, terms_combine(J, terms, count));
}

hecc_status hecc_comb_mul(const hecc_group *G, limb *r, const hecc_comb *comb, const limb *k,
                          size_t k_limbs, const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, multiply(J, r, comb, k, k_limbs));
}
