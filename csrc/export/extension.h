/* ---- The field GF(p^n), as the formulae see it ----
 *
 * An element is DEGREE coefficients, and t^DEGREE is the polynomial TAIL_TERMS. Where SMALL_TAIL is
 * not 0, it is that term as an integer. FROBENIUS has the p-th power of each power of t. */

#define ELEMENT_LIMBS (DEGREE * LIMBS)
#define EACH(i, count) _Pragma("GCC unroll 10") for (size_t i = 0; i < (count); i++)

typedef struct {
    limb limbs[ELEMENT_LIMBS];
} fe;

typedef struct {
    wide_coefficient at[DEGREE];
} wide;

#define TERM(a, i) ((a) + (i) * LIMBS)
#define SET_TERM(r, i, value) fixed_copy(TERM((r).limbs, i), (value).limbs, LIMBS)
#define TERMWISE(name, parameters, value) \
    INLINE fe name parameters {           \
        fe r;                             \
        EACH(i, DEGREE) {                 \
            SET_TERM(r, i, value);        \
        }                                 \
        return r;                         \
    }

/* clang-format off */
TERMWISE(fe_load, (const limb *array, size_t index), coefficient_load(array + index * ELEMENT_LIMBS, i))
TERMWISE(fe_add, (fe a, fe b), limbs_add(TERM(a.limbs, i), TERM(b.limbs, i)))
TERMWISE(fe_sub, (fe a, fe b), limbs_sub(TERM(a.limbs, i), TERM(b.limbs, i)))
TERMWISE(fe_neg, (fe a), limbs_neg(TERM(a.limbs, i)))
TERMWISE(fe_half, (fe a), limbs_half(TERM(a.limbs, i)))
TERMWISE(fe_reduce, (wide a), limbs_reduce(a.at[i].limbs))
/* clang-format on */

INLINE wide wide_add(wide a, wide b) {
    EACH(i, DEGREE) {
        a.at[i] = limbs_wide_add(a.at[i].limbs, b.at[i].limbs);
    }
    return a;
}

INLINE wide wide_sub(wide a, wide b) {
    EACH(i, DEGREE) {
        a.at[i] = limbs_wide_sub(a.at[i].limbs, b.at[i].limbs);
    }
    return a;
}

/* The term of degree k of the product of two polynomials. */
INLINE wide_coefficient product_term(const limb *a, const limb *b, size_t k, bool is_square) {
    const size_t first = k < DEGREE ? 0 : k - DEGREE + 1;
    const size_t end = is_square ? (k + 1) / 2 : k - first + 1;
    if (first >= end)
        return limbs_wide_sqr(TERM(a, first));
    wide_coefficient sum = limbs_wide_mul(TERM(a, first), TERM(b, k - first));
    EACH(i, DEGREE) {
        if (first < i && i < end)
            sum = limbs_wide_add(sum.limbs, limbs_wide_mul(TERM(a, i), TERM(b, k - i)).limbs);
    }
    if (is_square)
        sum = limbs_wide_add(sum.limbs, sum.limbs);
    if (is_square && k % 2 == 0)
        sum = limbs_wide_add(sum.limbs, limbs_wide_sqr(TERM(a, k / 2)).limbs);
    return sum;
}

/* sum + a times term j of the tail. */
INLINE wide_coefficient with_tail(wide_coefficient sum, wide_coefficient a, size_t j) {
    const limb *const term = TERM(TAIL_TERMS, j);
    if (!SMALL_TAIL[j] && !limbs_are_zero(term, LIMBS))
        return limbs_wide_add(sum.limbs, limbs_wide_mul(limbs_reduce(a.limbs).limbs, term).limbs);
    for (int i = 0; i < SMALL_TAIL[j]; i++)
        sum = limbs_wide_add(sum.limbs, a.limbs);
    for (int i = 0; i > SMALL_TAIL[j]; i--)
        sum = limbs_wide_sub(sum.limbs, a.limbs);
    return sum;
}

/* From the top down, each term from DEGREE on is passed on to the lower ones. */
INLINE wide wide_product(const limb *a, const limb *b, bool is_square) {
    wide r, upper;
    EACH(above, 2 * DEGREE - 1) {
        const size_t k = 2 * DEGREE - 2 - above;
        wide_coefficient sum = product_term(a, b, k, is_square);
        EACH(j, TAIL_LENGTH) {
            if (j <= k && k - j < DEGREE - 1)
                sum = with_tail(sum, upper.at[k - j], j);
        }
        *(k < DEGREE ? &r.at[k] : &upper.at[k - DEGREE]) = sum;
    }
    return r;
}

#if DEGREE == 2 && LIMBS <= 2
#define LONG_PRODUCT INLINE
#else
#define LONG_PRODUCT static __attribute__((noinline, unused))
#endif

/* clang-format off */
LONG_PRODUCT wide terms_wide_mul(const limb *a, const limb *b) { return wide_product(a, b, false); }
LONG_PRODUCT wide terms_wide_sqr(const limb *a) { return wide_product(a, a, true); }
LONG_PRODUCT fe terms_mul(const limb *a, const limb *b) { return fe_reduce(wide_product(a, b, false)); }
LONG_PRODUCT fe terms_sqr(const limb *a) { return fe_reduce(wide_product(a, a, true)); }
/* clang-format on */

#define wide_mul(a, b) terms_wide_mul((a).limbs, (b).limbs)
#define wide_sqr(a) terms_wide_sqr((a).limbs)
#define fe_mul(a, b) terms_mul((a).limbs, (b).limbs)
#define fe_sqr(a) terms_sqr((a).limbs)

/* r = a^p. r may be a. */
static void conjugate(limb *r, const limb *a) {
    limb sum[ELEMENT_LIMBS] = {0}, term[LIMBS];
    for (size_t i = 0; i < DEGREE; i++)
        for (size_t j = 0; j < DEGREE; j++) {
            const limb *const factor = TERM(FROBENIUS, i * DEGREE + j);
            if (!limbs_are_zero(factor, LIMBS)) {
                exact_product(term, TERM(a, i), factor);
                mod_add(TERM(sum, j), TERM(sum, j), term, FIELD.p, LIMBS);
            }
        }
    limbs_copy(r, sum, ELEMENT_LIMBS);
}

/* The product of the other conjugates, over the norm. */
static __attribute__((noinline)) fe fe_inv(fe a) {
    fe others = a, inverse = {{0}};
    conjugate(others.limbs, a.limbs);
    for (size_t i = 2; i < DEGREE; i++)
        conjugate(others.limbs, fe_mul(others, a).limbs);
    mont_inv_fixed_time(inverse.limbs, fe_mul(others, a).limbs, &FIELD);
    return fe_mul(others, inverse);
}

/* Takes the digits in base p by long division, which uses up the integer. It is public. */
static bool element_from_integer(limb *r, limb *integer) {
    for (size_t i = 0; i < DEGREE; i++) {
        limb rest[LIMBS] = {0}, less[LIMBS];
        for (size_t bit = ELEMENT_LIMBS * LIMB_BITS; bit-- > 0;) {
            const limb carry =
                chain_add(rest, rest, rest, ~(limb)0, limbs_bit(integer, bit), LIMBS);
            const bool fits = !chain_sub(less, rest, FIELD.p, 0, LIMBS) || carry;
            integer[bit / LIMB_BITS] ^= (limb)(fits != limbs_bit(integer, bit)) << bit % LIMB_BITS;
            limbs_copy(rest, fits ? less : rest, LIMBS);
        }
        residue_from_integer(TERM(r, i), rest);
    }
    return limbs_are_zero(integer, ELEMENT_LIMBS);
}

static void element_to_integer(limb *r, const limb *a) {
    limb higher[ELEMENT_LIMBS];
    limbs_zero(r, ELEMENT_LIMBS);
    for (size_t i = DEGREE; i-- > 0;) {
        limbs_copy(higher, r, ELEMENT_LIMBS);
        limbs_zero(r, ELEMENT_LIMBS);
        residue_to_integer(r, TERM(a, i));
        limbs_add_product(r, ELEMENT_LIMBS, FIELD.p, LIMBS, higher, ELEMENT_LIMBS);
    }
}
