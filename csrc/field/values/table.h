/* values.h for any field. A value is a pointer, and each result takes the next place in scratch. */

typedef const limb *fe;
typedef const limb *wide;

typedef struct {
    const hecc_field *F;
    size_t limbs;
    limb *next;
    const formula_env *env;
} fe_context;

INLINE fe_context fe_begin(const formula_env *env) {
    return (fe_context){env->field, env->field->limbs, env->scratch, env};
}

#define VALUE(name, parameters, halves, operation, ...) \
    INLINE const limb *name parameters {                \
        limb *const r = c->next;                        \
        c->next += halves * c->limbs;                   \
        c->F->ops.operation(r, __VA_ARGS__, c->F);      \
        return r;                                       \
    }

/* clang-format off */
VALUE(fe_add, (fe_context *c, fe a, fe b), 1, add, a, b)
VALUE(fe_sub, (fe_context *c, fe a, fe b), 1, sub, a, b)
VALUE(fe_neg, (fe_context *c, fe a), 1, neg, a)
VALUE(fe_half, (fe_context *c, fe a), 1, half, a)
VALUE(fe_mul, (fe_context *c, fe a, fe b), 1, mul, a, b)
VALUE(fe_mul_small, (fe_context *c, fe a, const limb *array, size_t index), 1, mul_small, a, array + index * c->limbs)
VALUE(fe_sqr, (fe_context *c, fe a), 1, sqr, a)
VALUE(fe_reduce, (fe_context *c, wide a), 1, reduce, a)
VALUE(wide_mul, (fe_context *c, fe a, fe b), 2, wide_mul, a, b)
VALUE(wide_sqr, (fe_context *c, fe a), 2, wide_sqr, a)
VALUE(wide_add, (fe_context *c, wide a, wide b), 2, wide_add, a, b)
VALUE(wide_sub, (fe_context *c, wide a, wide b), 2, wide_sub, a, b)
/* clang-format on */

INLINE fe fe_inv(fe_context *c, fe a) {
    formula_invert(c->next, a, c->env);
    return (c->next += c->limbs) - c->limbs;
}

INLINE fe fe_load(fe_context *c, const limb *array, size_t index) {
    return array + index * c->limbs;
}

INLINE fe fe_one(fe_context *c) {
    return c->F->one;
}

INLINE void fe_store(fe_context *c, limb *array, size_t index, fe a) {
    limbs_copy(array + index * c->limbs, a, c->limbs);
}

INLINE bool fe_is_zero(fe_context *c, fe a) {
    return limbs_are_zero(a, c->limbs);
}
