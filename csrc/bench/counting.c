/* Counting the field operations of a real scalar multiplication: the same code runs over a field
 * whose table counts each call and passes it on. */
#include "bench/measuring.h"
#include "field/extension/extension.h"
#include "multiply/secret/secret.h"

typedef struct {
    hecc_field field; /* first, so that the table's functions find the rest */
    const hecc_field *inner;
    const hecc_group *group;
    hecc_counts *counts;
    uint64_t *small_products;              /* may be NULL */
    const limb *constants, *constants_end; /* of the program that is being interpreted */
} counting_field;

static bool is_coefficient(const counting_field *C, const limb *a) {
    const hecc_group *G = C->group;
    return (uintptr_t)a - (uintptr_t)G->storage < G->constant_limbs * sizeof(limb) ||
           ((uintptr_t)C->constants <= (uintptr_t)a && (uintptr_t)a < (uintptr_t)C->constants_end);
}

static uint64_t *product_count(const counting_field *C, const limb *a, const limb *b) {
    const bool by_curve = C->group && (is_coefficient(C, a) || is_coefficient(C, b));
    return by_curve ? &C->counts->curve_products : &C->counts->products;
}

#define COUNTED(name, parameters, counting, ...)             \
    static void name parameters {                            \
        const counting_field *C = (const counting_field *)F; \
        hecc_counts *n = C->counts;                          \
        counting;                                            \
        C->inner->ops.name(r, __VA_ARGS__, C->inner);        \
    }
#define UNARY(name, ...) \
    COUNTED(name, (limb * r, const limb *a, const hecc_field *F), (__VA_ARGS__), a)
#define BINARY(name, ...)                                                                          \
    COUNTED(name, (limb * r, const limb *a, const limb *b, const hecc_field *F), (__VA_ARGS__), a, \
            b)

BINARY(add, n->additions++)
BINARY(sub, n->additions++)
UNARY(neg, n->additions++)
UNARY(half, n->additions++)
BINARY(wide_add, n->additions++)
BINARY(wide_sub, n->additions++)
BINARY(mul, ++*product_count(C, a, b), n->reductions++)
BINARY(wide_mul, (void)n, ++*product_count(C, a, b))
BINARY(mul_small, n->curve_products++, C->small_products ? ++*C->small_products : 0)
UNARY(sqr, n->squares++, n->reductions++)
UNARY(wide_sqr, n->squares++)
UNARY(reduce, n->reductions++)
UNARY(inv, n->inversions++)
UNARY(inv_fixed_time, n->inversions++)

static bool to_small(limb *r, const limb *a, const hecc_field *F) {
    const hecc_field *inner = ((const counting_field *)F)->inner;
    return inner->ops.to_small && inner->ops.to_small(r, a, inner);
}

static void interpret(limb *r, const hecc_program *program, const formula_env *env) {
    counting_field *C = (counting_field *)env->field;
    C->constants = env->values;
    C->constants_end = env->values + program->loads[0] * env->field->limbs;
    field_interpret_by_table(r, program, env);
    C->constants_end = C->constants;
}

static const field_ops counting_ops = {
    .add = add,
    .sub = sub,
    .mul = mul,
    .neg = neg,
    .half = half,
    .sqr = sqr,
    .inv = inv,
    .to_small = to_small,
    .mul_small = mul_small,
    .wide_mul = wide_mul,
    .wide_add = wide_add,
    .wide_sub = wide_sub,
    .wide_sqr = wide_sqr,
    .reduce = reduce,
    .convolve = field_convolve_by_table,
    .interpret = interpret,
};

static counting_field counting(const hecc_field *F, hecc_counts *counts) {
    counting_field C = {.field = *F, .inner = F, .counts = counts};
    C.field.ops = counting_ops;
    C.field.ops.inv_fixed_time = F->ops.inv_fixed_time ? inv_fixed_time : NULL;
    C.field.options.backend = HECC_PORTABLE;
    C.field.inlinable = false;
    return C;
}

hecc_status hecc_count_inversion(const hecc_field *F, hecc_counts *counts, limb *r, const limb *a) {
    if (!F->extension.base)
        return HECC_UNSUPPORTED;
    counting_field base = counting(F->extension.base, counts);
    hecc_field counted = *F;
    counted.extension.base = &base.field;
    extension_choose_routines(&counted);
    *counts = (hecc_counts){0};
    return hecc_field_apply(&counted, HECC_INV, r, a, a);
}

static bool is_inlined(hecc_formulas formulas) {
    return formulas.suite && formulas.suite->inlined;
}

/* The same curve over the counting field, with the counts at zero. A built-in suite becomes the
 * copy that calls that field. Any other must call the field's table already. */
static hecc_status counted_group(hecc_group **counted, counting_field *C, const hecc_group *G) {
    const bound_suite *const bound[] = {&G->own, &G->affine, &G->line, &G->maps, &G->complete};
    hecc_law law = G->law;
    for (size_t i = 0; i < SUITES_IN_A_LAW; i++) {
        const hecc_suite *suite = bound[i]->suite;
        const hecc_suite *builtin =
            suite ? hecc_builtin_suite(&C->field, suite->shape, suite->genus, suite->name) : NULL;
        *formulas_in(&law, i) =
            (hecc_formulas){.suite = builtin ? builtin : suite, .coefficients = bound[i]->curve};
    }
    if (is_inlined(law.coordinates) || is_inlined(law.line))
        return HECC_UNSUPPORTED;
    const hecc_status status = hecc_group_with_law(counted, &C->field, &G->curve, &law);
    C->group = *counted;
    *C->counts = (hecc_counts){0};
    if (C->small_products)
        *C->small_products = 0;
    return status;
}

/* The body of a public function: makes a call on `counted`, and returns its status. */
#define COUNT_RUN(G, counts, small, call)                \
    counting_field C = counting((G)->field, counts);     \
    hecc_group *counted = NULL;                          \
    C.small_products = small;                            \
    hecc_status status = counted_group(&counted, &C, G); \
    if (status == HECC_OK)                               \
        status = call;                                   \
    hecc_group_free(counted);                            \
    return status

hecc_status hecc_count_mul(const hecc_group *G, hecc_counts *counts, limb *r, const limb *a,
                           const limb *k, size_t k_limbs, int recoding, const hecc_stop *stop) {
    COUNT_RUN(G, counts, NULL, hecc_divisor_mul(counted, r, a, k, k_limbs, recoding, stop));
}

hecc_status hecc_count_add(const hecc_group *G, hecc_counts *counts, limb *r, const limb *a,
                           const limb *b, const hecc_stop *stop) {
    COUNT_RUN(G, counts, NULL, hecc_divisor_add(counted, r, a, b, stop));
}

hecc_status hecc_count_mul_many(const hecc_group *G, hecc_tally *tally, limb *r,
                                const limb *divisors, const limb *scalars, size_t k_limbs,
                                size_t count, int recoding, const hecc_stop *stop) {
    COUNT_RUN(G, &tally->counts, &tally->small_products,
              hecc_divisor_mul_many(counted, r, divisors, scalars, k_limbs, count, recoding, stop));
}

hecc_status hecc_count_secret(const hecc_secret_kernel *K, hecc_tally *tally, limb *result,
                              const hecc_secret_product *product) {
    hecc_secret_kernel kernel = *K; /* which shares the tables */
    double seconds;
    COUNT_RUN(K->group, &tally->counts, &tally->small_products,
              (kernel.group = counted, hecc_time_secret(&kernel, &seconds, result, product, 1)));
}
