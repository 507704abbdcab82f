/* The levels of a packed program (see programs.h). This exports the packed_fn TABLE, and is
 * compiled as stages.c is.
 *
 * Each level waits for the one before it, so the code keeps its chains of instructions short. The
 * latest pack stays in registers. */
#include "lanes/kernels.h"
#include "lanes/vector.h"

#include <string.h>

#ifdef LIMBS
#define N LIMBS
#define MOST_LIMBS LIMBS
#else
#define N (P->limbs)
#define MOST_LIMBS HECC_LANE_LIMBS
#endif
#define PACKED __attribute__((unused)) const hecc_packed *P

#define ODD_LANES 0xaa

typedef vector pack[MOST_LIMBS];

/* The members of hecc_packed. For two primes, the compiler knows them. */
typedef struct {
    int bits;
    int64_t wrap;
    bool is_mersenne, is_25519;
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
            x[j] = j               ? (x[j] & mask) + carries[j - 1]
                   : r.is_mersenne ? (x[0] & mask) + carries[N - 1] * r.wrap
                                   : add_low(x[0] & mask, carries[N - 1], vector_of(r.wrap));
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

/* Adds to the columns of a b from `first` to below `end`. A square takes each product of two limbs
 * once. */
KERNEL_INLINE void add_columns(PACKED, vector *low, vector *high, const vector *a, const vector *b,
                               bool is_square, size_t first, size_t end) {
#define IS_WANTED(column) (first <= (column) && (column) < end)
    FOR (k, 2 * N)
        FOR (i, N)
            if (i <= k && k - i < N && (!is_square || k - i < i)) {
                if (IS_WANTED(k + 1))
                    high[k + 1] = in_order(add_high(high[k + 1], a[i], b[k - i]));
                if (IS_WANTED(k))
                    low[k] = in_order(add_low(low[k], a[i], b[k - i]));
            }
    FOR (k, 2 * N)
        if (is_square && IS_WANTED(k)) {
            low[k] += low[k], high[k] += high[k];
            if (k % 2)
                high[k] = add_high(high[k], a[k / 2], a[k / 2]);
            else
                low[k] = add_low(low[k], a[k / 2], a[k / 2]);
        }
}

/* The upper columns come first, so that their product by the wrap is ready with the lower ones. A
 * large wrap needs them carried. */
KERNEL_INLINE void multiply_wrapping(PACKED, radix r, vector *x, vector *low, vector *high,
                                     const vector *a, const vector *b, bool is_square) {
    const int64_t mask = ((int64_t)1 << r.bits) - 1, shift = RADIX - r.bits;
    const vector wrap = in_order(vector_of(r.wrap)); /* gcc's shifts would wait for each other */
    pack upper;
    add_columns(P, low, high, a, b, is_square, N, 2 * N);
    FOR (j, N)
        upper[j] = low[N + j] + (high[N + j] << shift);
    add_columns(P, low, high, a, b, is_square, 0, N);
    FOR (j, N) {
        const vector kept = j + 1 < N ? upper[j] & mask : upper[j];
        const vector carried = j ? kept + (upper[j - 1] >> r.bits) : kept;
        x[j] = in_order((r.is_25519 ? upper[j] : carried) * wrap + (high[j] << shift)) + low[j];
    }
}

/* For 2^127 - 1. The limbs are below 2^49, so they can take the wrap of 4 and a square's factor 2
 * before they are multiplied. The lowest limb comes last, as it is the last to be ready. */
KERNEL_INLINE void multiply_mersenne(vector *x, const vector *a, const vector *b, bool is_square) {
    vector low[3] = {0}, high[3] = {0};
    UNROLLED
    for (int i = 2; i >= 0; i--)
        FOR (j, 3) {
            const int column = (i + (int)j) % 3,
                      shift = (i + j >= 3) * 2 + (is_square && (int)j > i);
            if (!is_square || (int)j >= i)
                add_limb_product(low + column, high + (column + 1) % 3, a[i], b[j] << shift);
        }
    FOR (j, 3)
        x[j] = low[j] + (high[j] << (j ? 9 : 11));
}

KERNEL_INLINE void multiply(PACKED, radix r, vector *x, const vector *a, const vector *b,
                            bool is_square) {
    vector low[2 * MOST_LIMBS], high[2 * MOST_LIMBS];
    FOR (k, 2 * N)
        low[k] = high[k] = vector_of(0);
    if (r.is_mersenne) {
        multiply_mersenne(x, a, b, is_square);
    } else if (r.wrap) {
        multiply_wrapping(P, r, x, low, high, a, b, is_square && N > 3);
    } else {
        add_columns(P, low, high, a, b, is_square && N > 3, 0, 2 * N);
        reduce(P, x, low, high);
    }
}

INLINE vector term_limb(const hecc_packed_term *term, bool is_whole, bool has_factors, vector twist,
                        vector x, vector multiple) {
    const vector order = *(const vector *)term->order ^ twist;
    x = vector_permute(is_whole ? ALL_LANES : term->lanes, order, x, multiple - x);
    return has_factors ? x * *(const vector *)term->factors : x;
}

/* What the sums of a level read. */
typedef struct {
    pack latest, latest_multiple;
    vector twist; /* 4 exchanges the halves of the latest pack */
    const pack *kept;
} sources;

KERNEL_INLINE void add_terms(PACKED, vector *sum, const hecc_sum_outline *outline, bool has_factors,
                             const hecc_packed_sum *S, const sources *from) {
    const hecc_packed_term *const t = S->terms;
#define FRESH(i)                                                                   \
    term_limb(t + i, outline->is_whole, has_factors, from->twist, from->latest[j], \
              from->latest_multiple[j])
    if (outline->is_in_place)
        FOR (j, N)
            sum[j] = from->latest[j];
    else if (outline->fresh == 4)
        FOR (j, N)
            sum[j] = (FRESH(0) + FRESH(1)) + (FRESH(2) + FRESH(3));
    else if (outline->fresh == 3)
        FOR (j, N)
            sum[j] = FRESH(0) + FRESH(1) + FRESH(2);
    else if (outline->fresh == 2)
        FOR (j, N)
            sum[j] = FRESH(0) + FRESH(1);
    else
        FOR (j, N)
            sum[j] = outline->fresh ? FRESH(0) : vector_of(0);
    if (outline->has_offset || outline->count > outline->fresh) {
        pack earlier; /* this part need not wait for the latest pack */
        FOR (j, N)
            earlier[j] = *(const vector *)S->offset[j];
        for (size_t i = outline->fresh; i < outline->count; i++)
            FOR (j, N)
                earlier[j] += term_limb(t + i, false, has_factors, vector_of(0),
                                        from->kept[t[i].source][j], vector_of(0));
        FOR (j, N)
            sum[j] += earlier[j];
    }
}

KERNEL_INLINE void add_up(PACKED, radix r, vector *sum, const hecc_sum_outline *outline,
                          const hecc_packed_sum *S, const sources *from) {
    if (outline->has_factors)
        add_terms(P, sum, outline, true, S, from);
    else
        add_terms(P, sum, outline, false, S, from);
    if (outline->needs_carry)
        carry(P, r, sum);
}

KERNEL_INLINE void twisted(PACKED, vector *r, const vector *x, vector twist) {
    FOR (j, N)
        r[j] = vector_permute(ALL_LANES, LANE_NUMBERS ^ twist, x[j], x[j]);
}

/* The lowest limb of q p, divided by p, is q. */
INLINE lane_bits zeros_among(PACKED, radix r, const vector *x) {
    const vector lowest = x[0] + (x[N - 1] >> r.bits) * r.wrap;
    const vector q = add_low(vector_of(0), lowest, vector_of(P->p_inverse));
    return vector_below(q & (((int64_t)1 << r.bits) - 1), vector_of((limb)1 << P->excess_bits));
}

KERNEL_INLINE void run_level(PACKED, radix r, const hecc_level_outline *outline,
                             const hecc_packed_level *level, vector *x, vector twist, pack *kept,
                             size_t source) {
    sources from;
    from.twist = twist, from.kept = kept;
    if (outline->carries_first)
        carry(P, r, x);
    if (outline->is_kept)
        twisted(P, kept[source], x, twist);
    FOR (j, N)
        from.latest[j] = x[j], from.latest_multiple[j] = vector_of(level->multiple[j]);
    if (outline->is_paired)
        FOR (j, N) {
            from.latest[j] = vector_neighbours(x[j]) +
                             vector_select(ODD_LANES, from.latest_multiple[j] - x[j], x[j]);
            from.latest_multiple[j] += from.latest_multiple[j];
        }
    pack a, b;
    add_up(P, r, a, &outline->a, &level->a, &from);
    if (!outline->multiplies) {
        FOR (j, N)
            x[j] = a[j];
    } else if (outline->is_square) {
        multiply(P, r, x, a, a, true);
    } else {
        add_up(P, r, b, &outline->b, &level->b, &from);
        multiply(P, r, x, a, b, false);
    }
}

/* The outlines of the programs that matter most. Where a program has one, the compiler knows it
 * too, and leaves out all the tests on it. */
typedef struct {
    size_t count;
    hecc_level_outline levels[3];
} known_outline;

#define CARRIED(fresh_terms, terms, ...) \
    {.needs_carry = true, .fresh = fresh_terms, .count = terms, __VA_ARGS__}
#define WHOLE(terms, ...) {.is_whole = true, .fresh = terms, .count = terms, __VA_ARGS__}

/* clang-format off */
static const known_outline kummer_ladder = {3, { /* with small constants */
    {true, .carries_first = true, .is_paired = true,
     .a = CARRIED(2, 2, .is_whole = true, .has_factors = true), .b = WHOLE(2)},
    {true, .carries_first = true, .is_paired = true, .is_square = true, .a = WHOLE(2)},
    {true, .carries_first = true,
     .a = WHOLE(1, .is_in_place = true), .b = {.has_offset = true, .count = 1}}}};
static const known_outline x_ladder = {3, {
    {true, .a = CARRIED(2, 2), .b = CARRIED(2, 2)},
    {true, .is_kept = true, .a = CARRIED(2, 2), .b = CARRIED(2, 2, .has_offset = true)},
    {true, .a = CARRIED(1, 2, .is_in_place = true), .b = CARRIED(0, 3, .has_offset = true)}}};
static const known_outline edwards_doubling = {2, {
    {true, .is_square = true, .a = CARRIED(2, 2)},
    {true, .a = CARRIED(3, 3), .b = CARRIED(3, 3, .has_factors = true)}}};
/* clang-format on */

INLINE bool has_outline(const hecc_packed_program *program, const known_outline *known) {
    bool agrees = program->count == known->count;
    for (size_t i = 0; agrees && i < known->count; i++)
        agrees = !memcmp(&program->levels[i].outline, known->levels + i, sizeof *known->levels);
    return agrees;
}

KERNEL_INLINE bool run(PACKED, radix r, const known_outline *known,
                       const hecc_packed_program *program, limb *state, const limb *second,
                       const limb *k, size_t times) {
    const hecc_packed_level *const levels = program->levels;
    pack x, kept[HECC_PACKED_LEVELS + 1] __attribute__((aligned(64)));
    FOR (j, N) {
        x[j] = ((const vector *)state)[j];
        kept[0][j] = second ? ((const vector *)second)[j] : vector_of(0);
    }
    lane_bits failed = 0;
    limb swapped = 0;
    while (times--) {
        const limb bit = k ? limbs_bit(k, times) : 0;
        const vector twist = vector_of((swapped ^ bit) * (LANES / 2)), none = vector_of(0);
        swapped = bit;
        if (known)
            FOR (i, known->count)
                run_level(P, r, known->levels + i, levels + i, x, i ? none : twist, kept, i + 1);
        else
            for (size_t i = 0; i < program->count; i++)
                run_level(P, r, &levels[i].outline, levels + i, x, i ? none : twist, kept, i + 1);
        if (program->tested)
            failed |= zeros_among(P, r, x) & program->tested;
    }
    twisted(P, (vector *)state, x, vector_of(swapped * (LANES / 2)));
    return !failed;
}

bool TABLE(const hecc_packed *P, const hecc_packed_program *program, limb *state,
           const limb *second, const limb *k, size_t times) {
    const radix mersenne = {43, 4, .is_mersenne = true}, of_25519 = {51, 19, .is_25519 = true};
    const bool is_mersenne = N == 3 && P->radix == 43 && P->wrap == mersenne.wrap;
    const bool is_25519 = N == 5 && P->radix == 51 && P->wrap == of_25519.wrap;
    const radix any = {.bits = (int)P->radix, .wrap = P->wrap};
#define RUN(radix, known) run(P, radix, known, program, state, second, k, times)
    if (is_mersenne)
        return has_outline(program, &kummer_ladder) ? RUN(mersenne, &kummer_ladder)
                                                    : RUN(mersenne, NULL);
    if (is_25519)
        return has_outline(program, &edwards_doubling) ? RUN(of_25519, &edwards_doubling)
               : has_outline(program, &x_ladder)       ? RUN(of_25519, &x_ladder)
                                                       : RUN(of_25519, NULL);
    return RUN(any, NULL);
}
