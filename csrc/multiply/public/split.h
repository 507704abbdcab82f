/* Splitting a scalar over an endomorphism: the Frobenius map (Kobayashi, Morita, Kobayashi and
 * Hoshino 1999; Avanzi 2004), or another (Gallant, Lambert and Vanstone 2001). In a group with no
 * splitting, a scalar is its own single part. */
#ifndef HECC_MULTIPLY_SPLIT_H
#define HECC_MULTIPLY_SPLIT_H

#include "multiply/public/digits.h"

INLINE size_t parts_in(const hecc_group *G) {
    return G->splitting ? G->splitting->parts : 1;
}

/* The parts in two's complement. `quotient` is room for the splitting's fraction_limbs and
 * part_limbs together. Time and addresses do not depend on k. */
void split_scalar(limb *parts, limb *quotient, const hecc_splitting *S, const limb *k,
                  size_t k_limbs);

/* For each part, the odd multiples of the image of the divisor a that it multiplies. */
void split_tables(const group_work *J, const limb **tables, const limb *a, int largest_digit);

/* Gives one stream the digits of each part, but no table. Returns the largest digit. */
int split_digits(const group_work *J, digit_stream *streams, const limb *k, size_t k_limbs,
                 int window);

/* Each term as one term for each part, in rows of `length`: the first parts of a row, then its
 * second parts, and so on. A short last row is filled up with zero multiples. The group has no
 * maps. */
multiples split_terms(const group_work *J, multiples m, size_t length);

/* Fills one stream for each part, so that they add up to k a. */
void split_streams(const group_work *J, digit_stream *streams, const limb *a, const limb *k,
                   size_t k_limbs, int window);

/* r = |a| for a in two's complement, in fixed time. The mask says whether a is negative. */
limb take_magnitude(limb *r, const limb *a, size_t n);

#endif
