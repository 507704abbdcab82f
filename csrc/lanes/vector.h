/* Eight 64-bit lanes: in AVX-512 registers, or in the plain C emulator.
 *
 * The compiler's own operators serve both. The few operations that it lacks stand here twice. Their
 * time and addresses depend on no lane, but for vector_below. */
#ifndef HECC_LANES_VECTOR_H
#define HECC_LANES_VECTOR_H

#include "base/limb.h"

#define LANES 8
#define RADIX 52
#define RADIX_MASK (((int64_t)1 << RADIX) - 1)

/* It may lie wherever a limb may, but is quickest at a multiple of its size. */
typedef int64_t vector __attribute__((vector_size(64), aligned(8)));
typedef uint64_t unsigned_vector __attribute__((vector_size(64), aligned(8)));
typedef uint8_t lane_bits; /* one for each lane */

INLINE vector vector_of(limb value) {
    return (vector){0} + (int64_t)value;
}

/* Only the real kernels must be fast. With checks, they would take minutes to compile this way. */
#if defined(BACKEND_IFMA) && !defined(HECC_CHECKED)
#define UNROLLED _Pragma("GCC unroll 32")
#define KERNEL_INLINE INLINE
#else
#define UNROLLED
#define KERNEL_INLINE static __attribute__((noinline, unused))
#endif

#ifdef BACKEND_IFMA
#include <immintrin.h>

/* The sum, plus the low or the high 52 bits of a b. Only the low 52 bits of a and b count. */
INLINE vector add_low(vector sum, vector a, vector b) {
    return (vector)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

INLINE vector add_high(vector sum, vector a, vector b) {
    return (vector)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

/* a in the chosen lanes, and b in the others. */
INLINE vector vector_select(lane_bits chosen, vector a, vector b) {
    return (vector)_mm512_mask_blend_epi64(chosen, (__m512i)b, (__m512i)a);
}

INLINE lane_bits vector_below(vector a, vector b) {
    return _mm512_cmplt_epi64_mask((__m512i)a, (__m512i)b);
}

/* Each chosen lane gets lane `order` of the sixteen in a and b. The others get zero. */
INLINE vector vector_permute(lane_bits chosen, vector order, vector a, vector b) {
    return (vector)_mm512_maskz_permutex2var_epi64(chosen, (__m512i)a, (__m512i)order, (__m512i)b);
}

/* Exchanges lanes 0 and 1, lanes 2 and 3, and so on. That is quicker than any other permutation. */
INLINE vector vector_neighbours(vector a) {
    return (vector)_mm512_shuffle_epi32((__m512i)a, _MM_PERM_BADC);
}

/* The same value. The compiler computes such values in the order of the source. */
INLINE vector in_order(vector a) {
    __asm__ volatile("" : "+v"(a));
    return a;
}

/* These touch no memory but that of the chosen lanes. */
INLINE vector vector_load(lane_bits chosen, const limb *a) {
    return (vector)_mm512_maskz_loadu_epi64(chosen, a);
}

INLINE void vector_store(lane_bits chosen, limb *r, vector a) {
    _mm512_mask_storeu_epi64(r, chosen, (__m512i)a);
}

#else

INLINE double_limb lane_product(int64_t a, int64_t b) {
    return (double_limb)(limb)(a & RADIX_MASK) * (limb)(b & RADIX_MASK);
}

KERNEL_INLINE vector add_low(vector sum, vector a, vector b) {
    for (int i = 0; i < LANES; i++)
        sum[i] += (int64_t)(lane_product(a[i], b[i]) & RADIX_MASK);
    return sum;
}

KERNEL_INLINE vector add_high(vector sum, vector a, vector b) {
    for (int i = 0; i < LANES; i++)
        sum[i] += (int64_t)(lane_product(a[i], b[i]) >> RADIX);
    return sum;
}

KERNEL_INLINE vector vector_select(lane_bits chosen, vector a, vector b) {
    for (int i = 0; i < LANES; i++)
        b[i] ^= (a[i] ^ b[i]) & (int64_t)opaque(-(limb)(chosen >> i & 1));
    return b;
}

KERNEL_INLINE lane_bits vector_below(vector a, vector b) {
    lane_bits below = 0;
    for (int i = 0; i < LANES; i++)
        below |= (a[i] < b[i]) << i;
    return below;
}

KERNEL_INLINE vector vector_permute(lane_bits chosen, vector order, vector a, vector b) {
    vector r = {0};
    for (int j = 0; j < 2 * LANES; j++) {
        const vector is_j = ((order ^ j) - 1) >> (LIMB_BITS - 1);
        r |= is_j & (j < LANES ? a[j] : b[j - LANES]);
    }
    return vector_select(chosen, r, (vector){0});
}

KERNEL_INLINE vector vector_neighbours(vector a) {
    return (vector){a[1], a[0], a[3], a[2], a[5], a[4], a[7], a[6]};
}

#define in_order(a) (a)

KERNEL_INLINE vector vector_load(lane_bits chosen, const limb *a) {
    vector r = {0};
    for (int i = 0; i < LANES; i++)
        if (chosen >> i & 1)
            r[i] = (int64_t)a[i];
    return r;
}

KERNEL_INLINE void vector_store(lane_bits chosen, limb *r, vector a) {
    for (int i = 0; i < LANES; i++)
        if (chosen >> i & 1)
            r[i] = (limb)a[i];
}

#endif

#define ALL_LANES ((lane_bits)0xff)
#define LANE_NUMBERS ((vector){0, 1, 2, 3, 4, 5, 6, 7})
#define FOR(i, count) \
    UNROLLED          \
    for (size_t i = 0; i != (count); i++)

#endif
