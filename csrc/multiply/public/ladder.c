#include "multiply/public/ladder.h"
#include "lanes/pack.h"
#include "multiply/batch/lane_ladder.h"
#include "multiply/loops.h"

#include <stdlib.h>

#define BITS_BETWEEN_POLLS 4096

INLINE void swap_halves(limb *pair, size_t size, limb mask) {
    _Pragma("GCC unroll 8") for (size_t i = 0; i < size; i++) {
        const limb difference = (pair[i] ^ pair[size + i]) & mask;
        pair[i] ^= difference;
        pair[size + i] ^= difference;
    }
}

/* Exchanges the two points if the bit is 1. The points of a 256-bit group have 8 limbs. */
INLINE void swap_points(limb *pair, size_t size, limb bit) {
    if (size == 8)
        swap_halves(pair, 8, opaque(-bit));
    else
        swap_halves(pair, size, opaque(-bit));
}

/* Each step writes to the other of two pairs. */
typedef struct {
    work *W;
    const formula_env *env;
    formula_fn *formula;
    const limb *k;
    limb *now, *next;
    size_t size;
    bool is_sound;
} point_pair;

INLINE limb bit_at(void *state, size_t position) {
    return limbs_bit(((point_pair *)state)->k, position);
}

INLINE void exchange(void *state, limb bit) {
    point_pair *P = state;
    swap_points(P->now, P->size, bit);
}

INLINE void step_from(point_pair *P, size_t first) {
    limb *const old = P->now;
    P->is_sound &= P->formula(P->next, old + first, old + (P->size - first), P->env);
    P->now = P->next, P->next = old;
}

/* A secret bit moves the points, and a public one only chooses their addresses. */
INLINE void secret_step(void *state, limb bit) {
    exchange(state, bit);
    step_from(state, 0);
}

INLINE void public_step(void *state, limb bit) {
    point_pair *P = state;
    step_from(P, bit * P->size);
    work_spend(P->W, 8 * P->size * P->size);
}

static bool scalar_ladder(work *W, const bound_suite *line, const formula_env *env, limb *pair,
                          const limb *k, size_t bits) {
    const size_t size = point_limbs(line, env->field);
    limb *now = pair + bits % 2 * 2 * size; /* so that the last step writes to `pair` */
    limb *next = pair + (bits + 1) % 2 * 2 * size;
    point_pair P = {W, env, line->formulas[OP_LADDER], k, now, next, size, true};
    P.is_sound = line->formulas[OP_START](now, env->third, NULL, env);
    if (env->is_secret)
        loop_over_bits((ladder_steps){bit_at, secret_step, exchange}, &P, bits);
    else
        loop_over_bits((ladder_steps){bit_at, public_step, exchange}, &P, bits);
    return P.is_sound;
}

/* With both points across the vector lanes. They stay in registers for many bits at once. Time and
 * addresses do not depend on k. */
static bool packed_ladder(work *W, const bound_suite *line, const formula_env *env, limb *pair,
                          const limb *k, size_t bits, bool needs_both) {
    const hecc_packed *P = line->packed;
    const hecc_field *F = env->field;
    const size_t count = line->suite->variables, size = count * F->limbs;
    const bool sound = line->formulas[OP_START](pair, env->third, NULL, env);
    pack points, base;
    pack_import(P, F, &points, pair, pair + size, count);
    pack_import(P, F, &base, env->third, NULL, P->affine_variables);
    while (bits) {
        const size_t below = (bits - 1) / BITS_BETWEEN_POLLS * BITS_BETWEEN_POLLS;
        pack_run(P, HECC_PACKED_LADDER, &points, &base, k + below / LIMB_BITS, bits - below);
        if (!env->is_secret)
            work_spend(W, (bits - below) * 8 * size * size);
        bits = below;
    }
    pack_export(P, F, pair, needs_both ? pair + size : NULL, &points, count);
    return sound;
}

bool run_ladder(work *W, const bound_suite *line, const formula_env *env, limb *pair, const limb *k,
                size_t bits, bool needs_both) {
    return line->packed ? packed_ladder(W, line, env, pair, k, bits, needs_both)
                        : scalar_ladder(W, line, env, pair, k, bits);
}

/* ---- hecc.h ---- */

struct hecc_line {
    const hecc_field *field;
    bound_suite bound;
    limb curve[];
};

hecc_status hecc_line_new(hecc_line **line, const hecc_field *F, const hecc_formulas *formulas) {
    const hecc_suite *suite = formulas->suite;
    hecc_line *K = calloc(1, sizeof *K + suite->curve_length * F->limbs * sizeof(limb));
    if (!K)
        return HECC_NO_MEMORY;
    K->field = F;
    limbs_copy(K->curve, formulas->coefficients, suite->coefficients * F->limbs);
    hecc_status status = suite_bind(&K->bound, *formulas, F, K->curve);
    if (status == HECC_OK && !(has_ladder(&K->bound) && K->bound.formulas[OP_NORMALISE]))
        status = HECC_UNSUPPORTED;
    if (status == HECC_OK)
        *line = K;
    else
        free(K);
    return status;
}

void hecc_line_free(hecc_line *K) {
    free(K);
}

static void multiply(work *W, const hecc_line *K, limb *r, const limb *a, const limb *k,
                     size_t k_limbs) {
    const size_t size = point_limbs(&K->bound, K->field);
    formula_env env = env_for(&K->bound, formula_env_take(W, K->bound.suite->scratch));
    env.third = a;
    limb *pair = work_take(W, 4 * size);
    if (!run_ladder(W, &K->bound, &env, pair, k, limbs_bit_length(k, k_limbs), false))
        work_fail(W, HECC_UNSUPPORTED);
    if (!K->bound.formulas[OP_NORMALISE](r, pair, NULL, &env)) {
        limbs_copy(r, pair, size);
        work_fail(W, HECC_NO_SOLUTION);
    }
}

hecc_status hecc_line_mul(const hecc_line *K, limb *r, const limb *a, const limb *k, size_t k_limbs,
                          const hecc_stop *stop) {
    WORK_RUN(K->field, stop, multiply(W, K, r, a, k, k_limbs));
}

static void multiply_many(work *W, const hecc_lanes *L, limb *r, bool *done, const limb *points,
                          const limb *scalars, size_t k_limbs, size_t count) {
    const lane_work X = lanes_begin(W, L);
    const size_t size = L->affine_variables * W->field->limbs;
    for (size_t first = 0; first < count; first += LADDERS_AT_ONCE) {
        const work_mark mark = work_save(W);
        const size_t now = smaller(count - first, LADDERS_AT_ONCE);
        const lane_mask *failed = lane_ladders(&X, r + first * size, points + first * size,
                                               scalars + first * k_limbs, k_limbs, now);
        for (size_t i = 0; i < now; i++)
            done[first + i] = !has_failed(&X, failed, i);
        work_release(W, mark);
    }
}

hecc_status hecc_line_mul_many(const hecc_line *K, limb *r, bool *done, const limb *points,
                               const limb *scalars, size_t k_limbs, size_t count,
                               const hecc_stop *stop) {
    WORK_RUN(K->field, stop,
             multiply_many(W, K->bound.lanes, r, done, points, scalars, k_limbs, count));
}
