/* The vector code, as the plain C above it sees it.
 *
 * A frame is `width` elements side by side, and a word is one limb of each of them. A slot is the
 * words of one value, from the lowest limb up. */
#ifndef HECC_LANES_KERNELS_H
#define HECC_LANES_KERNELS_H

#include "base/limb.h"
#include "lanes/programs.h"

typedef uint64_t lane_mask; /* one bit for each element of a frame */
#define MOST_WIDTH 64

/* As many vectors side by side as the registers hold. Short chains need more to hide their waits.
 */
#define VECTORS_FOR(limbs) ((limbs) == 1 ? 8 : (limbs) <= 3 ? 4 : (limbs) <= 5 ? 2 : 1)

/* Runs a stage on one frame, and tells which elements failed. A step may overwrite its operands. */
typedef lane_mask stage_fn(const hecc_lane_field *F, const hecc_lane_stage *stage,
                           limb *const *arrays);

/* Runs a program `times` times on the pack `state`. False if it fails.
 * If k is not NULL, the runs are the steps of a ladder for so many bits of k, from the highest
 * down. Time and addresses then do not depend on k or on any value. */
typedef bool packed_fn(const hecc_packed *P, const hecc_packed_program *program, limb *state,
                       const limb *second, const limb *k, size_t times);

typedef struct {
    /* Between words and rows. A row holds the same number of limbs for one element. */
    void (*gather)(limb *r, const limb *const *rows, size_t words, size_t width);
    void (*scatter)(limb *const *rows, const limb *a, size_t words, size_t width);
    /* One value from limbs of `from` bits to limbs of `to` bits. It must fit both. */
    void (*change_radix)(limb *r, size_t r_words, int to, const limb *a, size_t a_words, int from,
                         size_t width);
    /* Exchanges the chosen elements. */
    void (*swap)(limb *a, limb *b, lane_mask chosen, size_t words, size_t width);
    /* Element i of r is element i ^ distance of a. */
    void (*cross)(limb *r, const limb *a, size_t distance, size_t words, size_t width);
    /* The hash of lanes/hash.h, for each element. */
    void (*hash)(limb *r, limb seed, const limb *a, size_t words, size_t width);
} lane_moves;

const lane_moves *moves_for(hecc_lane_backend backend);
stage_fn *stage_runner(hecc_lane_backend backend, size_t limbs);
packed_fn *packed_runner(hecc_lane_backend backend, size_t limbs);

#endif
