/* Sums of addends that have each been given a place: a power of 2, or a bucket. */
#ifndef HECC_MULTIPLY_TERMS_H
#define HECC_MULTIPLY_TERMS_H

#include "multiply/loops.h"
#include "multiply/public/scalar.h"

INLINE placed_addend *terms_take(const group_work *J, size_t count) {
    return (placed_addend *)work_take(J->W, count * sizeof(placed_addend) / sizeof(limb));
}

/* Adds up terms at equal positions with shared inversions, while that pays. Returns how many are
 * left. The sums live in the work's scratch. */
size_t terms_combine(const group_work *J, placed_addend *terms, size_t count);

/* The divisor r = the sum of the terms. */
void terms_sum(const group_work *J, limb *r, const placed_addend *terms, size_t count);

/* Makes each of the elements but the first by adding the difference to the one before. They lie
 * `stride` limbs apart. False if the group makes no tables across the lanes, or if a formula fails.
 */
bool progression_across_lanes(const hecc_group *G, limb *elements, size_t count, size_t stride,
                              const limb *difference);

#endif
