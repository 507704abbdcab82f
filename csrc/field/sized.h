/* For templates that are compiled once for each size, given as LIMBS, and once with 0 for any size.
 */
#ifndef HECC_FIELD_SIZED_H
#define HECC_FIELD_SIZED_H

#include "field/field.h"

#if LIMBS
#define SIZE(F) ((void)(F), (size_t)LIMBS)
#define ROOM LIMBS
#define UNROLLED _Pragma("GCC unroll 18")
#else
#define SIZE(F) ((F)->limbs)
#define ROOM FIELD_MAX_LIMBS
#define UNROLLED
#endif

INLINE void fixed_copy(limb *r, const limb *a, size_t n) {
#if LIMBS && LIMBS <= 4
    /* Spelt out: a compiler unrolls loops only after inlining, once for each of thousands of
     * copies. */
#define COPY(i) (void)(i < n && (r[i] = a[i], true))
    COPY(0), COPY(1), COPY(2), COPY(3), COPY(4), COPY(5), COPY(6), COPY(7);
#undef COPY
#else
    UNROLLED
    for (size_t i = 0; i < n; i++)
        r[i] = a[i];
#endif
}

#endif
