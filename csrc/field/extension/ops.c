/* The table of operations for GF(p^n), after Lim and Hwang (2000): each coefficient of a product is
 * accumulated whole and reduced once.
 *
 * Compiled for each kind of coefficient (see coefficients.h) with TABLE as the name to export. With
 * a DEGREE it is unrolled for t^DEGREE = w and a small w; with 0 it takes any modulus. */
#include "field/extension/coefficients.h"

#if DEGREE
#define DEGREE_OF(F) ((size_t)DEGREE)
#define EACH _Pragma("GCC unroll 16")
#else
#define DEGREE_OF(F) ((F)->extension.degree)
#define EACH
#endif

#define AT(a, i) ((a) + (i) * WIDTH)
#define WIDE_AT(a, i) ((a) + 2 * (i) * WIDTH)

#define COEFFICIENTWISE(statement)                                   \
    __attribute__((unused)) const hecc_field *K = F->extension.base; \
    EACH for (size_t i = 0; i < DEGREE_OF(F); i++) statement

/* clang-format off */
static void add(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    COEFFICIENTWISE(co_add(AT(r, i), AT(a, i), AT(b, i)));
}
static void sub(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    COEFFICIENTWISE(co_sub(AT(r, i), AT(a, i), AT(b, i)));
}
static void neg(limb *r, const limb *a, const hecc_field *F) {
    COEFFICIENTWISE(co_neg(AT(r, i), AT(a, i)));
}
static void half(limb *r, const limb *a, const hecc_field *F) {
    COEFFICIENTWISE(co_half(AT(r, i), AT(a, i)));
}
static void wide_add(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    COEFFICIENTWISE(co_wide_add(WIDE_AT(r, i), WIDE_AT(a, i), WIDE_AT(b, i)));
}
static void wide_sub(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    COEFFICIENTWISE(co_wide_sub(WIDE_AT(r, i), WIDE_AT(a, i), WIDE_AT(b, i)));
}
static void reduce(limb *r, const limb *a, const hecc_field *F) {
    COEFFICIENTWISE(co_reduce(AT(r, i), WIDE_AT(a, i)));
}
/* clang-format on */

typedef enum { SCHOOLBOOK, SQUARE, KARATSUBA } product_method;

typedef struct {
    product_method method;
    const limb *a, *b;
    const limb *diagonal; /* for Karatsuba, the wide a_i b_i */
} factors;

/* a_i b_j + a_j b_i; for a square, half of that. */
INLINE void cross_term(limb *term, factors x, size_t i, size_t j, const hecc_field *K) {
    if (x.method == KARATSUBA) {
        limb a[MAX_WIDTH], b[MAX_WIDTH];
        factor_add(a, AT(x.a, i), AT(x.a, j));
        factor_add(b, AT(x.b, i), AT(x.b, j));
        sum_start(term, a, b);
        sum_sub(term, WIDE_AT(x.diagonal, i));
        sum_sub(term, WIDE_AT(x.diagonal, j));
    } else {
        sum_start(term, AT(x.a, i), AT(x.b, j));
        if (x.method == SCHOOLBOOK)
            sum_add_product(term, AT(x.a, j), AT(x.b, i), K);
    }
}

/* a_i b_i. */
INLINE void middle_term(limb *term, factors x, size_t i, const hecc_field *K) {
    (void)K; /* an inlined product does not read the field */
    if (x.method == KARATSUBA)
        co_copy(term, WIDE_AT(x.diagonal, i), 2 * WIDTH);
    else if (x.method == SQUARE)
        sum_start_square(term, AT(x.a, i));
    else
        sum_start(term, AT(x.a, i), AT(x.b, i));
}

/* Coefficient k <= 2n - 2 of the product of two polynomials of n terms. */
INLINE void coefficient(limb *sum, factors x, size_t k, size_t n, const hecc_field *K) {
    const size_t first = k < n ? 0 : k - n + 1;
    if (2 * first >= k) {
        middle_term(sum, x, first, K);
        return;
    }
    limb term[2 * MAX_WIDTH];
    cross_term(sum, x, first, k - first, K);
    EACH for (size_t i = first + 1; i < (k + 1) / 2; i++) {
        cross_term(term, x, i, k - i, K);
        sum_add(sum, term);
    }
    if (x.method == SQUARE)
        sum_add(sum, sum);
    if (k % 2 == 0) {
        middle_term(term, x, k / 2, K);
        sum_add(sum, term);
    }
}

INLINE void modulo_small_binomial(limb *r, factors x, const hecc_field *F) {
    const hecc_field *K = F->extension.base;
    const size_t n = DEGREE_OF(F);
    EACH for (size_t k = 0; k < n; k++) {
        limb sum[2 * MAX_WIDTH], upper[2 * MAX_WIDTH];
        coefficient(sum, x, k, n, K);
        if (k + 1 < n) {
            coefficient(upper, x, k + n, n, K);
            sum_wrap(sum, upper, &F->extension);
        }
        co_copy(WIDE_AT(r, k), sum, 2 * WIDTH);
    }
}

/* From the top down: a coefficient from degree n up is reduced, and passed on by t^n = tail. */
INLINE void modulo_any(limb *r, factors x, const hecc_field *F) {
    const extension_constants *E = &F->extension;
    const hecc_field *K = E->base;
    const size_t n = E->degree;
    limb upper[F->limbs];
    for (size_t k = 2 * n - 1; k-- > 0;) {
        limb sum[2 * MAX_WIDTH];
        coefficient(sum, x, k, n, K);
        for (size_t j = k < n - 1 ? 0 : k - n + 2; j < smaller(E->tail_length, k + 1); j++)
            sum_add_product(sum, AT(E->tail, j), AT(upper, k - j), K);
        if (k < n)
            co_copy(WIDE_AT(r, k), sum, 2 * WIDTH);
        else
            co_reduce(AT(upper, k - n), sum);
    }
}

INLINE void wide_product(limb *r, factors x, const hecc_field *F) {
    if (DEGREE || F->extension.w)
        modulo_small_binomial(r, x, F);
    else
        modulo_any(r, x, F);
}

static void wide_mul(limb *restrict r, const limb *a, const limb *b, const hecc_field *F) {
    wide_product(r, (factors){SCHOOLBOOK, a, b, NULL}, F);
}

static void wide_sqr(limb *restrict r, const limb *a, const hecc_field *F) {
#if DEGREE == 2 && !defined(ROOMY)
    if (F->extension.w == -1) { /* (a0 + a1)(a0 - a1) + 2 a0 a1 t */
        const hecc_field *K = F->extension.base;
        limb sum[LIMBS], difference[LIMBS];
        co_add(sum, a, AT(a, 1));
        co_sub(difference, a, AT(a, 1));
        co_wide_mul(r, sum, difference);
        co_add(sum, a, a);
        co_wide_mul(WIDE_AT(r, 1), sum, AT(a, 1));
        return;
    }
#endif
    wide_product(r, (factors){SQUARE, a, a, NULL}, F);
}

#if DEGREE
#define WIDE_LIMBS(F) (2 * DEGREE * LIMBS)
#else
#define WIDE_LIMBS(F) (2 * (F)->limbs)
#endif

/* n (n + 1)/2 products in place of n^2. */
static void wide_karatsuba(limb *restrict r, const limb *a, const limb *b, const hecc_field *F) {
    limb diagonal[WIDE_LIMBS(F)];
    COEFFICIENTWISE(sum_start(WIDE_AT(diagonal, i), AT(a, i), AT(b, i)));
    wide_product(r, (factors){KARATSUBA, a, b, diagonal}, F);
}

/* Up to this degree a call between the product and its reduction is worth avoiding. */
#if DEGREE && DEGREE <= 5
#define FUSED __attribute__((flatten))
#else
#define FUSED
#endif

FUSED static void mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    limb w[WIDE_LIMBS(F)];
    wide_mul(w, a, b, F);
    reduce(r, w, F);
}

FUSED static void sqr(limb *r, const limb *a, const hecc_field *F) {
    limb w[WIDE_LIMBS(F)];
    wide_sqr(w, a, F);
    reduce(r, w, F);
}

FUSED static void karatsuba(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    limb w[WIDE_LIMBS(F)];
    wide_karatsuba(w, a, b, F);
    reduce(r, w, F);
}

#if !DEGREE
#include "field/extension/inverse.inc"
#endif

const extension_routines TABLE = {
    .ops = {.add = add,
            .sub = sub,
            .mul = mul,
            .neg = neg,
            .half = half,
            .sqr = sqr,
            .wide_mul = wide_mul,
            .wide_add = wide_add,
            .wide_sub = wide_sub,
            .wide_sqr = wide_sqr,
            .reduce = reduce,
            .convolve = field_convolve_by_table,
            .interpret = field_interpret_by_table},
    .karatsuba = {karatsuba, wide_karatsuba},
#if !DEGREE
    .inversions = {[HECC_IE] = invert_ie,
                   [HECC_IP] = invert_ip,
                   [HECC_IM] = invert_im,
                   [HECC_BAILEY_PAAR] = invert_bailey_paar,
                   [HECC_CLOSED_FORM] = invert_in_closed_form},
    .inv_fixed_time = invert_in_fixed_time,
#endif
};
