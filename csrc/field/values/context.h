/* What the inlined meanings of values.h share. One that defines OWN_TYPES has its own `fe` and
 * `wide`, with a member `limbs`. */

#ifndef OWN_TYPES
typedef struct {
    limb limbs[LIMBS];
} fe;

typedef struct {
    limb limbs[2 * LIMBS];
} wide;
#endif

typedef struct {
    const hecc_field *F;
    const formula_env *env;
} fe_context;

INLINE fe_context fe_begin(const formula_env *env) {
    return (fe_context){env->field, env};
}

/* Defines a function whose result r is written by the given statement. */
#define VALUE(type, name, parameters, statement) \
    INLINE type name parameters {                \
        UNUSED const hecc_field *const F = c->F; \
        type result;                             \
        limb *const r = result.limbs;            \
        statement;                               \
        return result;                           \
    }

/* clang-format off */
VALUE(fe, fe_load, (fe_context *c, const limb *array, size_t i), fixed_copy(r, array + i * LIMBS, LIMBS))
VALUE(fe, fe_one, (fe_context *c), fixed_copy(r, F->one, LIMBS))
/* clang-format on */

INLINE void fe_store(UNUSED fe_context *c, limb *array, size_t index, fe a) {
    fixed_copy(array + index * LIMBS, a.limbs, LIMBS);
}

/* Through arrays of its own, so that no value of the formula must leave its registers. */
INLINE fe fe_inv(fe_context *c, fe a) {
    limb value[LIMBS], inverse[LIMBS];
    fe_store(c, value, 0, a);
    formula_invert(inverse, value, c->env);
    return fe_load(c, inverse, 0);
}

INLINE bool fe_is_zero(UNUSED fe_context *c, fe a) {
    limb any = 0;
    UNROLLED
    for (size_t i = 0; i < LIMBS; i++)
        any |= a.limbs[i];
    return any == 0;
}

#define OPAQUE(type, count)                          \
    INLINE type type##_opaque(type a) {              \
        UNROLLED                                     \
        for (size_t i = 0; i < count; i++)           \
            __asm__ volatile("" : "+r"(a.limbs[i])); \
        return a;                                    \
    }

OPAQUE(fe, LIMBS)
OPAQUE(wide, 2 * LIMBS)
