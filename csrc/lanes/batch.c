#include "lanes/batch.h"

#define VECTOR_LIMBS 8
#define LANE_RADIX 52

static limb *take_aligned(work *W, size_t limbs) {
    limb *taken = work_take(W, limbs + VECTOR_LIMBS - 1);
    return taken + -((uintptr_t)taken / sizeof(limb)) % VECTOR_LIMBS;
}

lane_work lanes_begin(work *W, const hecc_lanes *L) {
    const size_t n = L->field.limbs, width = hecc_lane_width(n);
    lane_work X = {.W = W,
                   .L = L,
                   .moves = moves_for(L->backend),
                   .run = stage_runner(L->backend, n),
                   .width = width,
                   .slot = n * width};
    X.constants = take_aligned(W, L->constant_count * X.slot);
    X.scratch = take_aligned(W, L->scratch * X.slot);
    X.words = take_aligned(W, MOST_VARIABLES * W->field->limbs * width);
    for (size_t word = 0; word < L->constant_count * n; word++)
        for (size_t i = 0; i < width; i++)
            X.constants[word * width + i] = L->constants[word];
    return X;
}

lane_batch lane_batch_take(const lane_work *X, size_t frames, size_t slots) {
    return (lane_batch){take_aligned(X->W, frames * slots * X->slot), slots * X->slot};
}

lane_mask *failures_take(const lane_work *X, size_t frames) {
    lane_mask *failed = work_take(X->W, frames);
    limbs_zero(failed, frames);
    return failed;
}

/* A program of one step, on single slots. r may be an operand. */
INLINE void run_step(const lane_work *X, hecc_lane_operation operation, limb *r, const limb *a,
                     const limb *b) {
    limb *const arrays[] = {(limb *)a, (limb *)b, NULL, r, NULL, X->scratch, X->constants};
    X->run(&X->L->field, program_of(X, operation)->stages, arrays);
}

static void slot_from_words(const lane_work *X, limb *slot, const limb *words) {
    X->moves->change_radix(slot, X->L->field.limbs, LANE_RADIX, words, X->W->field->limbs,
                           LIMB_BITS, X->width);
    run_step(X, HECC_LANE_IMPORT, slot, slot, NULL);
}

/* It uses the first slot of the scratch. */
static void slot_to_words(const lane_work *X, limb *words, const limb *slot) {
    run_step(X, HECC_LANE_EXPORT, X->scratch, slot, NULL);
    X->moves->change_radix(words, X->W->field->limbs, LIMB_BITS, X->scratch, X->L->field.limbs,
                           LANE_RADIX, X->width);
}

/* Inverts each element of a slot. The lanes pair up until each has the product of all. */
static void invert_slot(const lane_work *X, limb *a) {
    const hecc_field *F = X->W->field;
    const size_t n = X->L->field.limbs;
    const lane_batch room = lane_batch_take(X, 1, 2);
    limb *const others = room.data, *const partner = room.data + X->slot;
    for (size_t distance = 1; distance < X->width; distance *= 2) {
        X->moves->cross(distance == 1 ? others : partner, a, distance, n, X->width);
        run_step(X, HECC_LANE_MUL, a, a, distance == 1 ? others : partner);
        if (distance > 1)
            run_step(X, HECC_LANE_MUL, others, others, partner);
    }
    limb product[HECC_LANE_LIMBS];
    slot_to_words(X, X->words, a);
    for (size_t j = 0; j < F->limbs; j++)
        product[j] = X->words[j * X->width];
    REQUIRE(!field_is_zero(F, product));
    F->ops.inv(product, product, F);
    for (size_t j = 0; j < F->limbs; j++)
        for (size_t i = 0; i < X->width; i++)
            X->words[j * X->width + i] = product[j];
    slot_from_words(X, a, X->words);
    run_step(X, HECC_LANE_MUL, a, a, others);
}

INLINE lane_mask run_stage(const lane_work *X, const hecc_lane_stage *stage,
                           const lane_batch *batches, size_t frame) {
    limb *arrays[HECC_LANE_ARRAYS] = {[HECC_LANE_SCRATCH] = X->scratch, X->constants};
    for (size_t i = 0; i <= HECC_LANE_SAVED; i++)
        arrays[i] = batches[i].data ? batches[i].data + frame * batches[i].stride : NULL;
    return X->run(&X->L->field, stage, arrays);
}

/* Montgomery's trick, woven in between the stages. A stage that follows an inversion goes through
 * the frames backwards, as that is how the trick gives its inverses. */
static void run_stages(const lane_work *X, const hecc_lane_program *program, size_t frames,
                       lane_mask *failed, const lane_batch *batches) {
    const lane_batch saved = batches[HECC_LANE_SAVED], room = lane_batch_take(X, 1, 3);
    limb *product = room.data, *inverse = product + X->slot, *const one = inverse + X->slot;
    const hecc_lane_stage *const last = program->stages + program->count - 1;
    bool backwards = false;
    for (const hecc_lane_stage *stage = program->stages; stage <= last;
         stage++, backwards = !backwards) {
        for (size_t i = 0; i < frames; i++) {
            const size_t frame = backwards ? frames - 1 - i : i;
            limb *const slots = saved.data + frame * saved.stride;
            if (stage > program->stages) {
                limb *const before = slots + stage[-1].inverse * X->slot;
                run_step(X, HECC_LANE_MUL, before, before, inverse);
                run_step(X, HECC_LANE_MUL, inverse, inverse,
                         slots + stage[-1].denominator * X->slot);
            }
            failed[frame] |= run_stage(X, stage, batches, frame);
            if (stage == last)
                continue;
            limb *const denominator = slots + stage->denominator * X->slot;
            if (failed[frame]) {
                limbs_copy(one, X->constants, X->slot);
                X->moves->swap(denominator, one, failed[frame], X->L->field.limbs, X->width);
            }
            if (!i)
                limbs_copy(slots + stage->inverse * X->slot, X->constants, X->slot);
            limb *const before = slots + stage->inverse * X->slot;
            limb *const next = backwards ? before - saved.stride : before + saved.stride;
            run_step(X, HECC_LANE_MUL, i + 1 < frames ? next : product, before, denominator);
        }
        if (stage < last) {
            invert_slot(X, product);
            limb *const old = inverse;
            inverse = product, product = old;
        }
    }
}

void lane_batch_run(const lane_work *X, hecc_lane_operation operation, size_t frames,
                    lane_mask *failed, lane_batch r, lane_batch first, lane_batch second,
                    lane_batch third) {
    const hecc_lane_program *program = program_of(X, operation);
    lane_batch batches[] = {first, second, third, r, NO_BATCH};
    REQUIRE(program->count);
    if (program->count == 1) {
        for (size_t frame = 0; frame < frames; frame++)
            failed[frame] |= run_stage(X, program->stages, batches, frame);
    } else {
        const work_mark mark = work_save(X->W);
        batches[HECC_LANE_SAVED] = lane_batch_take(X, frames, program->saved);
        run_stages(X, program, frames, failed, batches);
        work_release(X->W, mark);
    }
    work_spend(X->W, frames * program->stages->count * X->slot * X->L->field.limbs / 4);
}

void frame_import(const lane_work *X, limb *frame, const limb *const *rows, size_t variables) {
    const size_t n = X->W->field->limbs;
    REQUIRE(variables <= MOST_VARIABLES);
    X->moves->gather(X->words, rows, variables * n, X->width);
    for (size_t i = 0; i < variables; i++)
        slot_from_words(X, frame + i * X->slot, X->words + i * n * X->width);
}

void frame_to_words(const lane_work *X, const limb *frame, size_t variables) {
    REQUIRE(variables <= MOST_VARIABLES);
    for (size_t i = 0; i < variables; i++)
        slot_to_words(X, X->words + i * X->W->field->limbs * X->width, frame + i * X->slot);
}

void frame_export(const lane_work *X, limb *const *rows, const limb *frame, size_t variables) {
    frame_to_words(X, frame, variables);
    X->moves->scatter(rows, X->words, variables * X->W->field->limbs, X->width);
}

void lane_batch_import(const lane_work *X, lane_batch r, const limb *rows, size_t stride,
                       size_t count, size_t variables) {
    for (size_t first = 0; first < count; first += X->width, r.data += r.stride) {
        const limb *own[MOST_WIDTH];
        for (size_t i = 0; i < X->width; i++)
            own[i] = rows + smaller(first + i, count - 1) * stride;
        frame_import(X, r.data, own, variables);
    }
}

void lane_batch_export(const lane_work *X, limb *rows, size_t stride, size_t count, lane_batch a,
                       size_t variables) {
    limb unused[MOST_VARIABLES * HECC_LANE_LIMBS];
    for (size_t first = 0; first < count; first += X->width, a.data += a.stride) {
        limb *own[MOST_WIDTH];
        for (size_t i = 0; i < X->width; i++)
            own[i] = first + i < count ? rows + (first + i) * stride : unused;
        frame_export(X, own, a.data, variables);
    }
}
