/* Arithmetic modulo one prime that is known when the code is written. Nothing branches on a value.
 *
 * It needs LIMBS, the constants FIELD, the routines on limbs, and `reduce`, which takes a wide
 * value to an element. With MULTIPLES of p there is room above p, and sums are not corrected as
 * they go. The compiler has then proved a bound for every value, and has written the corrections.
 */

typedef struct {
    limb limbs[LIMBS];
} fe;

typedef struct {
    limb limbs[2 * LIMBS];
} wide;

/* Inlined products gain a few percent, unless they make the code too long. */
#ifdef CALLS_PRODUCTS
#define PRODUCT static __attribute__((noinline, unused))
#else
#define PRODUCT INLINE
#endif

INLINE void whole_product(limb *r, const limb *a, const limb *b) {
    limb t[2 * LIMBS];
    t[LIMBS] = row_mul(t, a, b[0], LIMBS);
    UNROLLED
    for (size_t i = 1; i < LIMBS; i++)
        t[LIMBS + i] = row_addmul(t + i, a, b[i], LIMBS);
    fixed_copy(r, t, 2 * LIMBS);
}

/* Defines a function whose result r is written by the statements. */
#define VALUE(storage, type, name, parameters, ...) \
    storage type name parameters {                  \
        type result;                                \
        limb *const r = result.limbs;               \
        __VA_ARGS__;                                \
        return result;                              \
    }

/* clang-format off */
VALUE(INLINE, fe, fe_load, (const limb *array, size_t i), fixed_copy(r, array + i * LIMBS, LIMBS))
VALUE(PRODUCT, wide, limbs_wide_mul, (const limb *a, const limb *b), whole_product(r, a, b))
VALUE(PRODUCT, wide, limbs_wide_sqr, (const limb *a), limb w[2 * LIMBS]; product_square(w, a, LIMBS); fixed_copy(r, w, 2 * LIMBS))
VALUE(PRODUCT, fe, limbs_reduce, (const limb *a), reduce(r, a))
VALUE(PRODUCT, fe, limbs_mul, (const limb *a, const limb *b), limb w[2 * LIMBS]; whole_product(w, a, b); reduce(r, w))
VALUE(PRODUCT, fe, limbs_sqr, (const limb *a), limb w[2 * LIMBS]; product_square(w, a, LIMBS); reduce(r, w))

#ifdef MULTIPLES
VALUE(INLINE, fe, limbs_add, (const limb *a, const limb *b), fixed_copy(r, a, LIMBS); plain_add(r, b, LIMBS))
VALUE(INLINE, fe, limbs_sub, (const limb *a, const limb *b), fixed_copy(r, a, LIMBS); plain_sub(r, b, LIMBS))
VALUE(INLINE, wide, limbs_wide_add, (const limb *a, const limb *b), fixed_copy(r, a, 2 * LIMBS); plain_wide_add(r, b, LIMBS))
VALUE(INLINE, wide, limbs_wide_sub, (const limb *a, const limb *b), fixed_copy(r, a, 2 * LIMBS); plain_wide_sub(r, b, LIMBS))

/* Each adds or takes off k p, in a wide value k p R. */
#define CORRECTION(type, name, routine)                                             \
    INLINE type type##_##name(type a, int k) {                                      \
        routine(a.limbs + sizeof a / sizeof(limb) - LIMBS, MULTIPLES[k], LIMBS);    \
        return a;                                                                   \
    }
CORRECTION(fe, lift, plain_add)
CORRECTION(fe, lift_if_negative, add_if_negative)
CORRECTION(fe, lower, take_off_if_above)
CORRECTION(wide, lift, plain_add)
CORRECTION(wide, lift_if_negative, add_if_negative)
CORRECTION(wide, lower, take_off_if_above)
#else
VALUE(INLINE, fe, limbs_add, (const limb *a, const limb *b), mod_add(r, a, b, FIELD.p, LIMBS))
VALUE(INLINE, fe, limbs_sub, (const limb *a, const limb *b), mod_sub(r, a, b, FIELD.p, LIMBS))
VALUE(INLINE, wide, limbs_wide_add, (const limb *a, const limb *b), mod_wide_add(r, a, b, FIELD.p, LIMBS))
VALUE(INLINE, wide, limbs_wide_sub, (const limb *a, const limb *b), mod_wide_sub(r, a, b, FIELD.p, LIMBS))
#endif
#ifdef RECIPROCAL
VALUE(INLINE, fe, fe_from_sum, (long_sum t), correct_sum(r, t))
#endif
/* clang-format on */

INLINE fe limbs_neg(const limb *a) {
    return limbs_sub((const limb[LIMBS]){0}, a);
}

/* Shifts a, or a + p if a is odd. */
INLINE fe limbs_half(const limb *a) {
    limb t[LIMBS + 1];
    fe r;
    fixed_copy(t, a, LIMBS);
    t[LIMBS] = add_masked(t, FIELD.p, opaque(-(a[0] & 1)), LIMBS);
    UNROLLED
    for (size_t i = 0; i < LIMBS; i++)
        r.limbs[i] = t[i] >> 1 | t[i + 1] << (LIMB_BITS - 1);
    return r;
}

#ifdef FOLD
/* The constant is |c| and then a mask for its sign. It is public, so this may branch. */
INLINE fe limbs_mul_small(const limb *a, const limb *constant) {
    fe r;
    fold_top(r.limbs, row_mul(r.limbs, a, constant[0], LIMBS));
    if (!constant[1])
        return r;
    take_off_if_above(r.limbs, FIELD.p, LIMBS);
    mod_sub(r.limbs, (const limb[LIMBS]){0}, r.limbs, FIELD.p, LIMBS);
    return r;
}
#endif
