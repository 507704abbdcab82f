/* Walkers are divisors that each add one of a few jumps, round after round. They run in vector
 * lanes if the group's affine suite has them, and take the same steps either way. */
#ifndef HECC_SEARCH_WALKERS_H
#define HECC_SEARCH_WALKERS_H

#include "group/batch.h"
#include "lanes/batch.h"

typedef struct {
    const group_work *J;
    size_t count, kinds;
    limb *divisors;    /* in lanes, these are out of date until they are asked for */
    const limb *jumps; /* a member takes the one with the number hash % kinds */
    limb *hashes;      /* of each member's u alone, so that a divisor and its negative agree */
    const limb **addends;
    limb *spare; /* a divisor */

    lane_work X; /* the rest is for the lanes, and X.L is NULL without them */
    size_t frames;
    lane_batch now, next, chosen;
    limb *jump_rows;
    lane_mask *astray; /* the members that no lane can hold. Their frames are up to date. */
    lane_mask *failed;
} walker_set;

/* `kinds` is a power of 2. The walkers keep the arrays. */
walker_set walkers_begin(const group_work *J, limb *divisors, size_t count, const limb *jumps,
                         size_t kinds);
/* Sets the hashes of the members from `first` on, and tells where it ended. A caller can so use one
 * part while that is in the cache. */
size_t walkers_hash(walker_set *C, size_t first);
/* Needs all the hashes, unless there is only one jump. */
void walkers_step(walker_set *C);
/* The divisor of a member. */
const limb *walker_divisor(walker_set *C, size_t i);
/* Brings all the divisors up to date. */
void walkers_end(walker_set *C);

#endif
