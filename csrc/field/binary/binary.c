/* Making a binary field: its constants for reduction, and the routines for its size. */
#include "field/binary/binary.h"

#include <stdlib.h>

/* binary/ops.c is compiled for each of these limb counts; 0 is the one for any length. */
#define EACH_SIZE(X, backend) \
    X(backend, 0) X(backend, 1) X(backend, 2) X(backend, 3) X(backend, 4) X(backend, 5)
#define LARGEST_FIXED_SIZE 5

#define DECLARE(backend, limbs) extern const field_ops binary_ops_##backend##_##limbs;
#define ADDRESS(backend, limbs) &binary_ops_##backend##_##limbs,

EACH_SIZE(DECLARE, portable)
EACH_SIZE(DECLARE, x86_64)

static const field_ops *const binary_ops[][LARGEST_FIXED_SIZE + 1] = {
    [HECC_PORTABLE] = {EACH_SIZE(ADDRESS, portable)},
#ifdef HECC_HAVE_X86_64
    [HECC_X86_64] = {EACH_SIZE(ADDRESS, x86_64)},
#endif
};

/* The largest m at which tables multiply faster, from the table of small binary fields that
 * `hecc reproduce imbert-jacobson` measures, run on each back end (AMD Zen 4, gcc 12). */
static const unsigned tables_win_up_to[] = {[HECC_PORTABLE] = 16, [HECC_X86_64] = 14};

/* q = t^(m + count) / modulus, less its leading term t^count. */
static void long_division(limb *q, size_t count, const binary_constants *c, size_t n) {
    limb remainder[FIELD_MAX_LIMBS + 1] = {0};
    limbs_copy(remainder, c->tail, n);
    for (size_t bit = count; bit-- > 0;) {
        for (size_t i = n + 1; i-- > 0;)
            remainder[i] = remainder[i] << 1 | (i ? remainder[i - 1] >> (LIMB_BITS - 1) : 0);
        if (limbs_bit(remainder, c->degree)) {
            q[bit / LIMB_BITS] |= (limb)1 << bit % LIMB_BITS;
            for (size_t i = 0; i <= n; i++)
                remainder[i] ^= c->modulus[i];
        }
    }
}

static void list_terms(binary_constants *c, size_t tail_bits) {
    const size_t most = sizeof c->terms / sizeof *c->terms;
    for (unsigned k = 0; k < tail_bits; k++)
        if (limbs_bit(c->tail, k)) {
            if (c->term_count == most || 2 * k > c->degree) {
                c->term_count = 0;
                return;
            }
            c->terms[c->term_count++] = k;
        }
}

static void set_constants(binary_constants *c, size_t n) {
    const size_t m = c->degree;
    limbs_copy(c->tail, c->modulus, n);
    if (m % LIMB_BITS)
        c->tail[n - 1] ^= (limb)1 << m % LIMB_BITS;
    const size_t tail_bits = limbs_bit_length(c->tail, n);
    c->tail_limbs = tail_bits ? (tail_bits + LIMB_BITS - 1) / LIMB_BITS : 1;
    list_terms(c, tail_bits);
    if (2 * tail_bits <= m) /* then (t^m + tail)^2 is t^2m and less than the modulus */
        limbs_copy(c->barrett, c->tail, n);
    else
        long_division(c->barrett, m, c, n);
    if (m <= 32) {
        c->short_barrett[0] = (limb)1 << (LIMB_BITS - m);
        long_division(c->short_barrett, LIMB_BITS - m, c, n);
        c->short_barrett[1] = c->modulus[0];
    }
    if (n == 2 && tail_bits + LIMB_BITS <= m) {
        c->short_fold[0] = c->tail[0] << (2 * LIMB_BITS - m);
        c->short_fold[1] = c->tail[0];
    }
    limb rest = 1; /* 1 + modulus * modulus_inverse, cleared from the bottom up */
    for (unsigned bit = 0; bit < LIMB_BITS; bit++)
        if (rest >> bit & 1) {
            c->modulus_inverse |= (limb)1 << bit;
            rest ^= c->modulus[0] << bit;
        }
}

hecc_status hecc_binary_field_new(hecc_field **field, const limb *modulus, size_t limbs,
                                  const hecc_field_options *options) {
    const size_t m = limbs_bit_length(modulus, limbs) - 1, n = (m + LIMB_BITS - 1) / LIMB_BITS;
    const bool small = m <= HECC_MAX_TABLE_DEGREE;
    if (m < 1 || m > HECC_MAX_BINARY_DEGREE || options->backend == HECC_GMP ||
        !hecc_backend_available(options->backend) || (options->product == HECC_TABLES && !small))
        return HECC_UNSUPPORTED;
    hecc_field *F = field_allocate(n, options);
    if (!F)
        return HECC_NO_MEMORY;

    F->one[0] = F->r_squared[0] = 1;
    F->binary.degree = (unsigned)m;
    limbs_copy(F->binary.modulus, modulus, m / LIMB_BITS + 1);
    set_constants(&F->binary, n);
    F->ops = *binary_ops[options->backend][n <= LARGEST_FIXED_SIZE ? n : 0];

    const bool tables = options->product == HECC_FASTEST_PRODUCT
                            ? m <= tables_win_up_to[options->backend]
                            : options->product == HECC_TABLES;
    if (small && !binary_use_tables(F, tables)) {
        free(F);
        return HECC_NO_MEMORY;
    }
    if (options->eager) {
        F->ops.convolve = field_convolve_by_table;
        F->ops.interpret = field_interpret_by_table;
    }
    *field = F;
    return HECC_OK;
}
