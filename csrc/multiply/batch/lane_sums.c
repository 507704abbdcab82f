/* Each scalar is made odd, and written with one odd digit for each window (Joye and Tunstall 2009).
 * A short scalar begins with digits that cancel, so lengths may be mixed. */
#include "multiply/batch/lane_sums.h"
#include "multiply/loops.h"
#include "multiply/public/split.h"

#define SHARING_AN_INVERSION 128 /* elements; more would not stay in the cache */

/* The terms, in rows with one term for each sum. Only the last row may be short. */
typedef struct {
    const lane_work *X;
    multiples terms;
    size_t sums, rows, frames; /* the last is for one row */
    size_t window, windows;
    size_t words; /* of an addend */
    limb *table;  /* for each lane of each row, the multiples 1 - 2^window, ..., -1, 1, ... */
    lane_mask *failed;
    lane_batch sum, spare, addend;
} lane_windows;

size_t lane_sums_at_once(const hecc_lanes *L) {
    const bool inverts =
        L->programs[HECC_LANE_DOUBLE].count > 1 || L->programs[HECC_LANE_ADD].count > 1;
    return inverts ? SHARING_AN_INVERSION : hecc_lane_width(L->field.limbs);
}

/* Counts additions. With its share of a normalisation, a multiple costs about one and a half. */
static size_t cheapest_window(size_t bits) {
    size_t w = 1;
    while (w < HECC_MAX_WINDOW && 4 * bits / (w * (w + 1)) > (size_t)3 << w)
        w++;
    return w;
}

/* The terms that a row has. A lane beyond them repeats the last. */
static size_t row_length(const lane_windows *S, size_t row) {
    return smaller(S->sums, S->terms.count - row * S->sums);
}

static limb *table_entry(const lane_windows *S, size_t row, size_t lane, size_t entry) {
    const size_t owner = row * S->frames * S->X->width + lane;
    return S->table + ((owner << S->window) + entry) * S->words;
}

/* `addends` has all rows for the first multiple, then all for the next, and so on. */
static void fill_table(const lane_windows *S, lane_batch addends, bool negative) {
    const lane_work *X = S->X;
    const size_t half = (size_t)1 << (S->window - 1);
    for (size_t i = 0; i < half; i++)
        for (size_t frame = 0; frame < S->rows * S->frames;
             frame++, addends.data += addends.stride) {
            limb *entries[MOST_WIDTH];
            for (size_t j = 0; j < X->width; j++)
                entries[j] =
                    table_entry(S, 0, frame * X->width + j, negative ? half - 1 - i : half + i);
            X->moves->scatter(entries, addends.data, S->words, X->width);
        }
}

static void tabulate(const lane_windows *S, const hecc_group *G) {
    const lane_work *X = S->X;
    const work_mark mark = work_save(X->W);
    const size_t frames = S->rows * S->frames, all = frames << (S->window - 1);
    const size_t variables = 2 * G->weight, element = program_of(X, HECC_LANE_ENTER)->result;
    const size_t addend = program_of(X, HECC_LANE_TO_ADDEND)->result;
    const lane_batch odd = lane_batch_take(X, all, larger(element, addend)),
                     addends = lane_batch_take(X, all, addend);
    const lane_batch bases = lane_batch_take(X, frames, variables),
                     twice = lane_batch_take(X, frames, element);
    lane_mask *failed = failures_take(X, all);
    for (size_t row = 0; row < S->rows; row++) {
        const limb *divisors = S->terms.divisors + row * S->sums * G->divisor_limbs;
        for (size_t frame = 0; frame < S->frames; frame++) {
            const limb *rows[MOST_WIDTH];
            for (size_t j = 0; j < X->width; j++) {
                const limb *a = divisors + smaller(frame * X->width + j, row_length(S, row) - 1) *
                                               G->divisor_limbs;
                failed[row * S->frames + frame] |= (lane_mask)!is_generic(G, a) << j;
                rows[j] = a + 1;
            }
            frame_import(X, lane_batch_from(X, bases, row * S->frames + frame, 0).data, rows,
                         variables);
        }
    }
    lane_batch_run(X, HECC_LANE_ENTER, frames, failed, odd, bases, NO_BATCH, NO_BATCH);
    if (S->window > 1) {
        lane_batch_run(X, HECC_LANE_DOUBLE, frames, failed, twice, odd, NO_BATCH, NO_BATCH);
        lane_batch_run(X, HECC_LANE_TO_ADDEND, frames, failed, addends, twice, NO_BATCH, NO_BATCH);
    }
    for (size_t done = frames; done < all; done += frames)
        lane_batch_run(X, HECC_LANE_ADD, frames, failed, lane_batch_from(X, odd, done, 0),
                       lane_batch_from(X, odd, done - frames, 0), addends, NO_BATCH);
    lane_batch_run(X, HECC_LANE_TO_ADDEND, all, failed, addends, odd, NO_BATCH, NO_BATCH);
    fill_table(S, addends, false);
    lane_batch_run(X, HECC_LANE_NEGATE_ADDEND, all, failed, odd, addends, NO_BATCH, NO_BATCH);
    fill_table(S, odd, true);
    for (size_t frame = 0; frame < all; frame++)
        S->failed[frame % S->frames] |= failed[frame];
    work_release(X->W, mark);
}

static const limb *scalar_at(const lane_windows *S, size_t row, size_t lane) {
    const size_t term = row * S->sums + smaller(lane, row_length(S, row) - 1);
    return S->terms.scalars + term * S->terms.k_limbs;
}

/* Window i of k/2, with the highest bit set, is the place of digit i in the table. After the last
 * digit comes -1, which is for the even scalars. `wanted` gets the lanes that take the addend. */
static void look_up(const lane_windows *S, lane_mask *wanted, size_t row, size_t digits_left) {
    const lane_work *X = S->X;
    const size_t half = (size_t)1 << (S->window - 1), length = row_length(S, row);
    const size_t top = digits_left == S->windows ? half : 0;
    for (size_t frame = 0, lane = 0; frame < S->frames; frame++) {
        const limb *entries[MOST_WIDTH];
        lane_mask taking = 0;
        for (size_t j = 0; j < X->width; j++, lane++) {
            const limb *k = scalar_at(S, row, lane);
            const size_t position = digits_left ? (digits_left - 1) * S->window + 1 : 0;
            const limb bits = bits_from(k, S->terms.k_limbs, position);
            entries[j] =
                table_entry(S, row, lane, digits_left ? (bits & (2 * half - 1)) | top : half - 1);
            taking |= (lane_mask)((lane < length || !row) & (digits_left || !(bits & 1))) << j;
        }
        wanted[frame] = taking;
        X->moves->gather(lane_batch_from(X, S->addend, frame, 0).data, entries, S->words, X->width);
    }
}

static void start(void *state, size_t column) {
    lane_windows *S = state;
    lane_mask wanted[SHARING_AN_INVERSION / 8];
    look_up(S, wanted, 0, column + 1);
    lane_batch_run(S->X, HECC_LANE_FROM_ADDEND, S->frames, S->failed, S->sum, S->addend, NO_BATCH,
                   NO_BATCH);
}

static void twice(void *state, bool before_double) {
    lane_windows *S = state;
    const hecc_lane_operation doubling =
        before_double ? HECC_LANE_DOUBLE_BEFORE_DOUBLE : HECC_LANE_DOUBLE_BEFORE_ADD;
    lane_batch_run(S->X, doubling, S->frames, S->failed, S->spare, S->sum, NO_BATCH, NO_BATCH);
    lane_batches_swap(&S->sum, &S->spare);
}

/* The lanes that do not want their addend keep their sum, and cannot fail here. */
static void add_digit(lane_windows *S, hecc_lane_operation addition, size_t row,
                      size_t digits_left) {
    const lane_work *X = S->X;
    const lane_mask all = ~(lane_mask)0 >> (MOST_WIDTH - X->width);
    lane_mask wanted[SHARING_AN_INVERSION / 8], failed[SHARING_AN_INVERSION / 8] = {0};
    look_up(S, wanted, row, digits_left);
    lane_batch_run(X, addition, S->frames, failed, S->spare, S->sum, S->addend, NO_BATCH);
    lane_batches_swap(&S->sum, &S->spare);
    for (size_t frame = 0; frame < S->frames; frame++) {
        S->failed[frame] |= failed[frame] & wanted[frame];
        if (wanted[frame] != all)
            X->moves->swap(lane_batch_from(X, S->sum, frame, 0).data,
                           lane_batch_from(X, S->spare, frame, 0).data, ~wanted[frame],
                           S->sum.stride / X->width, X->width);
    }
}

static void add(void *state, size_t row, size_t column, bool before_double) {
    add_digit(state, before_double ? HECC_LANE_ADD_BEFORE_DOUBLE : HECC_LANE_ADD, row, column + 1);
}

static void correct(void *state, size_t row) {
    add_digit(state, HECC_LANE_ADD, row, 0);
}

static bool all_have_failed(void *state) {
    const lane_windows *S = state;
    size_t lane = 0;
    while (lane < S->sums && has_failed(S->X, S->failed, lane))
        lane++;
    return lane == S->sums;
}

const lane_mask *lane_sums(const group_work *J, const lane_work *X, limb *r, size_t sums,
                           multiples terms) {
    const hecc_group *G = J->G;
    REQUIRE(sums <= terms.count && sums <= SHARING_AN_INVERSION);
    lane_windows S = {.X = X, .sums = sums, .frames = frames_for(X, sums)};
    S.failed = failures_take(X, S.frames);
    const work_mark mark = work_save(J->W);
    S.terms = G->splitting ? split_terms(J, terms, sums) : terms;
    S.rows = (S.terms.count + sums - 1) / sums;
    const size_t bits = larger(longest_scalar(S.terms), 1);
    S.window = X->L->window ? (size_t)X->L->window : cheapest_window(bits);
    S.windows = (bits + S.window - 1) / S.window;

    const size_t variables = 2 * G->weight, element = program_of(X, HECC_LANE_ENTER)->result;
    const size_t addend = program_of(X, HECC_LANE_TO_ADDEND)->result;
    S.words = addend * X->L->field.limbs;
    S.table = work_take(J->W, (S.rows * S.frames * X->width << S.window) * S.words);
    S.sum = lane_batch_take(X, S.frames, element);
    S.spare = lane_batch_take(X, S.frames, element);
    S.addend = lane_batch_take(X, S.frames, larger(addend, variables));
    tabulate(&S, G);
    loop_over_windows((window_steps){start, twice, add, correct, all_have_failed}, &S, S.rows,
                      S.windows, S.window);
    lane_batch_run(X, HECC_LANE_LEAVE, S.frames, S.failed, S.addend, S.sum, NO_BATCH, NO_BATCH);
    lane_batch_export(X, r + 1, G->divisor_limbs, sums, S.addend, variables);
    for (size_t i = 0; i < sums; i++)
        r[i * G->divisor_limbs] = G->generic;
    work_release(J->W, mark);
    return S.failed;
}
