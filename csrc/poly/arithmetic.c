/* Sums and products. */
#include "poly/poly.h"

/* The most limb products between two chances to poll. */
#define EFFORT_AT_ONCE (1 << 22)

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

poly poly_copy_to(const work *W, limb *storage, poly a) {
    if (storage != a.coefficients)
        limbs_copy(storage, a.coefficients, a.length * W->field->limbs);
    return (poly){storage, a.length};
}

poly poly_add(work *W, poly a, poly b) {
    if (a.length < b.length)
        return poly_add(W, b, a);
    if (!b.length)
        return a;
    const hecc_field *F = W->field;
    limb *r = field_take(W, a.length);
    for (size_t i = 0; i < b.length; i++)
        F->ops.add(r + i * F->limbs, poly_at(W, a, i), poly_at(W, b, i), F);
    poly_copy_to(W, r + b.length * F->limbs, poly_drop(W, a, b.length));
    return poly_view(W, r, a.length);
}

poly poly_sub(work *W, poly a, poly b) {
    if (!b.length)
        return a;
    const hecc_field *F = W->field;
    const size_t length = larger(a.length, b.length);
    limb *r = field_take(W, length);
    for (size_t i = 0; i < b.length; i++) {
        if (i < a.length)
            F->ops.sub(r + i * F->limbs, poly_at(W, a, i), poly_at(W, b, i), F);
        else
            F->ops.neg(r + i * F->limbs, poly_at(W, b, i), F);
    }
    poly_copy_to(W, r + b.length * F->limbs, poly_drop(W, a, b.length));
    return poly_view(W, r, length);
}

poly poly_neg(work *W, poly a) {
    return poly_sub(W, POLY_ZERO, a);
}

void poly_convolve(work *W, limb *r, const limb *minuend, poly a, poly b, size_t from, size_t to) {
    const hecc_field *F = W->field;
    const size_t effort = (smaller(a.length, b.length) + 1) * field_effort(F);
    product_slice slice = {a.coefficients, b.coefficients, a.length, b.length, from, to};
    for (; slice.from < to; slice.from = slice.to) {
        size_t count = to - slice.from;
        if (count * effort > EFFORT_AT_ONCE)
            count = smaller(count, EFFORT_AT_ONCE / effort + 1);
        slice.to = slice.from + count;
        const size_t offset = (slice.from - from) * F->limbs;
        F->ops.convolve(r + offset, minuend ? minuend + offset : NULL, &slice, F);
        work_spend(W, count * effort);
    }
}

poly poly_mul_upper(work *W, poly a, poly b, size_t count) {
    if (!a.length || !b.length || a.length + b.length - 1 <= count)
        return POLY_ZERO;
    const size_t end = a.length + b.length - 1;
    limb *r = field_take(W, end - count);
    poly_convolve(W, r, NULL, a, b, count, end);
    return (poly){r, end - count};
}

poly poly_mul(work *W, poly a, poly b) {
    return poly_mul_upper(W, a, b, 0);
}

poly poly_scale(work *W, poly a, const limb *factor) {
    return poly_mul(W, a, poly_view(W, factor, 1));
}

poly poly_submul_to(work *W, limb *storage, poly a, poly b, poly c) {
    a = poly_copy_to(W, storage, a);
    if (!b.length || !c.length)
        return a;
    const size_t n = W->field->limbs, length = b.length + c.length - 1;
    if (length > a.length)
        limbs_zero(storage + a.length * n, (length - a.length) * n);
    poly_convolve(W, storage, storage, b, c, 0, length);
    return poly_view(W, storage, larger(length, a.length));
}

poly poly_compose(work *W, poly a, poly b) {
    limb *storage = field_take(W, a.length * larger(b.length, 1));
    poly r = POLY_ZERO;
    for (size_t i = a.length; i-- > 0;) {
        const work_mark mark = work_save(W);
        const poly term = poly_view(W, poly_at(W, a, i), 1);
        r = poly_copy_to(W, storage, poly_add(W, poly_mul(W, r, b), term));
        work_release(W, mark);
    }
    return r;
}
