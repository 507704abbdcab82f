/* How a pair (u, v) is stored as a divisor, and the law for any divisors. */
#include "group/mumford/genus2.h"
#include "group/mumford/mumford.h"

static mumford unpack(work *W, const hecc_group *G, const limb *a) {
    const hecc_field *F = G->field;
    const size_t n = F->limbs, weight = divisor_weight(a);
    limb *u = field_take(W, weight + 1);
    limbs_copy(u, a + 1, weight * n);
    limbs_copy(u + weight * n, F->one, n);
    if (G->weight == 1 && weight)
        F->ops.neg(u, u, F);
    return (mumford){
        {u, weight + 1}, poly_view(W, a + 1 + G->weight * n, weight), (int32_t)(a[0] >> 32)};
}

static void pack(const hecc_group *G, limb *r, mumford a) {
    const hecc_field *F = G->field;
    const size_t n = F->limbs, weight = a.u.length - 1;
    REQUIRE(weight <= G->weight && a.v.length <= weight);
    limbs_zero(r, G->divisor_limbs);
    r[0] = weight | (limb)a.plus << 32;
    limbs_copy(r + 1, a.u.coefficients, weight * n);
    limbs_copy(r + 1 + G->weight * n, a.v.coefficients, a.v.length * n);
    if (G->weight == 1)
        F->ops.neg(r + 1, r + 1, F);
}

limb mumford_generic_tag(const hecc_group *G) {
    const int32_t plus = G->infinity == HECC_SPLIT ? -(int32_t)(G->genus + 1) / 2 : 0;
    return G->weight | (limb)plus << 32;
}

/* For any two that are not zero. b is a, by address, if they are equal. */
__attribute__((noinline)) static void add_slowly(const group_work *J, limb *r, const limb *a,
                                                 const limb *b) {
    const hecc_group *G = J->G;
    work *W = J->W;
    const work_mark mark = work_save(W);
    if (G->affine.formulas[OP_ADD_WEIGHT_1])
        genus2_add_special(J, r, a, b);
    else if (a == b)
        pack(G, r, mumford_double(W, G, unpack(W, G, a)));
    else
        pack(G, r, mumford_add(W, G, unpack(W, G, a), unpack(W, G, b)));
    work_release(W, mark);
}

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
        add_slowly(J, r, a, b);
}

bool divisor_triple(const group_work *J, limb *r, const limb *a) {
    const hecc_group *G = J->G;
    if (G->own.suite || G->genus >= G->field->options.from.double_and_add)
        return false;
    const work_mark mark = work_save(J->W);
    pack(G, r, mumford_triple(J->W, G, unpack(J->W, G, a)));
    work_release(J->W, mark);
    return true;
}

void divisor_neg(const group_work *J, limb *r, const limb *a) {
    const hecc_group *G = J->G;
    const hecc_field *F = G->field;
    if (is_generic(G, a) && try_affine(J, OP_NEG, G->generic, r, a, a))
        return;
    if (G->h.length || (G->infinity == HECC_SPLIT && (G->genus % 2 || !is_generic(G, a)))) {
        const work_mark mark = work_save(J->W);
        pack(G, r, mumford_neg(J->W, G, unpack(J->W, G, a)));
        work_release(J->W, mark);
        return;
    }
    const size_t v = 1 + G->weight * F->limbs;
    limbs_copy(r, a, v);
    for (size_t place = v; place < G->divisor_limbs; place += F->limbs)
        F->ops.neg(r + place, a + place, F);
}

void divisors_make_canonical(const group_work *J, limb *a, size_t count) {
    const hecc_group *G = J->G;
    for (size_t i = 0; has_pencils(G) && i < count; i++, a += G->divisor_limbs)
        if (is_generic(G, a)) {
            const work_mark mark = work_save(J->W);
            limb *result = work_take(J->W, G->divisor_limbs);
            pack(G, result, mumford_canonical(J->W, G, unpack(J->W, G, a)));
            limbs_copy(a, result, G->divisor_limbs);
            work_release(J->W, mark);
        }
}

/* ---- hecc.h ---- */

static void write_mumford(work *W, const hecc_group *G, limb *u, limb *v, long *plus,
                          const limb *a) {
    const mumford pair = unpack(W, G, a);
    *plus = pair.plus;
    limbs_zero(u, (G->weight + 1) * G->field->limbs);
    limbs_zero(v, G->weight * G->field->limbs);
    poly_copy_to(W, u, pair.u);
    poly_copy_to(W, v, pair.v);
}

hecc_status hecc_divisor_to_mumford(const hecc_group *G, limb *u, limb *v, long *plus,
                                    const limb *a) {
    WORK_RUN(G->field, NULL, write_mumford(W, G, u, v, plus, a));
}

hecc_status hecc_divisor_from_mumford(const hecc_group *G, limb *r, const limb *u, size_t u_length,
                                      const limb *v, size_t v_length, long plus,
                                      const hecc_stop *stop) {
    const mumford pair = {{u, u_length}, {v, v_length}, plus};
    GROUP_RUN_FOR(r, 1, G, stop, pack(G, r, mumford_reduce(W, G, pair)));
}

hecc_status hecc_divisor_neg(const hecc_group *G, limb *r, const limb *a, const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, divisor_neg(J, r, a));
}

hecc_status hecc_divisor_add(const hecc_group *G, limb *r, const limb *a, const limb *b,
                             const hecc_stop *stop) {
    GROUP_RUN_FOR(r, 1, G, stop, divisor_add(J, r, a, b));
}
