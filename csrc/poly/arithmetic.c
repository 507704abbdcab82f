/* Sums, and composition. */
#include "poly/poly.h"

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
    field_add_many(F, r, a.coefficients, b.coefficients, b.length);
    poly_copy_to(W, r + b.length * F->limbs, poly_drop(W, a, b.length));
    return poly_view(W, r, a.length);
}

poly poly_sub(work *W, poly a, poly b) {
    if (!b.length)
        return a;
    const hecc_field *F = W->field;
    if (field_is_binary(F))
        return poly_add(W, a, b);
    const size_t length = larger(a.length, b.length);
    limb *r = field_take(W, length);
    field_sub_many(F, r, a.coefficients, b.coefficients, smaller(a.length, b.length));
    for (size_t i = a.length; i < b.length; i++)
        F->ops.neg(r + i * F->limbs, poly_at(W, b, i), F);
    poly_copy_to(W, r + b.length * F->limbs, poly_drop(W, a, b.length));
    return poly_view(W, r, length);
}

poly poly_neg(work *W, poly a) {
    return poly_sub(W, POLY_ZERO, a);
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
