/* The extended Euclidean algorithm: by division, by pseudo-division, and by half-gcd. */
#include "poly/poly.h"

/* Half-gcd hands a fall in degree of up to this much to Euclid. A guess. */
#define HALF_GCD_BASE 64

/* Two consecutive rows of the algorithm, the older first. Column 0 holds the remainders, and the
 * others their cofactors. */
typedef struct {
    poly cell[2][3];
} euclid_rows;

/* A quotient q and a constant, or NULL for 1, such that constant * a - q b has lower degree than a.
 */
typedef struct {
    poly q;
    const limb *constant;
} elimination;

/* The usual step, with deg a = deg b + 1, and no inversion. */
static elimination pseudo_quotient(work *W, poly a, poly b) {
    const hecc_field *F = W->field;
    const size_t n = F->limbs;
    const limb *a_top = poly_leading(W, a), *b_top = poly_leading(W, b);
    limb *q = field_take(W, 4), *constant = q + 2 * n, *term = q + 3 * n;
    F->ops.sqr(constant, b_top, F);
    F->ops.mul(q + n, a_top, b_top, F);
    F->ops.mul(q, a_top - n, b_top, F);
    if (b.length > 1) {
        F->ops.mul(term, a_top, b_top - n, F);
        F->ops.sub(q, q, term, F);
    }
    return (elimination){{q, 2}, constant};
}

/* Steps until the newer remainder has degree <= bound. `room` is the most length of any cell. */
static euclid_rows euclid(work *W, euclid_rows rows, int columns, long bound, size_t room,
                          bool pseudo) {
    const size_t n = W->field->limbs;
    limb *storage[2] = {field_take(W, room * (size_t)columns),
                        field_take(W, room * (size_t)columns)};
    int older = 0;
    while (poly_degree(rows.cell[!older][0]) > bound) {
        poly *const old = rows.cell[older];
        const poly *const new = rows.cell[!older];
        const work_mark mark = work_save(W);
        /* A longer quotient is rare, and costs less by its one inversion. */
        const elimination step = pseudo && old[0].length == new[0].length + 1
                                     ? pseudo_quotient(W, old[0], new[0])
                                     : (elimination){poly_quotient(W, old[0], new[0]), NULL};
        for (int column = 0; column < columns; column++) {
            limb *const r = storage[older] + (size_t)column * room * n;
            const poly scaled =
                step.constant ? poly_scale(W, old[column], step.constant) : old[column];
            if (column) {
                old[column] = poly_submul_to(W, r, scaled, step.q, new[column]);
            } else { /* the terms that cancel are not computed */
                poly_convolve(W, r, scaled.coefficients, step.q, new[0], 0, new[0].length - 1);
                old[0] = poly_view(W, r, new[0].length - 1);
            }
        }
        work_release(W, mark);
        older = !older;
    }
    const poly *const old = rows.cell[older], *const new = rows.cell[!older];
    return (euclid_rows){{{old[0], old[1], old[2]}, {new[0], new[1], new[2]}}};
}

typedef struct {
    poly row[2][2];
} matrix;

static poly dot(work *W, const poly *row, poly a, poly b) {
    return poly_add(W, poly_mul(W, row[0], a), poly_mul(W, row[1], b));
}

static matrix steps(work *W, poly a, poly b, long bound, long base);

static matrix steps_in_two_halves(work *W, poly a, poly b, long bound, long base) {
    matrix first = steps(W, a, b, (poly_degree(a) + bound) / 2, base);
    const poly c = dot(W, first.row[0], a, b), d = dot(W, first.row[1], a, b);
    if (poly_degree(d) <= bound)
        return first;
    const poly q = poly_quotient(W, c, d);
    const matrix second = steps(W, d, poly_remainder_given(W, c, q, d), bound, base);
    matrix product;
    for (int j = 0; j < 2; j++) {
        const poly stepped = poly_sub(W, first.row[0][j], poly_mul(W, q, first.row[1][j]));
        for (int i = 0; i < 2; i++)
            product.row[i][j] = dot(W, second.row[i], first.row[1][j], stepped);
    }
    return product;
}

/* The matrix of all Euclid's steps down to the bound. Only the result stays in scratch. */
static matrix steps(work *W, poly a, poly b, long bound, long base) {
    matrix result = {{{poly_one(W), POLY_ZERO}, {POLY_ZERO, poly_one(W)}}};
    if (poly_degree(b) <= bound)
        return result;
    const long idle = 2 * (bound + 1) - poly_degree(a); /* low terms that affect no quotient */
    if (idle > 0)
        return steps(W, poly_drop(W, a, (size_t)idle), poly_drop(W, b, (size_t)idle), bound - idle,
                     base);

    const size_t fall = (size_t)(poly_degree(a) - bound);
    limb *storage = field_take(W, 4 * fall);
    const work_mark mark = work_save(W);
    if (fall <= (size_t)base) {
        euclid_rows rows = {{{a, poly_one(W), POLY_ZERO}, {b, POLY_ZERO, poly_one(W)}}};
        rows = euclid(W, rows, 3, bound, a.length, false);
        result = (matrix){{{rows.cell[0][1], rows.cell[0][2]}, {rows.cell[1][1], rows.cell[1][2]}}};
    } else {
        result = steps_in_two_halves(W, a, b, bound, base);
    }
    for (size_t i = 0; i < 4; i++) {
        poly *entry = &result.row[i / 2][i % 2];
        REQUIRE(entry->length <= fall);
        *entry = poly_copy_to(W, storage + i * fall * W->field->limbs, *entry);
    }
    work_release(W, mark);
    return result;
}

poly_remainders poly_partial_xgcd(work *W, poly a, poly b, long bound) {
    REQUIRE(a.length > b.length && bound >= -1);
    const hecc_thresholds *from = &W->field->options.from;
    const long fall = poly_degree(a) - bound;
    if (fall >= (long)from->half_gcd) {
        const matrix m =
            steps(W, a, b, bound, fall / 2 < HALF_GCD_BASE ? fall / 2 + 1 : HALF_GCD_BASE);
        return (poly_remainders){{dot(W, m.row[0], a, b), dot(W, m.row[1], a, b)},
                                 {m.row[0][1], m.row[1][1]}};
    }
    euclid_rows rows = {{{a, POLY_ZERO}, {b, poly_one(W)}}};
    rows = euclid(W, rows, 2, bound, a.length, poly_degree(a) < (long)from->euclid);
    return (poly_remainders){{rows.cell[0][0], rows.cell[1][0]},
                             {rows.cell[0][1], rows.cell[1][1]}};
}

poly_gcd poly_gcd_mod(work *W, poly a, poly m) {
    if (m.length == 1)
        return (poly_gcd){poly_one(W), POLY_ZERO};
    /* Stopping at a constant saves the last step. If that constant is zero, the gcd came before. */
    const poly_remainders last = poly_partial_xgcd(W, m, poly_mod(W, a, m), 0);
    const int row = last.r[1].length != 0;
    limb *inverse = field_take(W, 1);
    W->field->ops.inv(inverse, poly_leading(W, last.r[row]), W->field);
    return (poly_gcd){poly_scale(W, last.r[row], inverse), poly_scale(W, last.c[row], inverse)};
}

poly poly_other_cofactor(work *W, poly_gcd known, poly a, poly m) {
    return poly_exact_quotient(W, known.gcd, known.cofactor, a, m);
}
