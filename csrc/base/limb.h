/* Machine words, and what every file needs to work on arrays of them. */
#ifndef HECC_BASE_LIMB_H
#define HECC_BASE_LIMB_H

#include "hecc.h"

#ifdef _WIN32
#error "hecc does not run on Windows. Use the Windows Subsystem for Linux (WSL)."
#endif
#if !defined(__SIZEOF_INT128__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hecc needs a little-endian 64-bit machine and a compiler with __int128 (gcc or clang)"
#endif

/* Comments write B for 2^64. */
typedef hecc_limb limb;
typedef unsigned __int128 double_limb;
#define LIMB_BITS 64

#define INLINE static inline __attribute__((always_inline, unused))

/* Contracts are enforced in a build with HECC_CHECKED, whatever NDEBUG says. */
#ifdef HECC_CHECKED
#undef NDEBUG
#include <assert.h>
#define REQUIRE(condition) assert(condition)
#else
#define REQUIRE(condition) ((void)0)
#endif

INLINE size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

INLINE size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Hides a mask from the compiler, which might otherwise turn its uses into a branch. */
INLINE limb opaque(limb mask) {
    __asm__("" : "+r"(mask));
    return mask;
}

INLINE double_limb pair_load(const limb *a) {
    return (double_limb)a[1] << LIMB_BITS | a[0];
}

INLINE void pair_store(limb *r, double_limb a) {
    r[0] = (limb)a;
    r[1] = (limb)(a >> LIMB_BITS);
}

INLINE void limbs_copy(limb *r, const limb *a, size_t n) {
    for (size_t i = 0; i < n; i++)
        r[i] = a[i];
}

INLINE void limbs_zero(limb *r, size_t n) {
    for (size_t i = 0; i < n; i++)
        r[i] = 0;
}

/* r = a where the mask is all ones, and b where it is zero. */
INLINE void limbs_select(limb *r, limb mask, const limb *a, const limb *b, size_t n) {
    for (size_t i = 0; i < n; i++)
        r[i] = b[i] ^ ((a[i] ^ b[i]) & mask);
}

INLINE bool limbs_are_zero(const limb *a, size_t n) {
    limb any = 0;
    for (size_t i = 0; i < n; i++)
        any |= a[i];
    return any == 0;
}

INLINE bool limbs_equal(const limb *a, const limb *b, size_t n) {
    for (size_t i = 0; i < n; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

INLINE bool limbs_less(const limb *a, const limb *b, size_t n) {
    while (n--)
        if (a[n] != b[n])
            return a[n] < b[n];
    return false;
}

/* r += a b modulo B^n. For sizes that vary, off the hot paths. */
INLINE void limbs_add_product(limb *r, size_t n, const limb *a, size_t a_limbs, const limb *b,
                              size_t b_limbs) {
    for (size_t i = 0; i < smaller(a_limbs, n); i++) {
        double_limb sum = 0;
        for (size_t j = 0; i + j < n; j++, sum >>= LIMB_BITS) {
            sum += (double_limb)a[i] * (j < b_limbs ? b[j] : 0) + r[i + j];
            r[i + j] = (limb)sum;
        }
    }
}

INLINE size_t limbs_bit_length(const limb *a, size_t n) {
    while (n && !a[n - 1])
        n--;
    return n ? n * LIMB_BITS - (size_t)__builtin_clzll(a[n - 1]) : 0;
}

INLINE bool limbs_bit(const limb *a, size_t index) {
    return a[index / LIMB_BITS] >> index % LIMB_BITS & 1;
}

#endif
