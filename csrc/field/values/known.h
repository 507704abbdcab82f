/* values.h for one prime. Python's hecc.compiler.c.known_prime writes what comes before it. */
#include "field/known/prime.h"

typedef struct {
    const hecc_field *F;
    const formula_env *env;
} fe_context;

INLINE fe_context fe_begin(const formula_env *env) {
    return (fe_context){env->field, env};
}

/* Operands go by address, since a long value that is passed whole gets copied. */
#define fe_add(c, a, b) limbs_add((a).limbs, (b).limbs)
#define fe_sub(c, a, b) limbs_sub((a).limbs, (b).limbs)
#define fe_mul(c, a, b) limbs_mul((a).limbs, (b).limbs)
#define fe_neg(c, a) limbs_neg((a).limbs)
#define fe_half(c, a) limbs_half((a).limbs)
#define fe_sqr(c, a) limbs_sqr((a).limbs)
#define fe_reduce(c, a) limbs_reduce((a).limbs)
#define wide_add(c, a, b) limbs_wide_add((a).limbs, (b).limbs)
#define wide_sub(c, a, b) limbs_wide_sub((a).limbs, (b).limbs)
#define wide_mul(c, a, b) limbs_wide_mul((a).limbs, (b).limbs)
#define wide_sqr(c, a) limbs_wide_sqr((a).limbs)
#define fe_lift(c, a, k) fe_lift(a, k)
#define fe_lift_if_negative(c, a, k) fe_lift_if_negative(a, k)
#define fe_lower(c, a, k) fe_lower(a, k)
#define wide_lift(c, a, k) wide_lift(a, k)
#define wide_lift_if_negative(c, a, k) wide_lift_if_negative(a, k)
#define wide_lower(c, a, k) wide_lower(a, k)
#define fe_load(c, array, i) ((void)(c), fe_load(array, i))
#define fe_one(c) fe_load(c, (c)->F->one, 0)
#define fe_store(c, array, i, a) fixed_copy((array) + (i) * LIMBS, (a).limbs, LIMBS)
#define fe_is_zero(c, a) limbs_are_zero((a).limbs, LIMBS)

INLINE fe fe_inv(fe_context *c, fe a) {
    limb value[LIMBS], inverse[LIMBS];
    fe_store(c, value, 0, a);
    formula_invert(inverse, value, c->env);
    return fe_load(c, inverse, 0);
}

#ifdef FOLD /* no other prime has small constants */
#define fe_mul_small(c, a, array, i) limbs_mul_small((a).limbs, (array) + (i) * LIMBS)
INLINE bool fe_store_small(fe_context *c, limb *array, size_t index, fe a) {
    fe_store(c, array, index, a);
    return c->F->ops.to_small(array + index * LIMBS, array + index * LIMBS, c->F);
}
#else
#define fe_mul_small(c, a, array, i) limbs_mul((a).limbs, (array) + (i) * LIMBS)
#define fe_store_small(c, array, i, a) (fe_store(c, array, i, a), true)
#endif
