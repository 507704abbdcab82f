/* The table of operations for GF(2^m) in a polynomial basis, for one size on one back end.
 * Compiled with LIMBS (n, or 0 to read n from the field) and TABLE as the name to export.
 *
 * The modulus is t^m + tail. Products are summed as 2n - 1 overlapping columns of 128 bits. */
#include "field/binary/carryless.h"
#include "field/sized.h"
#include "field/values/formula.h"

/* columns += a b, for a of n limbs and b of b_limbs. */
INLINE void accumulate(clmul_sum *columns, const limb *a, size_t n, const limb *b, size_t b_limbs) {
    UNROLLED
    for (size_t j = 0; j < b_limbs; j++) {
        UNROLLED
        for (size_t i = 0; i < n; i++)
            columns[i + j] ^= clmul(a[i], b[j]);
    }
}

INLINE void clear(clmul_sum *columns, size_t count) {
    UNROLLED
    for (size_t i = 0; i < count; i++)
        columns[i] = clmul_zero();
}

/* r gets one limb more than there are columns. */
INLINE void gather(limb *r, const clmul_sum *columns, size_t count) {
    limb high = 0;
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        r[i] = clmul_low(columns[i]) ^ high;
        high = clmul_high(columns[i]);
    }
    r[count] = high;
}

INLINE void multiply(limb *r, const limb *a, size_t n, const limb *b, size_t b_limbs) {
    clmul_sum columns[2 * ROOM];
    clear(columns, LIMBS ? 2 * ROOM : n + b_limbs - 1); /* a fixed count is free to the optimiser */
    accumulate(columns, a, n, b, b_limbs);
    gather(r, columns, n + b_limbs - 1);
}

/* The limb that starts `shift` bits into low, for a shift from 1 to 64. */
INLINE limb funnel(limb low, limb high, unsigned shift) {
    return low >> 1 >> (shift - 1) | high << (LIMB_BITS - shift);
}

/* r ^= q * tail, in its lowest n limbs. First q, which is w / t^m, becomes w / modulus: Barrett's
 * estimate, which for polynomials is exact. It needs only as much of q as the tail is long. */
INLINE void fold_by_products(limb *r, limb *q, unsigned top_bits, size_t tail_limbs,
                             const hecc_field *F) {
    const size_t n = SIZE(F);
    limb leading[ROOM], product[2 * ROOM];
    limbs_zero(leading, LIMBS); /* only so that gcc sees that all is set */
    UNROLLED
    for (size_t j = 0; j < tail_limbs; j++) {
        const size_t i = n - tail_limbs + j;
        leading[j] = funnel(i ? q[i - 1] : 0, q[i], top_bits);
    }
    multiply(product, leading, tail_limbs, F->binary.barrett, tail_limbs);
    UNROLLED
    for (size_t i = 0; i < tail_limbs; i++)
        q[i] ^= product[tail_limbs + i];
    multiply(product, q, n, F->binary.tail, tail_limbs);
    UNROLLED
    for (size_t i = 0; i < n; i++)
        r[i] ^= product[i];
}

/* The same by shifts, for a tail of a few terms, each of degree at most m/2. */
INLINE void fold_by_shifts(limb *r, limb *q, const hecc_field *F) {
    const size_t n = SIZE(F);
    limb high[ROOM + 1];
    fixed_copy(high, q, n);
    high[n] = 0;
    for (const unsigned *k = F->binary.terms; k < F->binary.terms + F->binary.term_count; k++) {
        const size_t skipped = (F->binary.degree - *k - 1) / LIMB_BITS;
        const unsigned shift = (F->binary.degree - *k - 1) % LIMB_BITS + 1;
        for (size_t i = skipped; i < n; i++)
            q[i - skipped] ^= funnel(high[i], high[i + 1], shift);
    }
    for (const unsigned *k = F->binary.terms; k < F->binary.terms + F->binary.term_count; k++) {
        const size_t skipped = *k / LIMB_BITS;
        for (size_t i = 0; i + skipped < n; i++)
            r[i + skipped] ^= funnel(i ? q[i - 1] : 0, q[i], LIMB_BITS - *k % LIMB_BITS);
    }
}

#ifdef BACKEND_X86_64
#define SHIFTS_WIN(F) (!LIMBS && (F)->binary.term_count && (F)->binary.tail_limbs > 1)
#else
#define SHIFTS_WIN(F) ((F)->binary.term_count)
#endif

#if LIMBS == 2 && defined(BACKEND_X86_64)
/* Folds the two upper limbs at t^128, and then the bits from t^m up, all in vector registers. */
INLINE __m128i folded(__m128i low, __m128i high, const hecc_field *F) {
    const __m128i constants = _mm_loadu_si128((const __m128i *)F->binary.short_fold);
    const __m128i upper = _mm_clmulepi64_si128(high, constants, 0x01);
    high ^= _mm_srli_si128(upper, 8);
    low ^= _mm_slli_si128(upper, 8) ^ _mm_clmulepi64_si128(high, constants, 0x00);
    const __m128i top = _mm_srl_epi64(low, _mm_cvtsi32_si128((int)F->binary.degree - LIMB_BITS));
    const limb kept = ~(limb)0 >> (2 * LIMB_BITS - F->binary.degree);
    const __m128i rest = _mm_move_epi64(_mm_clmulepi64_si128(top, constants, 0x11));
    return (low & _mm_set_epi64x((long long)kept, -1)) ^ rest;
}

INLINE __m128i whole(const limb *a) {
    return _mm_loadu_si128((const __m128i *)a);
}

INLINE void fold_in_vectors(limb *r, __m128i low, __m128i high, const hecc_field *F) {
    _mm_storeu_si128((__m128i *)r, folded(low, high, F));
}
#endif

INLINE void reduce_wide(limb *r, const limb *w, const hecc_field *F) {
#if LIMBS == 2 && defined(BACKEND_X86_64)
    if (F->binary.short_fold[0]) { /* limb by limb, as they were stored */
        const __m128i low = _mm_set_epi64x((long long)opaque(w[1]), (long long)w[0]);
        fold_in_vectors(r, low, _mm_set_epi64x((long long)opaque(w[3]), (long long)w[2]), F);
        return;
    }
#endif
    const size_t n = SIZE(F);
    const unsigned top_bits = (F->binary.degree - 1) % LIMB_BITS + 1;
    limb low[ROOM], q[ROOM];
    UNROLLED
    for (size_t i = 0; i < n; i++) {
        low[i] = w[i];
        q[i] = funnel(w[n - 1 + i], w[n + i], top_bits);
    }
    if (SHIFTS_WIN(F))
        fold_by_shifts(low, q, F);
    else if (LIMBS == 1 || F->binary.tail_limbs == 1)
        fold_by_products(low, q, top_bits, 1, F);
    else
        fold_by_products(low, q, top_bits, F->binary.tail_limbs < n ? F->binary.tail_limbs : n, F);
    low[n - 1] &= ~(limb)0 >> (LIMB_BITS - top_bits);
    fixed_copy(r, low, n);
}

INLINE void reduce_columns(limb *r, const clmul_sum *columns, const hecc_field *F) {
#if LIMBS == 1 && defined(BACKEND_X86_64)
    if (F->binary.degree <= 32) { /* the product fits a limb, and need not leave its register */
        const __m128i constants = _mm_loadu_si128((const __m128i *)F->binary.short_barrett);
        const __m128i q = _mm_clmulepi64_si128(columns[0], constants, 0x00);
        r[0] = clmul_low(columns[0] ^ _mm_clmulepi64_si128(q, constants, 0x11));
        return;
    }
#elif LIMBS == 2 && defined(BACKEND_X86_64)
    if (F->binary.short_fold[0]) {
        fold_in_vectors(r, columns[0] ^ _mm_slli_si128(columns[1], 8),
                        columns[2] ^ _mm_srli_si128(columns[1], 8), F);
        return;
    }
#endif
    limb w[2 * ROOM];
    gather(w, columns, 2 * SIZE(F) - 1);
    reduce_wide(r, w, F);
}

static void add_many(limb *r, const limb *a, const limb *b, size_t count, const hecc_field *F) {
    for (size_t i = 0; i < count * SIZE(F); i++)
        r[i] = a[i] ^ b[i];
}

static void add(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    UNROLLED
    for (size_t i = 0; i < SIZE(F); i++)
        r[i] = a[i] ^ b[i];
}

static void wide_add(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    add_many(r, a, b, 2, F);
}

static void neg(limb *r, const limb *a, const hecc_field *F) {
    fixed_copy(r, a, SIZE(F));
}

static void wide_mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    multiply(r, a, SIZE(F), b, SIZE(F));
}

static void wide_sqr(limb *r, const limb *a, const hecc_field *F) {
    UNROLLED
    for (size_t i = 0; i < SIZE(F); i++) {
        const clmul_sum square = clmul_square(a[i]);
        gather(r + 2 * i, &square, 1);
    }
}

static void reduce(limb *r, const limb *a, const hecc_field *F) {
    reduce_wide(r, a, F);
}

static void mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    clmul_sum columns[2 * ROOM];
    clear(columns, 2 * SIZE(F) - 1);
    accumulate(columns, a, SIZE(F), b, SIZE(F));
    reduce_columns(r, columns, F);
}

static void sqr(limb *r, const limb *a, const hecc_field *F) {
    if (LIMBS == 1 || LIMBS == 2) { /* these are reduced in vector registers */
        const clmul_sum columns[2 * ROOM + 1] = {clmul_square(a[0]), clmul_zero(),
                                                 clmul_square(a[SIZE(F) - 1])};
        reduce_columns(r, columns, F);
        return;
    }
    limb w[2 * ROOM];
    wide_sqr(w, a, F);
    reduce_wide(r, w, F);
}

/* One reduction for each coefficient. */
static void convolve(limb *r, const limb *minuend, const product_slice *slice,
                     const hecc_field *F) {
    const size_t n = SIZE(F);
    const product_slice s = *slice;
    for (size_t k = s.from; k < s.to; k++) {
        clmul_sum columns[2 * ROOM];
        clear(columns, 2 * n - 1);
        size_t i = slice_first(&s, k);
        const size_t end = slice_end(&s, k), place = (k - s.from) * n;
        for (; LIMBS == 1 && i + 2 <= end; i += 2)
            columns[0] ^= clmul_crossed(s.a + i, s.b + (k - i - 1));
        for (; i < end; i++)
            accumulate(columns, s.a + i * n, n, s.b + (k - i) * n, n);
        limb value[ROOM];
        reduce_columns(value, columns, F);
        if (minuend)
            add(value, value, minuend + place, F);
        fixed_copy(r + place, value, n);
    }
}

INLINE void sum_of_products(limb *r, const limb *values, const uint32_t *operands, size_t plus,
                            size_t minus, UNUSED bool is_roomy, const hecc_field *F) {
    clmul_sum columns[2 * ROOM];
    clear(columns, 2 * SIZE(F) - 1);
#if LIMBS == 2 && defined(BACKEND_X86_64) /* Karatsuba's three products, corrected once for all */
    for (size_t i = 0; i < plus + minus; i++) {
        const __m128i a = whole(values + operands[2 * i]), b = whole(values + operands[2 * i + 1]);
        const __m128i sums = _mm_unpacklo_epi64(a, b) ^ _mm_unpackhi_epi64(a, b);
        columns[0] ^= _mm_clmulepi64_si128(a, b, 0x00);
        columns[1] ^= _mm_clmulepi64_si128(sums, sums, 0x01);
        columns[2] ^= _mm_clmulepi64_si128(a, b, 0x11);
    }
    columns[1] ^= columns[0] ^ columns[2];
#else
    for (size_t i = 0; i < plus + minus; i++)
        accumulate(columns, values + operands[2 * i], SIZE(F), values + operands[2 * i + 1],
                   SIZE(F));
#endif
    reduce_columns(r, columns, F);
}

#define UNROLLS false
#if LIMBS == 2 && defined(BACKEND_X86_64) /* stored whole, since it is loaded whole */
#define add(r, a, b, F) _mm_storeu_si128((__m128i *)(r), whole(a) ^ whole(b))
#endif
#define sub(r, a, b, F) add(r, a, b, F)
#include "field/interpreter.inc"
#undef add

/* a^(2^m - 2), by the chain of Itoh and Tsujii (1988). `power` is a^(2^done - 1). */
static void inv_fixed_time(limb *r, const limb *a, const hecc_field *F) {
    const limb wanted = F->binary.degree - 1;
    limb power[ROOM], image[ROOM];
    fixed_copy(power, a, SIZE(F));
    for (size_t bit = limbs_bit_length(&wanted, 1); bit-- > 1;) {
        fixed_copy(image, power, SIZE(F));
        for (size_t done = wanted >> bit; done > 0; done--)
            sqr(image, image, F);
        mul(power, power, image, F);
        if (wanted >> (bit - 1) & 1) {
            sqr(power, power, F);
            mul(power, power, a, F);
        }
    }
    sqr(r, power, F);
}

#include "field/binary/inverse.inc"

const field_ops TABLE = {
    .add = add,
    .sub = add,
    .mul = mul,
    .neg = neg,
    .sqr = sqr,
    .inv = inv,
    .inv_fixed_time = inv_fixed_time,
    .wide_mul = wide_mul,
    .wide_add = wide_add,
    .wide_sub = wide_add,
    .wide_sqr = wide_sqr,
    .reduce = reduce,
    .convolve = convolve,
    .interpret = interpret,
    .add_many = add_many,
    .sub_many = add_many,
};
