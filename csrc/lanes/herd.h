/* Herds: many elements in lanes, frame after frame, and the running of programs on them. */
#ifndef HECC_LANES_HERD_H
#define HECC_LANES_HERD_H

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
} herd;

#define NO_HERD ((herd){NULL, 0})
#define MOST_VARIABLES 6 /* of a divisor or a point that is imported or exported */

lane_work lanes_begin(work *W, const hecc_lanes *L);

herd herd_take(const lane_work *X, size_t frames, size_t slots);

/* The herd from that frame on, and in each frame from that slot on. */
INLINE herd herd_from(const lane_work *X, herd a, size_t frame, size_t slot) {
    return (herd){a.data + frame * a.stride + slot * X->slot, a.stride};
}

INLINE void herds_swap(herd *a, herd *b) {
    const herd old_a = *a;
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
void herd_run(const lane_work *X, hecc_lane_operation operation, size_t frames, lane_mask *failed,
              herd r, herd first, herd second, herd third);

/* One frame, from and to a row of so many field elements for each lane. */
void frame_import(const lane_work *X, limb *frame, const limb *const *rows, size_t variables);
void frame_export(const lane_work *X, limb *const *rows, const limb *frame, size_t variables);
/* Leaves the same in X->words. */
void frame_to_words(const lane_work *X, const limb *frame, size_t variables);

/* The same for `count` rows that lie `stride` limbs apart. Spare lanes repeat the last row. */
void herd_import(const lane_work *X, herd r, const limb *rows, size_t stride, size_t count,
                 size_t variables);
void herd_export(const lane_work *X, limb *rows, size_t stride, size_t count, herd a,
                 size_t variables);

#endif
