/* A batch of elements in lanes, frame after frame, and the running of programs on it. */
#ifndef HECC_LANES_BATCH_H
#define HECC_LANES_BATCH_H

#include "field/field.h"
#include "lanes/kernels.h"

/* One call's use of some lanes. */
typedef struct {
    work *W;
    const hecc_lanes *L;
    const lane_moves *moves;
    stage_fn *run;
    size_t width, slot; /* the elements in a frame, and the limbs in a slot */
    limb *constants, *scratch;
    limb *words; /* room for one element of a frame, in the limbs that the field has */
} lane_work;

typedef struct {
    limb *data;
    size_t stride; /* the limbs from one frame to the next. With 0, all frames share one. */
} lane_batch;

#define NO_BATCH ((lane_batch){NULL, 0})
#define MOST_VARIABLES 16 /* of a divisor or a point that is imported or exported */

lane_work lanes_begin(work *W, const hecc_lanes *L);

lane_batch lane_batch_take(const lane_work *X, size_t frames, size_t slots);

/* The batch from that frame on, and in each frame from that slot on. */
INLINE lane_batch lane_batch_from(const lane_work *X, lane_batch a, size_t frame, size_t slot) {
    return (lane_batch){a.data + frame * a.stride + slot * X->slot, a.stride};
}

INLINE void lane_batches_swap(lane_batch *a, lane_batch *b) {
    const lane_batch old_a = *a;
    *a = *b;
    *b = old_a;
}

INLINE const hecc_lane_program *program_of(const lane_work *X, hecc_lane_operation operation) {
    return X->L->programs + operation;
}

/* The frames that so many elements take. */
INLINE size_t frames_for(const lane_work *X, size_t count) {
    return (count + X->width - 1) / X->width;
}

/* So many masks, in which no element has failed. */
lane_mask *failures_take(const lane_work *X, size_t frames);

INLINE bool has_failed(const lane_work *X, const lane_mask *failed, size_t element) {
    return failed[element / X->width] >> element % X->width & 1;
}

/* Runs a program on each frame, with one inversion for all of them wherever it has one. It adds to
 * `failed`. An element that has failed holds values of no meaning, and harms no other. The result
 * overlaps no operand. */
void lane_batch_run(const lane_work *X, hecc_lane_operation operation, size_t frames,
                    lane_mask *failed, lane_batch r, lane_batch first, lane_batch second,
                    lane_batch third);

/* One frame, from and to a row of so many field elements for each lane. */
void frame_import(const lane_work *X, limb *frame, const limb *const *rows, size_t variables);
void frame_export(const lane_work *X, limb *const *rows, const limb *frame, size_t variables);
/* Leaves the same in X->words. */
void frame_to_words(const lane_work *X, const limb *frame, size_t variables);

/* The same for `count` rows that lie `stride` limbs apart. Spare lanes repeat the last row. */
void lane_batch_import(const lane_work *X, lane_batch r, const limb *rows, size_t stride,
                       size_t count, size_t variables);
void lane_batch_export(const lane_work *X, limb *rows, size_t stride, size_t count, lane_batch a,
                       size_t variables);

#endif
