/* A crowd: divisors that each add one of a few jumps, round after round. It runs in vector lanes if
 * the group's affine suite has them, and takes the same steps either way. */
#ifndef HECC_SEARCH_CROWD_H
#define HECC_SEARCH_CROWD_H

#include "group/batch.h"
#include "lanes/herd.h"

typedef struct {
    const group_work *J;
    size_t count, kinds;
    limb *divisors;    /* in lanes, these are out of date until they are asked for */
    const limb *jumps; /* a member takes the one with the number hash % kinds */
    limb *hashes;      /* of each member's u alone, so that a divisor and its negative agree */
    const limb **addends;

    lane_work X; /* the rest is for the lanes, and X.L is NULL without them */
    size_t frames;
    herd now, next, chosen;
    limb *jump_rows;
    lane_mask *astray; /* the members that no lane can hold. Their frames are up to date. */
    lane_mask *failed;
} crowd;

/* `kinds` is a power of 2. The crowd keeps the arrays. */
crowd crowd_begin(const group_work *J, limb *divisors, size_t count, const limb *jumps,
                  size_t kinds);
/* Sets the hashes of the members from `first` on, and tells where it ended. A caller can so use one
 * part while that is in the cache. */
size_t crowd_hash(crowd *C, size_t first);
/* Needs all the hashes, unless there is only one jump. */
void crowd_step(crowd *C);
/* The divisor of a member. */
const limb *crowd_member(crowd *C, size_t i);
/* Brings all the divisors up to date. */
void crowd_end(crowd *C);

#endif
