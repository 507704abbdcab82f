/* Moving values into and out of lanes. This is compiled for each back end, and exports TABLE. */
#include "lanes/hash.h"
#include "lanes/kernels.h"
#include "lanes/vector.h"

#define AT(words, word, i) (*(vector *)((words) + (word) * width + (i)))

/* Each round exchanges one bit of the row's number with the same bit of the lane's. */
INLINE void transpose(vector *a) {
    FOR (round, 3) {
        const int bit = 1 << round;
        const vector is_upper = LANE_NUMBERS & bit;
        const vector lower = (LANE_NUMBERS & ~bit) + (is_upper << (3 - round)), upper = lower + bit;
        FOR (i, LANES)
            if (!(i & bit)) {
                const vector first = a[i], second = a[i + bit];
                a[i] = vector_permute(ALL_LANES, lower, first, second);
                a[i + bit] = vector_permute(ALL_LANES, upper, first, second);
            }
    }
}

INLINE lane_bits first_lanes(size_t count) {
    return (lane_bits)((1u << count) - 1);
}

INLINE void gather_words(limb *r, const limb *const *rows, size_t word, size_t count,
                         size_t width) {
    for (size_t i = 0; i < width; i += LANES) {
        vector block[LANES];
        FOR (j, LANES)
            block[j] = vector_load(first_lanes(count), rows[i + j] + word);
        transpose(block);
        FOR (j, LANES)
            if (j < count)
                AT(r, word + j, i) = block[j];
    }
}

/* With a constant count, the compiler leaves out the part of the transposition that is not used. */
static void gather(limb *r, const limb *const *rows, size_t words, size_t width) {
    for (size_t word = 0; word < words; word += LANES)
        if (words - word == 2)
            gather_words(r, rows, word, 2, width);
        else if (words - word == 4)
            gather_words(r, rows, word, 4, width);
        else
            gather_words(r, rows, word, smaller(words - word, LANES), width);
}

static void scatter(limb *const *rows, const limb *a, size_t words, size_t width) {
    for (size_t word = 0; word < words; word += LANES)
        for (size_t i = 0, count = smaller(words - word, LANES); i < width; i += LANES) {
            vector block[LANES];
            FOR (j, LANES)
                block[j] = j < count ? AT(a, word + j, i) : vector_of(0);
            transpose(block);
            FOR (j, LANES)
                vector_store(first_lanes(count), rows[i + j] + word, block[j]);
        }
}

static void change_radix(limb *r, size_t r_words, int to, const limb *a, size_t a_words, int from,
                         size_t width) {
    const limb mask = ~(limb)0 >> (LIMB_BITS - to);
    size_t first = 0; /* the first word of a that reaches into this one of r */
    int skipped = 0;  /* the bits of it that lie below */
    for (size_t word = 0; word < r_words; word++) {
        const bool has_second = first + 1 < a_words,
                   has_third = first + 2 < a_words && 2 * from - skipped < to;
        const int gap = from - skipped; /* where the second word goes, which is at most 64 */
        for (size_t i = 0; i < width; i += LANES) {
            unsigned_vector sum = {0};
            if (first < a_words)
                sum = (unsigned_vector)AT(a, first, i) >> skipped;
            if (has_second)
                sum |= (unsigned_vector)AT(a, first + 1, i) << (gap - 1) << 1;
            if (has_third)
                sum |= (unsigned_vector)AT(a, first + 2, i) << (gap + from);
            AT(r, word, i) = (vector)(sum & mask);
        }
        for (skipped += to; skipped >= from; skipped -= from)
            first++;
    }
}

static void swap(limb *a, limb *b, lane_mask chosen, size_t words, size_t width) {
    for (size_t i = 0; i < width; i += LANES, chosen >>= LANES)
        for (size_t word = 0; word < words; word++) {
            const vector x = AT(a, word, i), y = AT(b, word, i);
            AT(a, word, i) = vector_select((lane_bits)chosen, y, x);
            AT(b, word, i) = vector_select((lane_bits)chosen, x, y);
        }
}

static void cross(limb *r, const limb *a, size_t distance, size_t words, size_t width) {
    const vector order = LANE_NUMBERS ^ (int64_t)(distance % LANES);
    for (size_t word = 0; word < words; word++)
        for (size_t i = 0; i < width; i += LANES) {
            const vector x = AT(a, word, i ^ (distance / LANES * LANES));
            AT(r, word, i) = vector_permute(ALL_LANES, order, x, x);
        }
}

static void hash(limb *r, limb seed, const limb *a, size_t words, size_t width) {
    for (size_t i = 0; i < width; i += LANES) {
        unsigned_vector h = (unsigned_vector)vector_of(seed);
        for (size_t word = 0; word < words; word++)
            HASH_TAKE(h, (unsigned_vector)AT(a, word, i));
        HASH_TAKE(h, 0);
        AT(r, 0, i) = (vector)h;
    }
}

const lane_moves TABLE = {gather, scatter, change_radix, swap, cross, hash};
