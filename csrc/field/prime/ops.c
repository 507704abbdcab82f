/* The table of operations for prime fields of one size on one back end.
 * Compiled once for each pair, with TABLE as the name to export. */
#include "field/prime/divsteps.h"
#include "field/prime/inverse.h"
#include "field/prime/prime.h"
#include "field/values/formula.h"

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
    product(r, a, b, SIZE(F), HECC_FASTEST_PRODUCT);
}

static void wide_sqr(limb *r, const limb *a, const hecc_field *F) {
    product_square(r, a, SIZE(F));
}

static void reduce(limb *r, const limb *a, const hecc_field *F) {
    mont_reduce(r, a, F);
}

#if LIMBS == 1
#define ANY_REDUCE reduce
#else
#define ANY_REDUCE F->ops.reduce

static void reduce_special(limb *r, const limb *a, const hecc_field *F) {
    special_reduce(r, a, F);
}

static void mul_special(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    limb w[2 * ROOM];
    product(w, a, b, SIZE(F), HECC_FASTEST_PRODUCT);
    special_reduce(r, w, F);
}

static void mul_small(limb *r, const limb *a, const limb *c, const hecc_field *F) {
    if (F->fold.c)
        special_mul_small(r, a, c, F);
    else
        mont_mul_small(r, a, c, F);
}

static void sqr_special(limb *r, const limb *a, const hecc_field *F) {
    limb w[2 * ROOM];
    product_square(w, a, SIZE(F));
    special_reduce(r, w, F);
}
#endif

#define MANY(name, routine)                                                                      \
    static void name(limb *r, const limb *a, const limb *b, size_t count, const hecc_field *F) { \
        for (size_t i = 0; i < count * SIZE(F); i += SIZE(F))                                    \
            routine(r + i, a + i, b + i, F);                                                     \
    }

MANY(add_many, add)
MANY(sub_many, sub)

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
            ANY_REDUCE(value, sum, F);
        } else {
            limbs_zero(value, n);
        }
        if (minuend)
            sub(value, minuend + place, value, F);
        fixed_copy(r + place, value, n);
    }
}

#define UNROLLS (LIMBS == 1 || LIMBS == 2)

#if UNROLLS
INLINE void sum_of_one_sign(limb *sum, const limb *values, const uint32_t *operands, size_t count,
                            bool is_roomy, const hecc_field *F) {
    limb term[2 * LIMBS];
    product(sum, values + operands[0], values + operands[1], LIMBS, HECC_FASTEST_PRODUCT);
    _Pragma("GCC unroll 3") for (size_t i = 1; i < count; i++) {
        product(term, values + operands[2 * i], values + operands[2 * i + 1], LIMBS,
                HECC_FASTEST_PRODUCT);
#ifdef BACKEND_X86_64
        if (is_roomy) {
            plain_wide_add(sum, term, LIMBS);
            continue;
        }
#endif
        (void)is_roomy;
        mod_wide_add(sum, sum, term, F->p, LIMBS);
    }
}

INLINE void sum_of_products(limb *r, const limb *values, const uint32_t *operands, size_t plus,
                            size_t minus, bool is_roomy, const hecc_field *F) {
    limb sum[2 * LIMBS], other[2 * LIMBS], value[LIMBS];
    sum_of_one_sign(sum, values, operands, plus, is_roomy, F);
    if (minus) {
        sum_of_one_sign(other, values, operands + 2 * plus, minus, is_roomy, F);
        mod_wide_sub(sum, sum, other, F->p, LIMBS);
    }
#if LIMBS == 2
    if (F->fold.c)
        special_reduce(value, sum, F);
    else
#endif
        mont_reduce(value, sum, F);
    fixed_copy(r, value, LIMBS);
}

#include "field/interpreter.inc"
#define INTERPRET interpret
#else /* on more limbs, the calls are a small part of the time */
#define INTERPRET field_interpret_by_table
#endif

#define PRODUCT(name, method)                                                             \
    static void wide_##name(limb *r, const limb *a, const limb *b, const hecc_field *F) { \
        product(r, a, b, SIZE(F), method);                                                \
    }                                                                                     \
    static void name(limb *r, const limb *a, const limb *b, const hecc_field *F) {        \
        limb w[2 * ROOM];                                                                 \
        wide_##name(w, a, b, F);                                                          \
        ANY_REDUCE(r, w, F);                                                              \
    }

PRODUCT(mul_by_rows, HECC_OPERAND_SCANNING)
PRODUCT(mul_by_columns, HECC_COMBA)
PRODUCT(mul_by_karatsuba, HECC_KARATSUBA)

const prime_routines TABLE = {
    .ops = {.add = add,
            .sub = sub,
            .mul = mul,
            .neg = neg,
            .half = half,
            .sqr = sqr,
            .inv = mont_inv,
            .inv_fixed_time = mont_inv_fixed_time,
#if LIMBS != 1
            .mul_small = mul_small,
#endif
            .wide_mul = wide_mul,
            .wide_add = wide_add,
            .wide_sub = wide_sub,
            .wide_sqr = wide_sqr,
            .reduce = reduce,
            .convolve = convolve,
            .interpret = INTERPRET,
            .add_many = add_many,
            .sub_many = sub_many},
    .products = {[HECC_FASTEST_PRODUCT] = {mul, wide_mul},
                 [HECC_OPERAND_SCANNING] = {mul_by_rows, wide_mul_by_rows},
                 [HECC_COMBA] = {mul_by_columns, wide_mul_by_columns},
                 [HECC_KARATSUBA] = {mul_by_karatsuba, wide_mul_by_karatsuba}},
    /* The binary gcd wins at every size in the table that `hecc reproduce avanzi` measures. */
    .inversions = {[HECC_FASTEST_INVERSION] = mont_inv,
                   [HECC_BINARY_GCD] = mont_inv,
                   [HECC_KALISKI] = mont_inv_kaliski},
#if LIMBS != 1
    .special = {mul_special, sqr_special, reduce_special},
#endif
};
