/* Making a prime field: its Montgomery constants, and the routines for its size and back end. */
#include "field/prime/prime.h"

#include <stdlib.h>

/* prime/ops.c is compiled for each of these limb counts; 0 is the one for any length. */
/* clang-format off */
#define EACH_SIZE(X, backend) \
    X(backend, 0) X(backend, 1) X(backend, 2) X(backend, 3) X(backend, 4) \
    X(backend, 5) X(backend, 6) X(backend, 7) X(backend, 8) X(backend, 9)
/* clang-format on */
#define LARGEST_FIXED_SIZE 9

#define DECLARE(backend, limbs) extern const prime_routines prime_ops_##backend##_##limbs;
#define ADDRESS(backend, limbs) &prime_ops_##backend##_##limbs,

EACH_SIZE(DECLARE, portable)
EACH_SIZE(DECLARE, x86_64)

static const prime_routines *const prime_ops[][LARGEST_FIXED_SIZE + 1] = {
    [HECC_PORTABLE] = {EACH_SIZE(ADDRESS, portable)},
#ifdef HECC_HAVE_X86_64
    [HECC_X86_64] = {EACH_SIZE(ADDRESS, x86_64)},
#endif
};

static limb inverse_mod_limb(limb odd) {
    limb inverse = odd; /* right to 3 bits; each Newton step doubles that */
    for (int step = 0; step < 5; step++)
        inverse *= 2 - odd * inverse;
    return inverse;
}

static void multiply_by_radix(const hecc_field *F, limb *a) {
    for (size_t bit = 0; bit < F->limbs * LIMB_BITS; bit++)
        F->ops.add(a, a, a, F);
}

static void set_montgomery_constants(hecc_field *F) {
    F->one[0] = 1;
    multiply_by_radix(F, F->one);
    limbs_copy(F->r_squared, F->one, F->limbs);
    multiply_by_radix(F, F->r_squared);
}

/* Whether special.h has a reduction for p. If so, this sets its constants. */
static bool find_special_form(hecc_field *F) {
    const size_t n = F->limbs;
    const unsigned spare = (unsigned)__builtin_clzll(F->p[n - 1]);
    const limb c = -F->p[0];
    if (n < 2 || F->p[n - 1] != ~(limb)0 >> spare || c >> (LIMB_BITS - 1 - spare))
        return false;
    if (n == 2 && (spare != 1 || c != 1))
        return false;
    for (size_t i = 1; i + 1 < n; i++)
        if (~F->p[i])
            return false;
    F->fold = (fold_constants){c, c << spare, spare};
    return true;
}

static void set_spare_constants(hecc_field *F) {
    const size_t n = F->limbs;
    for (limb k = 0; k <= 16; k++)
        limbs_add_product(F->multiples[k], n, &k, 1, F->p, n);
    F->minus_p_inverse = -F->p_inverse;
    limb multiple_of_b[MAX_SPARE_LIMBS + 1] = {1};
    limbs_add_product(multiple_of_b, n + 1, &F->minus_p_inverse, 1, F->p, n);
    limbs_copy(F->over_limb, multiple_of_b + 1, n);
}

static bool is_small(const limb *plain, size_t n) {
    return limbs_bit_length(plain, n) <= SMALL_BITS;
}

size_t hecc_field_small_shift(const hecc_field *F) {
    return F->ops.to_small && F->limbs == 2 && !F->fold.c ? LIMB_BITS : 0;
}

/* In the form that small.h describes. */
static bool to_small(limb *r, const limb *a, const hecc_field *F) {
    const size_t n = F->limbs;
    limb plain[HECC_MAX_PRIME_LIMBS];
    hecc_field_export(F, plain, a, 1);
    for (size_t i = 0; i < hecc_field_small_shift(F); i++)
        F->ops.add(plain, plain, plain, F);
    const bool negative = !is_small(plain, n);
    if (negative)
        F->ops.neg(plain, plain, F);
    if (!is_small(plain, n))
        return false;
    const double_limb leading =
        ((double_limb)F->p[n - 1] << LIMB_BITS | F->p[n - 2]) << F->top_zeros >> LIMB_BITS;
    const limb quotient = (limb)(((double_limb)plain[0] << SMALL_SCALE) / (leading + 1));
    limbs_zero(r, n);
    r[0] = plain[0];
    r[1] = F->fold.c ? -(limb)negative : quotient | (limb)negative << (LIMB_BITS - 1);
    return true;
}

static void invert_by_table(limb *r, const limb *a, const hecc_field *F) {
    r[0] = F->inverses[a[0]];
}

/* From p = q i + r follows 1/i = -q/r, and Montgomery's factors pass through that. An even i and
 * p - i need no division. */
static bool tabulate_inverses(hecc_field *F) {
    const uint32_t p = (uint32_t)F->p[0];
    uint16_t *inverses = F->owned = calloc(p, sizeof *inverses);
    if (!inverses)
        return false;
    for (uint32_t i = 1; 2 * i < p; i++) {
        uint32_t inverse = (uint32_t)F->r_squared[0];
        if (i % 2 == 0)
            inverse = (inverses[i / 2] + inverses[i / 2] % 2 * p) / 2;
        else if (i > 1)
            inverse = (p - p / i) * inverses[p % i] % p;
        inverses[i] = (uint16_t)inverse;
        inverses[p - i] = (uint16_t)(p - inverse);
    }
    F->inverses = inverses;
    F->ops.inv = invert_by_table;
    return true;
}

hecc_status hecc_prime_field_new(hecc_field **field, const limb *p, size_t limbs,
                                 const hecc_field_options *options) {
    if (limbs < 1 || limbs > HECC_MAX_PRIME_LIMBS || options->product > HECC_KARATSUBA ||
        options->inversion > HECC_KALISKI || !hecc_backend_available(options->backend))
        return HECC_UNSUPPORTED;
    REQUIRE(p[0] % 2 == 1 && p[limbs - 1] != 0);
    hecc_field *F = field_allocate(limbs, options);
    if (!F)
        return HECC_NO_MEMORY;

    F->order = F->p;
    F->order_limbs = limbs;
    limbs_copy(F->p, p, limbs);
    for (size_t i = 0; i < limbs; i++)
        F->minus_p[i] = i ? ~p[i] : -p[i]; /* p is odd, so there is no carry */
    F->top_zeros = (unsigned)__builtin_clzll(p[limbs - 1]);
    F->p_inverse = inverse_mod_limb(p[0]);
    const limb excess =
        (limb)((double_limb)p[0] * F->p_inverse >> LIMB_BITS) + F->p[1] * F->p_inverse;
    F->p_inverse_high = -excess * F->p_inverse;
    const bool on_gmp = options->backend == HECC_GMP;
    const prime_routines *routines = prime_ops[on_gmp ? HECC_PORTABLE : options->backend]
                                              [limbs <= LARGEST_FIXED_SIZE ? limbs : 0];
    F->ops = routines->ops;
    F->ops.mul = routines->products[options->product].mul;
    F->ops.wide_mul = routines->products[options->product].wide_mul;
    F->ops.inv = routines->inversions[options->inversion];
    if (on_gmp)
        F->ops.mul_small = NULL;
    F->ops.to_small = F->ops.mul_small ? to_small : NULL;
    F->inlinable = !on_gmp && options->product == HECC_FASTEST_PRODUCT;
    if (options->eager || !F->inlinable) {
        F->ops.convolve = field_convolve_by_table;
        F->ops.interpret = field_interpret_by_table;
    }

    if (!on_gmp && find_special_form(F)) {
        F->ops.reduce = routines->special.reduce;
        F->ops.sqr = routines->special.sqr;
        if (F->inlinable)
            F->ops.mul = routines->special.mul;
    }

    F->spare = limbs <= MAX_SPARE_LIMBS && !(p[limbs - 1] >> (LIMB_BITS - 4)) && !F->fold.c;
    if (limbs <= MAX_SPARE_LIMBS)
        set_spare_constants(F);

    if (F->fold.c)
        F->one[0] = F->r_squared[0] = 1;
    else if (!on_gmp)
        set_montgomery_constants(F);
#ifdef HECC_HAVE_GMP
    else
        prime_use_gmp(F);
#endif
    if (!on_gmp && limbs == 1 && p[0] <= UINT16_MAX &&
        options->inversion == HECC_FASTEST_INVERSION && !tabulate_inverses(F)) {
        hecc_field_free(F);
        return HECC_NO_MEMORY;
    }
    *field = F;
    return HECC_OK;
}
