/* A ladder on the group's line. The last formula recovers the sign that the line does not hold. */
#include "multiply/public/ladder.h"
#include "multiply/public/scalar.h"

/* False if a formula meets exceptional operands. */
static bool on_line(const group_work *J, limb *r, const limb *a, const limb *k, size_t k_limbs) {
    const hecc_group *G = J->G;
    const size_t size = point_limbs(&G->line, G->field);
    limb *base = work_take(J->W, size), *pair = work_take(J->W, 4 * size);
    formula_env env = env_for(&G->line, J->own);
    env.third = base;
    if (!G->line.formulas[OP_PROJECT](base, a + 1, NULL, &env) ||
        !run_ladder(J->W, &G->line, &env, pair, k, limbs_bit_length(k, k_limbs), true))
        return false;
    r[0] = G->generic;
    env.third = a + 1;
    return G->line.formulas[OP_RECOVER](r + 1, pair, pair + size, &env);
}

void multiply_by_ladder(const group_work *J, limb *r, const limb *a, const limb *k,
                        size_t k_limbs) {
    if (!is_generic(J->G, a) || !on_line(J, r, a, k, k_limbs))
        multiply_by_digits(J, r, a, k, k_limbs, HECC_BEST_WINDOW);
}

bool has_group_ladder(const hecc_group *G) {
    return has_ladder(&G->line) && G->line.formulas[OP_PROJECT] && G->line.formulas[OP_RECOVER];
}
