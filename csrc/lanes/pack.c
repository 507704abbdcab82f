#include "lanes/pack.h"

#define EXCESS_BITS 4 /* a product is below 2^4 p */

static void put_in_lane(const hecc_packed *P, pack *r, size_t lane, const limb *a, size_t n) {
    for (size_t j = 0, bit = 0; j < P->limbs && bit < n * LIMB_BITS; j++, bit += P->radix) {
        const size_t i = bit / LIMB_BITS;
        const double_limb pair = (double_limb)(i + 1 < n ? a[i + 1] : 0) << LIMB_BITS | a[i];
        r->limbs[j][lane] = (limb)(pair >> bit % LIMB_BITS) & (((limb)1 << P->radix) - 1);
    }
}

void pack_import(const hecc_packed *P, const hecc_field *F, pack *r, const limb *lower,
                 const limb *upper, size_t count) {
    limbs_zero(r->limbs[0], P->limbs * PACK_VALUES);
    for (size_t i = 0; i < count; i++) {
        put_in_lane(P, r, i, lower + i * F->limbs, F->limbs);
        if (upper)
            put_in_lane(P, r, PACK_VALUES / 2 + i, upper + i * F->limbs, F->limbs);
    }
    if (P->programs[HECC_PACKED_IMPORT].count)
        pack_run(P, HECC_PACKED_IMPORT, r, NULL, NULL, 1);
}

/* a -= p 2^shift, unless that would be negative. a has one limb more than p. */
static void subtract_if_it_fits(const hecc_field *F, limb *a, int shift) {
    limb less[HECC_LANE_LIMBS + 1], borrow = 0, below = 0;
    for (size_t j = 0; j <= F->limbs; j++) {
        const limb p = j < F->limbs ? F->p[j] : 0;
        const limb multiple = p << shift | below >> 1 >> (LIMB_BITS - 1 - shift);
        const double_limb difference = (double_limb)a[j] - multiple - borrow;
        less[j] = (limb)difference;
        borrow = (limb)(difference >> LIMB_BITS) & 1;
        below = p;
    }
    limbs_select(a, opaque(-borrow), a, less, F->limbs + 1);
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
        sum += (double_limb)a->limbs[j][lane] << shift;
    }
    value[filled] = (limb)sum;
    value[filled + 1] = (limb)(sum >> LIMB_BITS);
    for (int excess = EXCESS_BITS; excess-- > 0;)
        subtract_if_it_fits(F, value, excess);
    limbs_copy(r, value, F->limbs);
}

void pack_export(const hecc_packed *P, const hecc_field *F, limb *lower, limb *upper, pack *a,
                 size_t count) {
    if (P->programs[HECC_PACKED_EXPORT].count)
        pack_run(P, HECC_PACKED_EXPORT, a, NULL, NULL, 1);
    for (size_t i = 0; i < count; i++) {
        take_from_lane(P, F, lower + i * F->limbs, a, i);
        if (upper)
            take_from_lane(P, F, upper + i * F->limbs, a, PACK_VALUES / 2 + i);
    }
}
