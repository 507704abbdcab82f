#include "search/walkers.h"
#include "group/mumford/mumford.h"
#include "lanes/hash.h"

static limb hash_of_u(const hecc_group *G, const limb *a) {
    limb hash = divisor_weight(a);
    for (size_t i = 1; i <= G->weight * G->field->limbs; i++)
        HASH_TAKE(hash, a[i]);
    HASH_TAKE(hash, 0);
    return hash;
}

static limb *divisor_at(const walker_set *C, size_t i) {
    return C->divisors + i * C->J->G->divisor_limbs;
}

/* It is valid until the next call. The member itself stays as it is. */
static const limb *canonical_at(const walker_set *C, size_t i) {
    if (!has_pencils(C->J->G))
        return divisor_at(C, i);
    limbs_copy(C->spare, divisor_at(C, i), C->J->G->divisor_limbs);
    divisors_make_canonical(C->J, C->spare, 1);
    return C->spare;
}

static size_t members_of(const walker_set *C, size_t frame) {
    return smaller(C->X.width, C->count - frame * C->X.width);
}

static void load_frame(walker_set *C, lane_batch r, size_t frame) {
    const hecc_group *G = C->J->G;
    const size_t first = frame * C->X.width, members = members_of(C, frame);
    lane_batch_import(&C->X, lane_batch_from(&C->X, r, frame, 0), divisor_at(C, first) + 1,
                      G->divisor_limbs, members, 2 * G->weight);
    C->astray[frame] = 0;
    for (size_t j = 0; j < members; j++)
        C->astray[frame] |= (lane_mask)!is_generic(G, divisor_at(C, first + j)) << j;
}

static void store_frame(walker_set *C, size_t frame) {
    const hecc_group *G = C->J->G;
    if (!C->astray[frame])
        lane_batch_export(&C->X, divisor_at(C, frame * C->X.width) + 1, G->divisor_limbs,
                          members_of(C, frame), lane_batch_from(&C->X, C->now, frame, 0),
                          2 * G->weight);
}

static size_t row_words(const walker_set *C) {
    return 2 * C->J->G->weight * C->X.L->field.limbs;
}

static void enter_lanes(walker_set *C) {
    const hecc_group *G = C->J->G;
    const lane_work *X = &C->X;
    const size_t variables = 2 * G->weight;
    C->frames = frames_for(X, C->count);
    C->now = lane_batch_take(X, C->frames, variables);
    C->next = lane_batch_take(X, C->frames, variables);
    C->astray = failures_take(X, C->frames);
    C->failed = failures_take(X, C->frames);
    for (size_t frame = 0; frame < C->frames; frame++)
        load_frame(C, C->now, frame);

    const size_t frames = frames_for(X, C->kinds);
    const lane_batch jumps = lane_batch_take(X, frames, variables);
    lane_batch_import(X, jumps, C->jumps + 1, G->divisor_limbs, C->kinds, variables);
    C->chosen =
        C->kinds == 1 ? (lane_batch){jumps.data, 0} : lane_batch_take(X, C->frames, variables);
    C->jump_rows = work_take(X->W, frames * X->width * row_words(C));
    for (size_t frame = 0; frame < frames; frame++) {
        limb *rows[MOST_WIDTH];
        for (size_t j = 0; j < X->width; j++)
            rows[j] = C->jump_rows + (frame * X->width + j) * row_words(C);
        X->moves->scatter(rows, lane_batch_from(X, jumps, frame, 0).data, row_words(C), X->width);
    }
}

walker_set walkers_begin(const group_work *J, limb *divisors, size_t count, const limb *jumps,
                         size_t kinds) {
    const hecc_group *G = J->G;
    walker_set C = {.J = J, .count = count, .kinds = kinds, .divisors = divisors, .jumps = jumps};
    C.hashes = work_take(J->W, count + MOST_WIDTH);
    limbs_zero(C.hashes, count + MOST_WIDTH);
    C.addends = (const limb **)work_take(J->W, count);
    C.spare = work_take(J->W, G->divisor_limbs);
    bool fits_lanes = G->affine.lanes && !has_pencils(G);
    for (size_t i = 0; i < kinds; i++)
        fits_lanes &= is_generic(G, jumps + i * G->divisor_limbs);
    if (fits_lanes) {
        C.X = lanes_begin(J->W, G->affine.lanes);
        enter_lanes(&C);
    }
    return C;
}

size_t walkers_hash(walker_set *C, size_t first) {
    const hecc_group *G = C->J->G;
    const lane_work *X = &C->X;
    const size_t end = X->L ? smaller(first + X->width, C->count) : C->count;
    if (X->L && !C->astray[first / X->width]) {
        frame_to_words(X, lane_batch_from(X, C->now, first / X->width, 0).data, G->weight);
        X->moves->hash(C->hashes + first, G->weight, X->words, G->weight * G->field->limbs,
                       X->width);
    } else {
        for (size_t i = first; i < end; i++)
            C->hashes[i] = hash_of_u(G, canonical_at(C, i));
    }
    return end;
}

static void step_divisors(walker_set *C, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++)
        C->addends[i] = C->jumps + (C->hashes[i] & (C->kinds - 1)) * C->J->G->divisor_limbs;
    divisors_add(C->J, divisor_at(C, first), divisor_at(C, first), C->addends + first, count);
}

void walkers_step(walker_set *C) {
    const lane_work *X = &C->X;
    if (!X->L) {
        step_divisors(C, 0, C->count);
        return;
    }
    const size_t words = row_words(C), last = C->kinds - 1;
    for (size_t frame = 0; last && frame < C->frames; frame++) {
        const limb *rows[MOST_WIDTH], *const hashes = C->hashes + frame * X->width;
        for (size_t j = 0; j < X->width; j++)
            rows[j] = C->jump_rows + (hashes[j] & last) * words;
        X->moves->gather(lane_batch_from(X, C->chosen, frame, 0).data, rows, words, X->width);
    }
    limbs_copy(C->failed, C->astray, C->frames);
    lane_batch_run(X, HECC_LANE_ADD, C->frames, C->failed, C->next, C->now, C->chosen, NO_BATCH);
    for (size_t frame = 0; frame < C->frames; frame++)
        if (C->failed[frame]) {
            store_frame(C, frame);
            step_divisors(C, frame * X->width, members_of(C, frame));
            load_frame(C, C->next, frame);
        }
    lane_batches_swap(&C->now, &C->next);
}

const limb *walker_divisor(walker_set *C, size_t i) {
    if (C->X.L)
        store_frame(C, i / C->X.width);
    return canonical_at(C, i);
}

void walkers_end(walker_set *C) {
    for (size_t frame = 0; frame < C->frames; frame++)
        store_frame(C, frame);
    divisors_make_canonical(C->J, C->divisors, C->count);
}
