/* The hash by which searches know an element. It is written once for limbs and for vectors of them,
 * so that a walk takes the same path on every machine. */
#ifndef HECC_LANES_HASH_H
#define HECC_LANES_HASH_H

#define HASH_FACTOR 0x9e3779b97f4a7c15u /* 2^64 / golden ratio */

/* The hash starts as a seed, takes in each word, and then takes in zero. */
#define HASH_TAKE(hash, word) ((hash) = ((hash) + (word)) * HASH_FACTOR, (hash) ^= (hash) >> 32)

#endif
