#include "multiply/batch/lane_ladder.h"
#include "multiply/loops.h"

/* The ladders of one frame. Each step writes to the other of two pairs. */
typedef struct {
    const lane_work *X;
    multiples terms;
    lane_mask *failed;
    lane_batch now, next, base;
    size_t slots; /* of a point */
} lane_pairs;

INLINE limb bits_at(void *state, size_t position) {
    const multiples m = ((lane_pairs *)state)->terms;
    lane_mask ones = 0;
    for (size_t lane = 0; lane < m.count; lane++)
        ones |= (lane_mask)limbs_bit(m.scalars + lane * m.k_limbs, position) << lane;
    return ones;
}

INLINE void exchange(void *state, limb lanes) {
    const lane_pairs *P = state;
    const lane_work *X = P->X;
    X->moves->swap(P->now.data, lane_batch_from(X, P->now, 0, P->slots).data, lanes,
                   P->slots * X->L->field.limbs, X->width);
}

INLINE void step(void *state, limb lanes) {
    lane_pairs *P = state;
    exchange(P, lanes);
    const lane_batch other = lane_batch_from(P->X, P->now, 0, P->slots);
    lane_batch_run(P->X, HECC_LANE_LADDER, 1, P->failed, P->next, P->now, other, P->base);
    lane_batches_swap(&P->now, &P->next);
}

/* One frame at a time, so that its points stay in the cache. Gives k a and then (k + 1) a. */
static lane_batch ladder_in_lanes(const lane_work *X, lane_mask *failed, lane_batch bases,
                                  const limb *scalars, size_t k_limbs, size_t count) {
    const size_t frames = frames_for(X, count), slots = program_of(X, HECC_LANE_START)->result / 2;
    const lane_batch pairs = lane_batch_take(X, frames, 2 * slots),
                     spare = lane_batch_take(X, 1, 2 * slots);
    for (size_t frame = 0; frame < frames; frame++) {
        const multiples terms = {NULL, scalars + frame * X->width * k_limbs, k_limbs,
                                 smaller(X->width, count - frame * X->width)};
        const size_t bits = longest_scalar(terms);
        lane_pairs P = {X,
                        terms,
                        failed + frame,
                        lane_batch_from(X, pairs, frame, 0),
                        spare,
                        lane_batch_from(X, bases, frame, 0),
                        slots};
        if (bits % 2) /* so that the last step writes to the pair */
            lane_batches_swap(&P.now, &P.next);
        lane_batch_run(X, HECC_LANE_START, 1, P.failed, P.now, P.base, NO_BATCH, NO_BATCH);
        loop_over_bits((ladder_steps){bits_at, step, exchange}, &P, bits);
    }
    return pairs;
}

const lane_mask *lane_ladders(const lane_work *X, limb *r, const limb *points, const limb *scalars,
                              size_t k_limbs, size_t count) {
    const size_t frames = frames_for(X, count), variables = X->L->affine_variables;
    const size_t stride = variables * X->W->field->limbs;
    lane_mask *failed = failures_take(X, frames);
    const lane_batch affine = lane_batch_take(X, frames, variables);
    lane_batch_import(X, affine, points, stride, count, variables);
    const lane_batch pairs = ladder_in_lanes(X, failed, affine, scalars, k_limbs, count);
    lane_batch_run(X, HECC_LANE_NORMALISE, frames, failed, affine, pairs, NO_BATCH, NO_BATCH);
    lane_batch_export(X, r, stride, count, affine, variables);
    return failed;
}

const lane_mask *lane_ladders_of_divisors(const hecc_group *G, const lane_work *X, limb *r,
                                          multiples m) {
    const size_t frames = frames_for(X, m.count), variables = 2 * G->weight;
    lane_mask *failed = failures_take(X, frames);
    const lane_batch bases = lane_batch_take(X, frames, variables),
                     products = lane_batch_take(X, frames, variables);
    const lane_batch affine = lane_batch_take(X, frames, X->L->affine_variables);
    for (size_t i = 0; i < m.count; i++) {
        failed[i / X->width] |= (lane_mask)!is_generic(G, m.divisors + i * G->divisor_limbs)
                                << i % X->width;
        r[i * G->divisor_limbs] = G->generic;
    }
    lane_batch_import(X, bases, m.divisors + 1, G->divisor_limbs, m.count, variables);
    lane_batch_run(X, HECC_LANE_PROJECT, frames, failed, affine, bases, NO_BATCH, NO_BATCH);
    const lane_batch pairs = ladder_in_lanes(X, failed, affine, m.scalars, m.k_limbs, m.count);
    const lane_batch next = lane_batch_from(X, pairs, 0, G->line.suite->variables);
    lane_batch_run(X, HECC_LANE_RECOVER, frames, failed, products, pairs, next, bases);
    lane_batch_export(X, r + 1, G->divisor_limbs, m.count, products, variables);
    return failed;
}
