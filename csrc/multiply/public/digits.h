/* Sums of multiples from left to right, with the doublings shared (Straus 1964). */
#ifndef HECC_MULTIPLY_DIGITS_H
#define HECC_MULTIPLY_DIGITS_H

#include "multiply/public/recode.h"
#include "multiply/public/scalar.h"

/* One scalar, and the addends a, -a, 3a, -3a, ... that its digits call for. */
typedef struct {
    recoded_scalar scalar;
    const limb *table;
    bool negated;
} digit_stream;

INLINE digit_stream *streams_take(const group_work *J, size_t count) {
    return (digit_stream *)work_take(J->W, count * sizeof(digit_stream) / sizeof(limb));
}

INLINE size_t table_entries(int largest_digit) {
    return (size_t)largest_digit + 1;
}

const limb *odd_multiples(const group_work *J, const limb *a, int largest_digit);
/* The same from an element, in a group whose addends are elements. It takes no inversion. */
const limb *odd_multiples_of_element(const group_work *J, const limb *a, int largest_digit);

/* The divisor r = the sum of each stream's multiple. */
void sum_streams(const group_work *J, limb *r, const digit_stream *streams, size_t count);

#endif
