/* A "point" here is a divisor (x + p, y) of weight 1. No function calls itself, even through
 * another: the paper's 4P - P for P + 2P never ends when P has order 6. */
#include "group/mumford/genus2.h"

enum { U0, U1, V0, V1 };

static const limb *part(const group_work *J, const limb *a, size_t which) {
    return a + 1 + which * J->G->field->limbs;
}

static limb *zero_divisor(const group_work *J, limb *r) {
    limbs_zero(r, J->G->divisor_limbs);
    return r;
}

static limb *new_divisor(const group_work *J) {
    return work_take(J->W, J->G->divisor_limbs);
}

static bool same(const group_work *J, const limb *a, const limb *b) {
    return limbs_equal(a, b, J->G->divisor_limbs);
}

static bool run(const group_work *J, operation operation, size_t weight, limb *r, const limb *a,
                const limb *b) {
    return try_affine(J, operation, weight, zero_divisor(J, r), a, b);
}

static const limb *difference(const group_work *J, const limb *a, const limb *b) {
    limb *r = field_take(J->W, 1);
    J->G->field->ops.sub(r, a, b, J->G->field);
    return r;
}

/* The p such that x + p divides c[1] x + c[0], where c[1] is not zero. */
static const limb *linear_factor(const group_work *J, const limb *c0, const limb *c1) {
    const hecc_field *F = J->G->field;
    limb *p = field_take(J->W, 1);
    F->ops.inv(p, c1, F);
    F->ops.mul(p, p, c0, F);
    return p;
}

/* The same for the difference of the u (from U0) or of the v (from V0) of two divisors. */
static const limb *common_factor(const group_work *J, const limb *a, const limb *b, size_t from) {
    return linear_factor(J, difference(J, part(J, a, from), part(J, b, from)),
                         difference(J, part(J, a, from + 1), part(J, b, from + 1)));
}

/* The point of a that belongs to the factor x + p of its u. */
static const limb *point_at(const group_work *J, const limb *a, const limb *p) {
    const hecc_field *F = J->G->field;
    limb *point = zero_divisor(J, new_divisor(J)), *y = point + 1 + V0 * F->limbs;
    point[0] = 1;
    limbs_copy(point + 1, p, F->limbs);
    F->ops.mul(y, part(J, a, V1), p, F);
    F->ops.sub(y, part(J, a, V0), y, F);
    return point;
}

static const limb *other_point(const group_work *J, const limb *a, const limb *p) {
    return point_at(J, a, difference(J, part(J, a, U1), p));
}

static void add_points(const group_work *J, limb *r, const limb *a, const limb *b) {
    const bool share_x = limbs_equal(part(J, a, U0), part(J, b, U0), J->G->field->limbs);
    if ((share_x && !same(J, a, b)) ||
        !run(J, share_x ? OP_DOUBLE_WEIGHT_1 : OP_ADD_WEIGHT_1, 2, r, a, b))
        zero_divisor(J, r); /* opposite points */
}

/* a has weight 1 or 2. */
static void add_point(const group_work *J, limb *r, const limb *a, const limb *point) {
    const limb *p = part(J, point, U0);
    if (divisor_weight(a) == 1)
        add_points(J, r, a, point);
    else if (!run(J, OP_MIXED_ADD_WEIGHT_1, 2, r, a, point) &&
             !(same(J, point_at(J, a, p), point) &&
               run(J, OP_MIXED_ADD_SHARED_POINT, 2, r, a, point)))
        limbs_copy(r, other_point(J, a, p), J->G->divisor_limbs); /* a holds the opposite */
}

static void double_pair(const group_work *J, limb *r, const limb *a) {
    if (run(J, OP_DOUBLE_TO_WEIGHT_1, 1, r, a, a))
        return;
    if (field_is_zero(J->G->field, part(J, a, V1))) { /* then v = 0 */
        zero_divisor(J, r);
        return;
    }
    /* The point with y = 0 drops out. */
    const limb *point = other_point(J, a, linear_factor(J, part(J, a, V0), part(J, a, V1)));
    add_points(J, r, point, point);
}

static void add_pairs(const group_work *J, limb *r, const limb *a, const limb *b) {
    if (run(J, OP_ADD_TO_WEIGHT_1, 1, r, a, b))
        return;
    limb *spare = new_divisor(J);
    if (!limbs_equal(part(J, a, U0), part(J, b, U0), 2 * J->G->field->limbs)) {
        const limb *p = common_factor(J, a, b, U0); /* one x is shared: add a point at a time */
        add_point(J, spare, b, point_at(J, a, p));
        add_point(J, r, spare, other_point(J, a, p));
        return;
    }
    divisor_neg(J, spare, b);
    if (same(J, a, spare)) {
        zero_divisor(J, r);
        return;
    }
    const limb *point = point_at(J, a, common_factor(J, a, b, V0)); /* (P + Q) + (P - Q) */
    add_points(J, r, point, point);
}

void genus2_add_special(const group_work *J, limb *r, const limb *a, const limb *b) {
    if (divisor_weight(b) == 1)
        add_point(J, r, a, b);
    else if (divisor_weight(a) == 1)
        add_point(J, r, b, a);
    else if (same(J, a, b))
        double_pair(J, r, a);
    else
        add_pairs(J, r, a, b);
}
