#include "lanes/pack.h"

#include <string.h>

typedef limb unaligned_limb __attribute__((aligned(1), may_alias));

/* Each limb of the pack is one load from the bytes of a value, which are little-endian. */
INLINE void put_in_lanes(const hecc_packed *P, pack *r, size_t first, const limb *a, size_t n,
                         size_t count) {
    const size_t radix = P->radix, limbs = P->limbs;
    for (size_t j = 0, bit = 0; j < limbs && bit < n * LIMB_BITS; j++, bit += radix) {
        const size_t byte = smaller(bit / 8, (n - 1) * sizeof(limb));
        const limb mask = ((limb)1 << radix) - 1;
        _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
            const limb word = *(const unaligned_limb *)((const char *)(a + i * n) + byte);
            r->limbs[j][first + i] = word >> (bit - 8 * byte) & mask;
        }
    }
}

void pack_import(const hecc_packed *P, const hecc_field *F, pack *r, const limb *lower,
                 const limb *upper, size_t count) {
    memset(r, 0, P->limbs * sizeof *r->limbs);
    if (count == 4) /* the usual one, unrolled */
        put_in_lanes(P, r, 0, lower, F->limbs, 4);
    else
        put_in_lanes(P, r, 0, lower, F->limbs, count);
    if (upper)
        put_in_lanes(P, r, PACK_VALUES / 2, upper, F->limbs, count);
    if (P->programs[HECC_PACKED_IMPORT].count)
        pack_run(P, HECC_PACKED_IMPORT, r, NULL, NULL, 1);
}

/* a -= p 2^shift, unless that would be negative. a has one limb more than the n of p. */
INLINE void subtract_if_it_fits(const limb *p, size_t n, limb *a, int shift) {
    limb less[HECC_LANE_LIMBS + 1], borrow = 0, below = 0;
    _Pragma("GCC unroll 5") for (size_t j = 0; j <= n; j++) {
        const limb word = j < n ? p[j] : 0;
        const limb multiple = word << shift | below >> 1 >> (LIMB_BITS - 1 - shift);
        const double_limb difference = (double_limb)a[j] - multiple - borrow;
        less[j] = (limb)difference;
        borrow = (limb)(difference >> LIMB_BITS) & 1;
        below = word;
    }
    limbs_select(a, opaque(-borrow), a, less, n + 1);
}

/* With a wrap, p is 2^m - c. This replaces each 2^m in a by c, which leaves less than 2p. */
static void fold_excess(const limb *p, size_t n, unsigned spare_bits, limb *a) {
    const limb excess = a[n] << spare_bits | a[n - 1] >> 1 >> (LIMB_BITS - 1 - spare_bits);
    double_limb sum = excess * -p[0];
    a[n] = 0;
    a[n - 1] &= ~(limb)0 >> spare_bits;
    for (size_t j = 0; j <= n; j++, sum >>= LIMB_BITS)
        a[j] = (limb)(sum += a[j]);
}

static void take_from_lane(const hecc_packed *P, const hecc_field *F, limb *r, const pack *a,
                           size_t lane) {
    limb value[HECC_LANE_LIMBS + 1] = {0};
    double_limb sum = 0;
    size_t filled = 0, shift = 0;
    for (size_t j = 0; j < P->limbs; j++, shift += P->radix) {
        if (shift >= LIMB_BITS) {
            value[filled++] = (limb)sum;
            sum >>= LIMB_BITS, shift -= LIMB_BITS;
        }
        sum += (double_limb)a->limbs[j][lane] * ((limb)1 << shift);
    }
    value[filled] = (limb)sum;
    value[filled + 1] = (limb)(sum >> LIMB_BITS);
    if (P->wrap)
        fold_excess(F->p, F->limbs, F->top_zeros, value);
    for (int excess = P->wrap ? 1 : P->excess_bits; excess-- > 0;)
        subtract_if_it_fits(F->p, F->limbs, value, excess);
    limbs_copy(r, value, F->limbs);
}

void pack_export(const hecc_packed *P, const hecc_field *F, limb *lower, limb *upper, pack *a,
                 size_t count) {
    pack_run(P, HECC_PACKED_EXPORT, a, NULL, NULL, 1);
    for (size_t i = 0; i < count; i++) {
        take_from_lane(P, F, lower + i * F->limbs, a, i);
        if (upper)
            take_from_lane(P, F, upper + i * F->limbs, a, PACK_VALUES / 2 + i);
    }
}
