/* One multiplication by a secret scalar: its memory, its loop, and its result. */
#include "multiply/public/ladder.h"
#include "multiply/secret/secret.h"

#define ELEMENTS_NEEDED 20
#define SCALARS_NEEDED 3

static size_t variables_of(const bound_suite *bound) {
    return bound->suite ? bound->suite->variables : 0;
}

static size_t values_of(const hecc_program *program) {
    return program ? program->values : 0;
}

static secret_work secret_begin(const group_work *J, const hecc_secret_kernel *K) {
    const hecc_group *G = J->G;
    const size_t n = G->field->limbs;
    const bound_suite *suite = G->line.suite ? &G->line : &G->own;
    const size_t size =
        larger(larger(variables_of(suite) * n, G->divisor_limbs), LEAST_ENTRY_LIMBS);
    const size_t programs = larger(values_of(K->plan.to_divisor), values_of(K->plan.to_u));
    const size_t scratch = larger(G->scratch, programs) * n;
    const size_t limbs = scratch + ELEMENTS_NEEDED * size +
                         SCALARS_NEEDED * K->plan.scalars->limbs + secret_windows_limbs(K);
    limb *block = work_take(J->W, limbs);
    const formula_env env = {
        .field = G->field, .scratch = block, .values = block, .is_secret = true};
    return (secret_work){K, suite, env_for(suite, env), block + scratch, block + limbs, size, 1};
}

/* A ladder's two points differ by the base. The built-in formulae hold for all such pairs, once the
 * public base has been projected. For any others, the caller multiplies the base by a fresh random
 * factor, so that a peer cannot foresee any operand.
 *
 * r gets the elements of the divisor. Without `needs_v`, it may get only those of u. */
static void by_ladder(secret_work *X, limb *r, const limb *divisor, const limb *base, const limb *k,
                      bool needs_v) {
    const hecc_group *G = X->K->group;
    const hecc_field *F = G->field;
    limb *pair = take(X, 4 * X->size), *inverse = take(X, X->size);
    const hecc_program *to_u = X->K->plan.to_u; /* a detour of odd genus reads v too */
    needs_v |= !G->line.formulas[OP_U] || (to_u && to_u->loads[1] > G->genus);
    X->env.third = base;
    X->is_sound &= run_ladder(NULL, &G->line, &X->env, pair, k, X->K->bits, needs_v);
    X->env.third = divisor + 1;
    if (needs_v) {
        run(X, OP_RECOVER, r, pair, pair + point_limbs(&G->line, F));
        return;
    }
    run(X, OP_U, r, pair, NULL);
    F->ops.inv_fixed_time(inverse, r + G->genus * F->limbs, F);
    for (size_t i = 0; i < G->genus; i++)
        F->ops.mul(r + i * F->limbs, r + i * F->limbs, inverse, F);
}

static const limb *projected(const group_work *J, const limb *divisor) {
    const hecc_group *G = J->G;
    limb *base = work_take(J->W, point_limbs(&G->line, G->field));
    const formula_env env = env_for(&G->line, J->own);
    if (!is_generic(G, divisor) || !has_ladder(&G->line) ||
        !G->line.formulas[OP_PROJECT](base, divisor + 1, NULL, &env))
        work_fail(J->W, HECC_UNSUPPORTED);
    return base;
}

/* The element's to_integer(). `spare` is room for two elements. */
static void export_integer(const hecc_field *F, limb *r, limb *spare, const limb *a) {
    const hecc_field *K = F->extension.base;
    hecc_field_export(F, K ? spare : r, a, 1);
    if (!K)
        return;
    limb *higher = spare + F->limbs;
    limbs_zero(r, F->limbs);
    for (size_t i = F->extension.degree; i-- > 0;) {
        limbs_copy(higher, r, F->limbs);
        limbs_zero(r, F->limbs);
        limbs_copy(r, spare + i * K->limbs, K->limbs);
        limbs_add_product(r, F->limbs, K->p, K->limbs, higher, F->limbs);
    }
}

static void convert(secret_work *X, const hecc_program *program, limb *r, const limb *a,
                    size_t limbs) {
    if (program)
        X->is_sound &= program_run(program, r, a, NULL, &X->env);
    else
        limbs_copy(r, a, limbs);
}

static limb mask_if_equal(const limb *a, const limb *b, size_t n) {
    limb different = 0;
    for (size_t i = 0; i < n; i++)
        different |= a[i] ^ b[i];
    return opaque(((different | -different) >> (LIMB_BITS - 1)) - 1);
}

/* k times the factor. A k whose product is known gives way to a quarter of the order. */
static const limb *scalar_for(secret_work *X, const hecc_secret_product *P) {
    const hecc_field *L = X->K->plan.scalars;
    const size_t n = L->limbs, stride = n + X->K->plan.divisor_limbs;
    limb *k = take(X, n), *other = take(X, n);
    limbs_copy(k, P->k, n);
    for (size_t i = 0; i < n; i++)
        other[i] = L->p[i] >> 2 | (i + 1 < n ? L->p[i + 1] << (LIMB_BITS - 2) : 0);
    for (size_t i = 0; i < P->known_count; i++)
        limbs_select(k, mask_if_equal(P->k, P->known + i * stride, n), other, k, n);
    if (P->factor) {
        hecc_field_import(L, other, P->factor, 1);
        L->ops.mul(k, k, other, L);
    }
    return k;
}

static void write_result(secret_work *X, const hecc_secret_result *out,
                         const hecc_secret_product *P, const limb *elements) {
    const hecc_secret_plan *plan = &X->K->plan;
    const hecc_group *G = X->K->group;
    const size_t n = G->field->limbs, k_limbs = plan->scalars->limbs, size = plan->divisor_limbs;
    if (out->elements)
        limbs_copy(out->elements, elements, G->divisor_limbs - 1);
    if (out->divisor) {
        out->divisor[0] = plan->tag;
        convert(X, plan->to_divisor, out->divisor + 1, elements, size - 1);
        for (size_t i = 0; i < P->known_count; i++) {
            const limb *known = P->known + i * (k_limbs + size);
            limbs_select(out->divisor, mask_if_equal(P->k, known, k_limbs), known + k_limbs,
                         out->divisor, size);
        }
    }
    if (out->u) {
        limb *u = take(X, X->size), *spare = take(X, X->size);
        convert(X, plan->to_u, u, elements, G->genus * n);
        for (size_t i = 0; i < G->genus; i++)
            export_integer(G->field, out->u + i * n, spare, u + i * n);
    }
    *out->exceptional = X->is_sound ^ 1;
}

__attribute__((noinline)) static void multiply(const group_work *J, const hecc_secret_kernel *K,
                                               const hecc_secret_result *out,
                                               const hecc_secret_product *P) {
    const bool is_ladder = J->G->line.suite;
    const limb *base = is_ladder         ? projected(J, P->base)
                       : K->plan.is_comb ? K->comb
                                         : tables_of_base(J, K, P->base);

    secret_work X = secret_begin(J, K); /* from here on, nothing jumps out before the wipe */
    limb *elements = take(&X, X.size);
    if (is_ladder)
        by_ladder(&X, elements, P->base, base, scalar_for(&X, P), out->divisor);
    else
        secret_windows(&X, elements, base, scalar_for(&X, P), P->mask);
    write_result(&X, out, P, elements);
    hecc_wipe(X.env.scratch, (size_t)(X.next - X.env.scratch) * sizeof(limb));
}

hecc_status hecc_secret_mul(const hecc_secret_kernel *K, const hecc_secret_result *out,
                            const hecc_secret_product *product) {
    GROUP_RUN(K->group, NULL, (multiply(J, K, out, product), secret_wipe_stack(K->group->field)));
}
