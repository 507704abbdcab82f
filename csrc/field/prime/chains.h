/* Sums and differences of limbs, in plain C. */
#ifndef HECC_FIELD_CHAINS_H
#define HECC_FIELD_CHAINS_H

#include "field/sized.h"

/* r = a + (b & mask) + carry; returns the carry. */
INLINE limb chain_add(limb *r, const limb *a, const limb *b, limb mask, limb carry, size_t n) {
    UNROLLED
    for (size_t i = 0; i < n; i++) {
        limb sum;
        const limb overflow = __builtin_add_overflow(a[i], b[i] & mask, &sum);
        carry = overflow | __builtin_add_overflow(sum, carry, &r[i]);
    }
    return carry;
}

/* r = a - b - borrow; returns the borrow. gcc would turn that from a known zero into a branch. */
INLINE limb chain_sub(limb *r, const limb *a, const limb *b, limb borrow, size_t n) {
    UNROLLED
    for (size_t i = 0; i < n; i++) {
        limb difference;
        const limb overflow = __builtin_sub_overflow(opaque(a[i]), b[i], &difference);
        borrow = overflow | __builtin_sub_overflow(difference, borrow, &r[i]);
    }
    return borrow;
}

#endif
