/* Fixed windows on a secret scalar, for any suite. The tables are public. A failure of a formula is
 * gathered in one flag, which the caller makes public. So no peer may be able to steer it. The plan
 * makes sure of that in one of three ways.
 *
 * Complete formulae never fail. Those on an Edwards curve are so in a group of odd order.
 *
 * The Jacobian formulae of genus 1 fail only where the sum is zero, the addend or its negative. All
 * of these are multiples of one base, so that depends on the scalar alone. It needs leading digits
 * that add up to a multiple of the order, or for a split scalar to a relation. Before the last
 * column, or the last row of a comb, they are too short for that. So those last additions take the
 * complete formulae of Renes, Costello and Batina (2016). Only a short relation can set the flag,
 * and it does so for every peer alike.
 *
 * Any other formulae take a mask. The sum starts from a secret random element R, and 2^n R is taken
 * off after the n doublings. So every first operand is unknown to the peer, and is as likely to be
 * exceptional as a random one. Only the flag could tell of R, and the caller draws a new R whenever
 * that is set. Every second operand is public, and tables.c has tested it. The last result is the
 * product itself, and to make that exceptional the peer would need the whole scalar. */
#include "lanes/pack.h"
#include "multiply/loops.h"
#include "multiply/public/split.h"
#include "multiply/secret/secret.h"

#define COLUMN_PARTS 4

typedef struct {
    secret_work *X;
    limb *sum, *spare, *addend;
    const limb *tables;
    size_t window, columns;
    uint8_t *digits;      /* for each row its columns, and then the digit that corrects it */
    limb *even;           /* for each row, a mask that says whether to correct it; or NULL */
    size_t complete_from; /* the row of column 0 from which the complete formulae take over */
    operation doublings[2], additions[2]; /* by `before_double` */
    bool has_begun;
} secret_sum;

/* ---- Digits ---- */

static uint8_t *digits_of_row(const secret_sum *S, size_t row) {
    return S->digits + row * (S->columns + 1);
}

/* Writes `count` digits of a with its lowest bit set, and then the digit -1. With `negative` all
 * ones, it negates them all. a has n limbs. */
static void recode_odd(uint8_t *digits, size_t count, size_t stride, size_t window, const limb *a,
                       size_t n, limb negative) {
    const limb all = ((limb)1 << window) - 1, half = all / 2 + 1;
    for (size_t i = 0; i < count; i++) {
        const limb rank = bits_from(a, n, i * window + 1) | (i + 1 == count ? half : 0);
        digits[i * stride] = (uint8_t)((rank ^ negative) & all);
    }
    if (stride == 1)
        digits[count] = (uint8_t)(((half - 1) ^ negative) & all);
}

/* An even k is replaced by the negative of order - k, which is odd. */
static void recode_whole(secret_sum *S, const limb *k) {
    const hecc_secret_kernel *K = S->X->K;
    const hecc_field *L = K->plan.scalars;
    limb *odd = take(S->X, L->limbs);
    const limb even = opaque((k[0] & 1) - 1);
    L->ops.neg(odd, k, L);
    limbs_select(odd, even, odd, k, L->limbs);
    recode_odd(S->digits, K->rows * K->columns, K->plan.is_comb ? 2 : 1, S->window, odd, L->limbs,
               even);
}

static limb *parts_of(secret_work *X, const hecc_splitting *splitting, const limb *k) {
    const size_t n = splitting->part_limbs;
    limb *parts = take(X, splitting->parts * n), *room = take(X, splitting->fraction_limbs + n);
    split_scalar(parts, room, splitting, k, X->K->plan.scalars->limbs);
    return parts;
}

static void recode_parts(secret_sum *S, const hecc_splitting *splitting, const limb *k) {
    const size_t n = splitting->part_limbs;
    limb *part = parts_of(S->X, splitting, k);
    S->even = take(S->X, splitting->parts);
    for (size_t row = 0; row < splitting->parts; row++, part += n) {
        const limb negative = take_magnitude(part, part, n);
        S->even[row] = opaque((part[0] & 1) - 1);
        recode_odd(digits_of_row(S, row), S->columns, 1, S->window, part, n, negative);
    }
}

/* ---- Entries ---- */

/* Negates an entry where the mask is all ones. */
INLINE void negate_if(const secret_sum *S, limb *a, limb mask) {
    const hecc_field *F = S->X->env.field;
    for (uint64_t left = S->X->K->layout.negated; left; left &= left - 1) {
        limb *v = a + (size_t)__builtin_ctzll(left) * F->limbs;
        F->ops.neg(S->spare, v, F);
        limbs_select(v, mask, S->spare, v, F->limbs);
    }
}

static void look_up(const secret_sum *S, size_t row, size_t column) {
    const table_layout layout = S->X->K->layout;
    const limb *table = S->tables + row * table_limbs(layout, S->window);
    const limb rank = digits_of_row(S, row)[column], half = (limb)1 << (S->window - 1);
    const limb negative = opaque((rank >> (S->window - 1)) - 1),
               size = (rank ^ negative) & (half - 1);
    if (layout.negated) {
        S->X->K->look_up(S->addend, table, half, layout.limbs, size);
        negate_if(S, S->addend, negative);
    } else {
        S->X->K->look_up(S->addend, table, 2 * half, layout.limbs, 2 * size - negative);
    }
}

/* The columns of Faz-Hernandez, Longa and Sanchez (2015), for FourQ's four parts. Each digit of the
 * first part is 1 or -1, and the digits of the others are 0 or the same. So a column is a sign and
 * one of eight sums of images. The table of those sums depends on the signs, so it is secret. */
static void recode_columns(secret_sum *S, const hecc_splitting *splitting, const limb *k) {
    secret_work *X = S->X;
    const size_t n = splitting->part_limbs, limbs = X->K->layout.limbs,
                 half = 1 << (COLUMN_PARTS - 1);
    limb *parts = parts_of(X, splitting, k), *table = take(X, half * limbs);
    for (size_t j = 0; j < COLUMN_PARTS; j++) {
        limb *image = j ? S->addend : table;
        limbs_copy(image, S->tables + j * limbs, limbs);
        negate_if(S, image, take_magnitude(parts + j * n, parts + j * n, n));
        for (size_t i = 0, filled = ((size_t)1 << j) / 2; i < filled; i++)
            run(X, OP_ADD, table + (filled + i) * limbs, table + i * limbs, image);
    }
    REQUIRE(S->columns <= n * LIMB_BITS);
    S->tables = table;
    S->window = COLUMN_PARTS;
    S->even = take(X, 1);
    S->even[0] = opaque((parts[0] & 1) - 1);
    limb carries[COLUMN_PARTS] = {0}; /* a digit -1 leaves 1 more for the columns above it */
    for (size_t i = 0; i < S->columns; i++) {
        const limb negated = i + 1 < S->columns ? limbs_bit(parts, i + 1) ^ 1 : 0;
        limb rank = half;
        _Pragma("GCC unroll 3") for (size_t j = 1; j < COLUMN_PARTS; j++) {
            const limb sum = limbs_bit(parts + j * n, i) + carries[j];
            rank |= (sum & 1) << (j - 1);
            carries[j] = (sum + negated) >> 1;
        }
        S->digits[i] = (uint8_t)((rank ^ -negated) & (2 * half - 1));
    }
    S->digits[S->columns] = (uint8_t)(half - 1);
}

/* ---- Steps ---- */

INLINE void step(secret_sum *S, operation operation) {
    run(S->X, operation, S->spare, S->sum, S->addend);
    swap_elements(&S->sum, &S->spare);
}

static void take_addend(secret_sum *S, bool before_double) {
    const hecc_group *G = S->X->K->group;
    if (S->has_begun)
        step(S, S->additions[before_double]);
    else if (addends_are_divisors(G) && has_formula(G, OP_ENTER))
        run(S->X, OP_ENTER, S->sum, S->addend, NULL);
    else
        limbs_copy(S->sum, S->addend, S->X->size);
    S->has_begun = true;
}

static void add_divisor(secret_sum *S, const limb *elements) {
    secret_work *X = S->X;
    const hecc_group *G = X->K->group;
    if (addends_are_divisors(G))
        limbs_copy(S->addend, elements, G->divisor_limbs - 1);
    else
        run(X, OP_ENTER, S->addend, elements, NULL);
    if (has_formula(G, OP_ADD_NORMALISED)) {
        limb *scale = take(X, X->size), *inverse = scale + G->field->limbs;
        run(X, OP_SCALE, scale, S->addend, NULL);
        G->field->ops.inv_fixed_time(inverse, scale, G->field);
        run(X, OP_UNSCALE, S->spare, S->addend, inverse);
        swap_elements(&S->addend, &S->spare);
    }
    take_addend(S, false);
}

/* (X, Y, Z) becomes (X Z, Y, Z^3). From here on, a sum may be zero. */
static void go_complete(secret_sum *S) {
    secret_work *X = S->X;
    const hecc_field *F = X->env.field;
    limb *Z = S->sum + 2 * F->limbs;
    F->ops.mul(S->sum, S->sum, Z, F);
    F->ops.sqr(S->spare, Z, F);
    F->ops.mul(Z, Z, S->spare, F);
    X->suite = &X->K->group->complete;
    X->env = env_for(X->suite, X->env);
}

INLINE void add(void *state, size_t row, size_t column, bool before_double) {
    secret_sum *S = state;
    const limb was_sound = S->X->is_sound;
    const bool is_complete = column == 0 && row >= S->complete_from;
    if (is_complete && S->has_begun && S->X->suite != &S->X->K->group->complete)
        go_complete(S);
    look_up(S, row, column);
    take_addend(S, before_double);
    if (is_complete)
        S->X->is_sound = was_sound;
}

INLINE void start(void *state, size_t column) {
    add(state, 0, column, false);
}

INLINE void twice(void *state, bool before_double) {
    secret_sum *S = state;
    step(S, S->doublings[before_double]);
}

INLINE void correct(void *state, size_t row) {
    secret_sum *S = state;
    secret_work *X = S->X;
    if (!S->even)
        return;
    const limb was_sound = X->is_sound;
    look_up(S, row, S->columns);
    run(X, S->additions[false], S->spare, S->sum, S->addend);
    limbs_select(S->sum, S->even[row], S->spare, S->sum, X->size);
    if (X->suite == &X->K->group->complete)
        X->is_sound = was_sound;
}

/* ---- Steps across the vector lanes. Only complete formulae run so, and no test is read. ---- */

typedef struct {
    secret_sum *S;
    const hecc_packed *P;
    pack sum, addend;
    size_t doublings; /* that are still to do */
} packed_sum;

static void look_up_packed(packed_sum *T, pack *r, size_t row, size_t column) {
    const secret_work *X = T->S->X;
    look_up(T->S, row, column);
    pack_import(T->P, X->env.field, r, T->S->addend, NULL, X->suite->suite->variables);
}

static void start_packed(void *state, size_t column) {
    packed_sum *T = state;
    look_up_packed(T, &T->sum, 0, column);
}

INLINE void twice_packed(void *state, UNUSED bool before_double) {
    ((packed_sum *)state)->doublings++;
}

/* The addend is written limb by limb, so it is made before the doublings and read after them. */
static void add_packed(void *state, size_t row, size_t column, UNUSED bool before_double) {
    packed_sum *T = state;
    look_up_packed(T, &T->addend, row, column);
    if (T->doublings)
        pack_run(T->P, HECC_PACKED_DOUBLE, &T->sum, NULL, NULL, T->doublings);
    T->doublings = 0;
    pack_run(T->P, HECC_PACKED_ADD, &T->sum, &T->addend, NULL, 1);
}

static void correct_packed(void *state, size_t row) {
    packed_sum *T = state;
    if (!T->S->even)
        return;
    const pack before = T->sum;
    add_packed(T, row, T->S->columns, false);
    limbs_select((limb *)&T->sum, T->S->even[row], (limb *)&T->sum, (const limb *)&before,
                 T->P->limbs * PACK_VALUES);
}

static void sum_across_lanes(secret_sum *S) {
    const secret_work *X = S->X;
    packed_sum T = {.S = S, .P = X->suite->packed};
    loop_over_windows((window_steps){start_packed, twice_packed, add_packed, correct_packed, NULL},
                      &T, X->K->rows, X->K->columns, X->K->plan.window);
    pack_export(T.P, X->env.field, S->sum, NULL, &T.sum, X->suite->suite->variables);
}

/* ---- The whole sum ---- */

static void leave(secret_work *X, limb *r, const limb *a, limb *spare) {
    const hecc_field *F = X->env.field;
    if (X->suite->formulas[OP_DENOMINATOR]) {
        run(X, OP_DENOMINATOR, r, a, NULL);
        F->ops.inv_fixed_time(spare, r, F);
    }
    if (X->suite->formulas[OP_LEAVE])
        run(X, OP_LEAVE, r, a, spare);
    else
        limbs_copy(r, a, X->K->group->divisor_limbs - 1);
}

size_t secret_windows_limbs(const hecc_secret_kernel *K) {
    const hecc_splitting *S = K->group->splitting;
    const size_t parts = S ? (S->parts + 1) * (S->part_limbs + 1) + S->fraction_limbs : 0;
    return K->rows * (K->columns + 1) / sizeof(limb) + 1 + parts + K->plan.scalars->limbs;
}

void secret_windows(secret_work *X, limb *r, const limb *tables, const limb *k, const limb *mask) {
    const hecc_secret_kernel *K = X->K;
    const hecc_group *G = K->group;
    secret_sum S = {.X = X,
                    .sum = take(X, X->size),
                    .spare = take(X, X->size),
                    .addend = take(X, X->size),
                    .tables = tables,
                    .window = K->plan.window,
                    .columns = K->columns,
                    .digits = (uint8_t *)take(X, K->rows * (K->columns + 1) / sizeof(limb) + 1),
                    .complete_from = !G->complete.suite || mask ? K->rows
                                     : K->plan.is_comb          ? K->rows - 1
                                                                : 0,
                    .doublings = {operation_or(G, OP_DOUBLE_BEFORE_ADD, OP_DOUBLE),
                                  operation_or(G, OP_DOUBLE_BEFORE_DOUBLE, OP_DOUBLE)},
                    .additions = {addition_of_addends(G, false), addition_of_addends(G, true)}};
    if (G->maps.suite)
        recode_columns(&S, G->splitting, k);
    else if (G->splitting)
        recode_parts(&S, G->splitting, k);
    else
        recode_whole(&S, k);
    if (mask)
        add_divisor(&S, mask);
    REQUIRE(!G->own.packed || K->plan.is_complete);
    if (G->own.packed)
        sum_across_lanes(&S);
    else
        loop_over_windows((window_steps){start, twice, add, correct, NULL}, &S, K->rows, K->columns,
                          K->plan.window);
    if (mask)
        add_divisor(&S, mask + G->divisor_limbs - 1);
    leave(X, r, S.sum, S.spare);
    X->is_sound |= K->plan.is_complete;
}
