/* Writing a scalar with few non-zero digits. */
#ifndef HECC_MULTIPLY_RECODE_H
#define HECC_MULTIPLY_RECODE_H

#include "base/work.h"

/* The term digit * 2^position, with an odd digit. */
typedef struct {
    int32_t digit;
    uint32_t position;
} scalar_term;

/* A scalar as a sum of terms, by rising position. The last digit is positive. */
typedef struct {
    const scalar_term *terms;
    size_t count;
    int largest_digit; /* in absolute value */
} recoded_scalar;

/* 1 above the highest position, or 0 if there is no term. */
INLINE size_t above_last_term(recoded_scalar k) {
    return k.count ? (size_t)k.terms[k.count - 1].position + 1 : 0;
}

/* The place of a digit's multiple in a table of a, -a, 3a, -3a, ... Written so, it compiles to
 * no branch on the sign. */
INLINE size_t entry_for(int digit) {
    return (size_t)((digit < 0 ? -digit : digit) - (digit > 0));
}

/* The 64 bits of k from `position` up. */
INLINE limb bits_from(const limb *k, size_t k_limbs, size_t position) {
    const size_t index = position / LIMB_BITS;
    const limb low = index < k_limbs ? k[index] : 0, high = index + 1 < k_limbs ? k[index + 1] : 0;
    return (limb)(((double_limb)high << LIMB_BITS | low) >> position % LIMB_BITS);
}

/* For scalars of so many bits in all, over so many Frobenius images of one table. */
int best_window(size_t bits, size_t images);

/* `recoding` is as for hecc_divisor_mul. The terms live in the work's scratch. */
recoded_scalar recode(work *W, const limb *k, size_t k_limbs, int recoding);

#endif
