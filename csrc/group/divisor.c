#include "group/divisor.h"

void divisor_add(const group_work *J, limb *r, const limb *a, const limb *b) {
    const hecc_group *G = J->G;
    if (divisor_is_zero(a) || divisor_is_zero(b)) {
        limbs_copy(r, divisor_is_zero(a) ? b : a, G->divisor_limbs);
        return;
    }
    if (limbs_equal(a, b, G->divisor_limbs))
        b = a;
    if (!is_generic(G, a) || !is_generic(G, b) ||
        !try_affine(J, a == b ? OP_DOUBLE : OP_ADD, G->generic, r, a, b))
        G->shape->add(J, r, a, b);
}

hecc_status hecc_divisor_neg(const hecc_group *G, limb *r, const limb *a, const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, divisor_neg(J, r, a));
}

hecc_status hecc_divisor_add(const hecc_group *G, limb *r, const limb *a, const limb *b,
                             const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, divisor_add(J, r, a, b));
}
