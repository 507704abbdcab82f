/* ---- The field GF(2^DEGREE), as the formulae see it ----
 *
 * t^DEGREE is the sum of the powers of t in EXPONENTS, of which the last is the highest. */

#define ELEMENT_LIMBS LIMBS
#define TERMS (sizeof EXPONENTS / sizeof *EXPONENTS)
#define EACH(i, count) _Pragma("GCC unroll 18") for (size_t i = 0; i < (count); i++)

typedef struct {
    limb limbs[LIMBS];
} fe;

typedef struct {
    limb limbs[2 * LIMBS];
} wide;

INLINE fe fe_load(const limb *array, size_t index) {
    fe r;
    fixed_copy(r.limbs, array + index * LIMBS, LIMBS);
    return r;
}

INLINE fe fe_add(fe a, fe b) {
    EACH(i, LIMBS) {
        a.limbs[i] ^= b.limbs[i];
    }
    return a;
}

INLINE wide wide_add(wide a, wide b) {
    EACH(i, 2 * LIMBS) {
        a.limbs[i] ^= b.limbs[i];
    }
    return a;
}

INLINE wide wide_mul(fe a, fe b) {
    wide r = {{0}};
    EACH(k, 2 * LIMBS - 1) {
        clmul_sum column = clmul_zero();
        EACH(i, LIMBS) {
            if (i <= k && k - i < LIMBS)
                column ^= clmul(a.limbs[i], b.limbs[k - i]);
        }
        r.limbs[k] ^= clmul_low(column);
        r.limbs[k + 1] = clmul_high(column);
    }
    return r;
}

INLINE wide wide_sqr(fe a) {
    wide r;
    EACH(i, LIMBS) {
        const clmul_sum square = clmul_square(a.limbs[i]);
        r.limbs[2 * i] = clmul_low(square);
        r.limbs[2 * i + 1] = clmul_high(square);
    }
    return r;
}

/* w += a t^shift. */
INLINE void add_shifted(limb *w, limb a, size_t shift) {
    w[shift / LIMB_BITS] ^= a << shift % LIMB_BITS;
    if (shift % LIMB_BITS)
        w[shift / LIMB_BITS + 1] ^= a >> (LIMB_BITS - shift % LIMB_BITS);
}

/* Folds the limbs from the top down. A fold moves each bit down by `gap` or more. */
INLINE fe fe_reduce(wide a) {
    const size_t gap = DEGREE - EXPONENTS[TERMS - 1], folds = (LIMB_BITS + gap - 1) / gap;
    EACH(above, 2 * LIMBS - DEGREE / LIMB_BITS) {
        const size_t i = 2 * LIMBS - 1 - above, start = larger(i * LIMB_BITS, DEGREE);
        for (size_t fold = 0; fold < folds; fold++) {
            const limb high = a.limbs[i] >> start % LIMB_BITS;
            a.limbs[i] ^= high << start % LIMB_BITS;
            EACH(j, TERMS) {
                add_shifted(a.limbs, high, start - DEGREE + EXPONENTS[j]);
            }
        }
    }
    return fe_load(a.limbs, 0);
}

static __attribute__((noinline)) fe limbs_mul(const limb *a, const limb *b) {
    return fe_reduce(wide_mul(fe_load(a, 0), fe_load(b, 0)));
}

#define fe_sub fe_add
#define wide_sub wide_add
#define fe_neg(a) (a)
#define fe_mul(a, b) limbs_mul((a).limbs, (b).limbs)
#define fe_sqr(a) fe_reduce(wide_sqr(a))

/* a^(2^DEGREE - 2), by the chain of Itoh and Tsujii (1988). `power` is a^(2^ones - 1). */
static __attribute__((noinline)) fe fe_inv(fe a) {
    fe power = a;
    for (size_t bit = limbs_bit_length((const limb[]){DEGREE - 1}, 1) - 1, ones = 1; bit-- > 0;) {
        fe shifted = power;
        for (size_t i = 0; i < ones; i++)
            shifted = fe_sqr(shifted);
        power = fe_mul(shifted, power);
        if ((ones = (DEGREE - 1) >> bit) & 1)
            power = fe_mul(fe_sqr(power), a);
    }
    return fe_sqr(power);
}

__attribute__((unused)) static void conjugate(limb *r, const limb *a) {
    fixed_copy(r, fe_sqr(fe_load(a, 0)).limbs, LIMBS);
}

static bool element_from_integer(limb *r, limb *integer) {
    limbs_copy(r, integer, LIMBS);
    return limbs_bit_length(integer, LIMBS) <= DEGREE;
}

#define element_to_integer(r, a) limbs_copy(r, a, LIMBS)
