/* Many independent additions of divisors, on the lanes of a group's affine suite. */
#ifndef HECC_LANES_ADDITIONS_H
#define HECC_LANES_ADDITIONS_H

#include "group/divisor.h"

/* A guess: with fewer, the lanes' inversion costs too much. */
#define FEWEST_ADDITIONS_IN_LANES 48

/* a[i] += *b[i]. No b[i] lies in a. */
void divisors_add_in_lanes(const group_work *J, limb *a, const limb *const *b, size_t count);

#endif
