/* The pair that stands for a class on an inert model of odd genus.
 *
 * There a class has one pair of degree below g, or else a pencil of q + 1 pairs of degree g + 1
 * (Artin 1924). Those are (u, v) itself, and for each z the pair that one step of reduction gives
 * from (u, v + z u). Every rational point lies on exactly one of them. */
#include "group/mumford/reduction.h"

static mumford member(work *W, const hecc_group *G, mumford a, const limb *z) {
    const poly v = poly_add(W, a.v, poly_scale(W, a.u, z));
    const poly u = poly_monic(W, mumford_cofactor(W, G, a.u, v));
    return (mumford){u, poly_mod(W, poly_neg(W, poly_add(W, v, G->h)), u), 0};
}

static limb *value_at(work *W, poly a, const limb *x) {
    const hecc_field *F = W->field;
    limb *value = field_take(W, 1);
    limbs_zero(value, F->limbs);
    for (size_t i = a.length; i-- > 0;) {
        F->ops.mul(value, value, x, F);
        F->ops.add(value, value, poly_at(W, a, i), F);
    }
    return value;
}

/* v + z u must pass through the opposite of the point. If the pair holds that already, it must
 * touch the curve there. */
static mumford through_base_point(work *W, const hecc_group *G, mumford a) {
    const hecc_field *F = W->field;
    const limb *x = G->curve.base_point, *y = x + F->limbs;
    limb *z = value_at(W, poly_add(W, a.v, G->h), x), *below = value_at(W, a.u, x);
    F->ops.add(z, z, y, F);
    F->ops.neg(z, z, F);
    if (field_is_zero(F, below)) {
        if (limbs_equal(value_at(W, a.v, x), y, F->limbs))
            return a;
        z = value_at(W, mumford_cofactor(W, G, a.u, a.v), x);
        below = value_at(W, poly_add(W, poly_add(W, a.v, a.v), G->h), x);
    }
    limb *inverse = field_take(W, 1);
    F->ops.inv(inverse, below, F);
    F->ops.mul(z, z, inverse, F);
    return member(W, G, a, z);
}

/* Compares the integers of the coefficients, from the lowest degree up. */
static int compare(work *W, poly a, poly b) {
    const hecc_field *F = W->field;
    limb *x = field_take(W, 2), *y = x + F->limbs;
    for (size_t i = 0; i < larger(a.length, b.length); i++) {
        limbs_zero(x, 2 * F->limbs);
        if (i < a.length)
            hecc_field_export(F, x, poly_at(W, a, i), 1);
        if (i < b.length)
            hecc_field_export(F, y, poly_at(W, b, i), 1);
        for (size_t j = F->limbs; j-- > 0;)
            if (x[j] != y[j])
                return x[j] < y[j] ? -1 : 1;
    }
    return 0;
}

/* A curve with no point has q < 4 g^2, so all pairs can be tried. */
static mumford least(work *W, const hecc_group *G, mumford a) {
    mumford best = a;
    limb *storage = field_take(W, 2 * a.u.length);
    for (size_t i = 0; i < G->curve.element_count; i++) {
        const work_mark mark = work_save(W);
        const mumford b = member(W, G, a, G->curve.elements + i * W->field->limbs);
        const int order = compare(W, b.u, best.u);
        if ((order ? order : compare(W, b.v, best.v)) < 0) {
            best.u = poly_copy_to(W, storage, b.u);
            best.v = poly_copy_to(W, storage + a.u.length * W->field->limbs, b.v);
        }
        work_release(W, mark);
    }
    return best;
}

mumford mumford_canonical(work *W, const hecc_group *G, mumford a) {
    return G->curve.base_point ? through_base_point(W, G, a) : least(W, G, a);
}
