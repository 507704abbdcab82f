/* The levels of a packed program (see programs.h). This exports the packed_fn TABLE, and is
 * compiled as stages.c is.
 *
 * Each level waits for the one before it, so the code keeps its chains of instructions short. The
 * latest pack stays in registers. */
#include "lanes/kernels.h"
#include "lanes/vector.h"

#ifdef LIMBS
#define N LIMBS
#define MOST_LIMBS LIMBS
#else
#define N (P->limbs)
#define MOST_LIMBS HECC_LANE_LIMBS
#endif
#define PACKED __attribute__((unused)) const hecc_packed *P

#define MOST_ZEROS 16 /* a product is below this multiple of p */

typedef vector pack[MOST_LIMBS];

/* A prime with 2^(bits N) = wrap modulo p. For any other, `bits` is RADIX and `wrap` is 0. */
typedef struct {
    int bits;
    int64_t wrap;
} radix;

INLINE void add_limb_product(vector *low, vector *high, vector a, vector b) {
    *low = add_low(*low, a, b);
    *high = add_high(*high, a, b);
}

/* With a wrap, all limbs carry at once, and each ends only a little above its radix. */
KERNEL_INLINE void carry(PACKED, radix r, vector *x) {
    const int64_t mask = ((int64_t)1 << r.bits) - 1;
    if (r.wrap) {
        pack carries;
        FOR (j, N)
            carries[j] = x[j] >> r.bits;
        FOR (j, N)
            x[j] = (x[j] & mask) + (j ? carries[j - 1] : carries[N - 1] * r.wrap);
        return;
    }
    FOR (j, N - 1) {
        x[j + 1] += x[j] >> RADIX;
        x[j] &= mask;
    }
}

/* x = (low + high)/R, which is below N p + (low + high)/R. All the lower limbs but the last are
 * multiplied by constants, so only that one waits for a quotient. */
KERNEL_INLINE void reduce(PACKED, vector *x, vector *low, vector *high) {
    FOR (i, N - 1) {
        const vector t = low[i] + high[i];
        high[i + 1] += t >> RADIX;
        FOR (j, N)
            add_limb_product(low + N - 1 + j, high + N + j, t, vector_of(P->folds[i][j]));
    }
    const vector t = low[N - 1] + high[N - 1];
    const vector m = add_low(vector_of(0), t, vector_of(-P->p_inverse));
    low[N] += (t + RADIX_MASK) >> RADIX;
    FOR (j, N) {
        if (j)
            low[N - 1 + j] = add_low(low[N - 1 + j], m, vector_of(P->p[j]));
        high[N + j] = add_high(high[N + j], m, vector_of(P->p[j]));
    }
    FOR (j, N)
        x[j] = low[N + j] + high[N + j];
}

KERNEL_INLINE void multiply(PACKED, radix r, vector *x, const vector *a, const vector *b) {
    vector low[2 * MOST_LIMBS], high[2 * MOST_LIMBS];
    FOR (j, 2 * N)
        low[j] = high[j] = vector_of(0);
    FOR (i, N)
        FOR (j, N)
            add_limb_product(low + i + j, high + i + j + 1, a[i], b[j]);
    if (r.wrap) {
        const int64_t excess = (int64_t)1 << (RADIX - r.bits);
        FOR (j, N)
            x[j] = low[j] + high[j] * excess + (low[N + j] + high[N + j] * excess) * r.wrap;
    } else {
        reduce(P, x, low, high);
    }
    carry(P, r, x);
}

INLINE vector term_limb(PACKED, const hecc_packed_term *term, int64_t twist, const vector *x,
                        size_t j) {
    const vector order = *(const vector *)term->order ^ twist;
    return vector_permute(term->lanes, order, x[j], vector_of(P->cover[j]) - x[j]);
}

/* `twist` exchanges the halves of the latest pack x if it is 4. */
KERNEL_INLINE void add_up(PACKED, radix r, vector *sum, const hecc_packed_sum *S, const vector *x,
                          int64_t twist, const pack *kept) {
    if (S->is_latest) {
        FOR (j, N)
            sum[j] = x[j];
        return;
    }
    const hecc_packed_term *const t = S->terms;
#define FRESH(i) term_limb(P, t + i, twist, x, j)
    if (S->fresh == 4)
        FOR (j, N)
            sum[j] = (FRESH(0) + FRESH(1)) + (FRESH(2) + FRESH(3));
    else if (S->fresh == 3)
        FOR (j, N)
            sum[j] = FRESH(0) + FRESH(1) + FRESH(2);
    else if (S->fresh == 2)
        FOR (j, N)
            sum[j] = FRESH(0) + FRESH(1);
    else
        FOR (j, N)
            sum[j] = S->fresh ? FRESH(0) : vector_of(0);
    if (S->has_offset)
        FOR (j, N)
            sum[j] += *(const vector *)S->offset[j];
    for (size_t i = S->fresh; i < S->count; i++)
        FOR (j, N)
            sum[j] += term_limb(P, t + i, 0, kept[t[i].source], j);
    if (S->has_scale)
        FOR (j, N)
            sum[j] *= *(const vector *)S->scale;
    if (S->needs_carry)
        carry(P, r, sum);
}

KERNEL_INLINE void twisted(PACKED, vector *r, const vector *x, int64_t twist) {
    FOR (j, N)
        r[j] = vector_permute(ALL_LANES, LANE_NUMBERS ^ twist, x[j], x[j]);
}

/* The lowest limb of q p, divided by p, is q. */
INLINE lane_bits zeros_among(PACKED, radix r, const vector *x) {
    const vector q = add_low(vector_of(0), x[0], vector_of(P->p_inverse));
    return vector_below(q & (((int64_t)1 << r.bits) - 1), vector_of(MOST_ZEROS));
}

KERNEL_INLINE bool run(PACKED, radix r, const hecc_packed_program *program, limb *state,
                       const limb *second, const limb *k, size_t times) {
    pack x, kept[HECC_PACKED_LEVELS + 1] __attribute__((aligned(64)));
    FOR (j, N)
        x[j] = ((const vector *)state)[j];
    FOR (j, N)
        kept[0][j] = second ? ((const vector *)second)[j] : vector_of(0);
    lane_bits failed = 0;
    limb swapped = 0;
    while (times--) {
        const limb bit = k ? limbs_bit(k, times) : 0;
        int64_t twist = (int64_t)(swapped ^ bit) * (LANES / 2);
        swapped = bit;
        for (size_t i = 0; i < program->count; i++, twist = 0) {
            const hecc_packed_level *const level = program->levels + i;
            pack a, b;
            add_up(P, r, a, &level->a, x, twist, kept);
            if (level->is_square)
                FOR (j, N)
                    b[j] = a[j];
            else
                add_up(P, r, b, &level->b, x, twist, kept);
            if (level->is_kept)
                twisted(P, kept[i + 1], x, twist);
            multiply(P, r, x, a, b);
        }
        if (program->tested)
            failed |= zeros_among(P, r, x) & program->tested;
    }
    twisted(P, (vector *)state, x, (int64_t)swapped * (LANES / 2));
    return !failed;
}

bool TABLE(const hecc_packed *P, const hecc_packed_program *program, limb *state,
           const limb *second, const limb *k, size_t times) {
    if (N == 3 && P->radix == 43)
        return run(P, (radix){43, 4}, program, state, second, k, times);
    if (N == 5 && P->radix == 51)
        return run(P, (radix){51, 19}, program, state, second, k, times);
    return run(P, (radix){RADIX, 0}, program, state, second, k, times);
}
