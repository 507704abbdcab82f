/* The extended Euclidean algorithm. */
#include "poly/poly.h"

poly_gcd poly_gcd_mod(work *W, poly a, poly m) {
    /* Rows i = 0, 1 satisfy r[i] = c[i] a mod m; `older` is the row of higher degree. */
    limb *r_storage[2] = {field_take(W, m.length), field_take(W, m.length)};
    limb *c_storage[2] = {field_take(W, m.length), field_take(W, m.length)};
    poly r[2] = {m, poly_mod(W, a, m)}, c[2] = {POLY_ZERO, poly_one(W)};
    int older = 0;
    for (; r[!older].length; older = !older) {
        if (r[!older].length == 1) { /* a unit: the next remainder would be zero */
            older = !older;
            break;
        }
        const work_mark mark = work_save(W);
        const poly q = poly_quotient(W, r[older], r[!older]);
        const poly remainder = poly_remainder_given(W, r[older], q, r[!older]);
        r[older] = poly_copy_to(W, r_storage[older], remainder);
        c[older] = poly_submul_to(W, c_storage[older], c[older], q, c[!older]);
        work_release(W, mark);
    }
    limb *inverse = field_take(W, 1);
    W->field->ops.inv(inverse, poly_leading(W, r[older]), W->field);
    return (poly_gcd){poly_scale(W, r[older], inverse), poly_scale(W, c[older], inverse)};
}
