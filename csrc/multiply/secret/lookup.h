/* Reading a table by a secret index. */
#ifndef HECC_SECRET_LOOKUP_H
#define HECC_SECRET_LOOKUP_H

#include "base/limb.h"

#define LEAST_ENTRY_LIMBS 4

typedef int32_t four_limbs __attribute__((vector_size(32), aligned(8), may_alias));

/* r = entry `index` of `count`, having read them all. It takes eight limbs of each at a time. */
INLINE void read_whole_table(limb *r, const limb *table, size_t count, size_t limbs, limb index) {
    const size_t last = limbs - LEAST_ENTRY_LIMBS;
    for (size_t j = 0; j < limbs; j += 2 * LEAST_ENTRY_LIMBS) {
        const size_t first = smaller(j, last), second = smaller(j + LEAST_ENTRY_LIMBS, last);
        four_limbs a = {0}, b = {0}, ahead = a + (int32_t)opaque(index);
        _Pragma("GCC unroll 4") for (const limb *t = table; t < table + count * limbs; t += limbs) {
            const four_limbs mask = (~ahead & (ahead - 1)) >> 31; /* all ones if it is zero */
            a |= mask & *(const four_limbs *)(t + first);
            b |= mask & *(const four_limbs *)(t + second);
            ahead -= 1;
        }
        *(four_limbs *)(r + first) = a;
        *(four_limbs *)(r + second) = b;
    }
}

#endif
