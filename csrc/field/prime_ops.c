/* The table of operations for prime fields of one size on one back end.
 * Compiled once for each pair, with TABLE as the name to export. */
#include "field/inverse.h"
#include "field/montgomery.h"

/* Results go through a local, so that the compiler sees no aliasing and keeps them in registers. */
#define BINARY(name, routine, halves)                                              \
    static void name(limb *r, const limb *a, const limb *b, const hecc_field *F) { \
        limb t[halves * ROOM];                                                     \
        routine(t, a, b, F->p, SIZE(F));                                           \
        fixed_copy(r, t, halves * SIZE(F));                                        \
    }

BINARY(add, mod_add, 1)
BINARY(sub, mod_sub, 1)
BINARY(wide_add, mod_wide_add, 2)
BINARY(wide_sub, mod_wide_sub, 2)

static void neg(limb *r, const limb *a, const hecc_field *F) {
    mont_neg(r, a, F);
}

static void half(limb *r, const limb *a, const hecc_field *F) {
    mont_half(r, a, F);
}

static void mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    mont_mul(r, a, b, F);
}

static void sqr(limb *r, const limb *a, const hecc_field *F) {
    mont_sqr(r, a, F);
}

static void wide_mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    product_by_rows(r, a, b, SIZE(F));
}

static void wide_sqr(limb *r, const limb *a, const hecc_field *F) {
    product_square(r, a, SIZE(F));
}

static void reduce(limb *r, const limb *a, const hecc_field *F) {
    mont_reduce(r, a, F);
}

/* One reduction for each coefficient. */
static void convolve(limb *r, const limb *minuend, const product_slice *slice,
                     const hecc_field *F) {
    const size_t n = SIZE(F);
    const product_slice s = *slice;
    for (size_t k = s.from; k < s.to; k++) {
        limb sum[2 * ROOM], term[2 * ROOM], value[ROOM];
        size_t i = slice_first(&s, k);
        const size_t end = slice_end(&s, k), place = (k - s.from) * n;
        if (i < end) {
            wide_mul(sum, s.a + i * n, s.b + (k - i) * n, F);
            while (++i < end) {
                wide_mul(term, s.a + i * n, s.b + (k - i) * n, F);
                wide_add(sum, sum, term, F);
            }
            reduce(value, sum, F);
        } else {
            limbs_zero(value, n);
        }
        if (minuend)
            sub(value, minuend + place, value, F);
        fixed_copy(r + place, value, n);
    }
}

const field_ops TABLE = {
    .add = add,
    .sub = sub,
    .mul = mul,
    .neg = neg,
    .half = half,
    .sqr = sqr,
    .inv = mont_inv,
    .wide_mul = wide_mul,
    .wide_add = wide_add,
    .wide_sub = wide_sub,
    .wide_sqr = wide_sqr,
    .reduce = reduce,
    .convolve = convolve,
};
