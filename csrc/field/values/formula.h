/* How a compiled formula is called. */
#ifndef HECC_FIELD_FORMULA_H
#define HECC_FIELD_FORMULA_H

#include "field/field.h"

typedef struct formula_env {
    const hecc_field *field;
    const limb *curve; /* the curve's coefficients, and then the constants derived from them */
    limb *scratch;     /* room for the formula's temporaries, where they are not C variables */
    const limb *third; /* the operand after `first` and `second`, for a formula that has one */
    const hecc_program *programs; /* for formulae that are interpreted, by their operations */
    limb *values;                 /* room for the values of one of those */
    bool is_secret;               /* whether an inversion must take a fixed time */
} formula_env;

/* Operands and result are arrays of field elements, and `out` overlaps neither operand.
 * Returns false for exceptional operands, and `out` then means nothing. */
typedef bool formula_fn(limb *out, const limb *first, const limb *second, const formula_env *env);

/* With room for formulae that need so many elements, and with no curve. */
INLINE formula_env formula_env_take(work *W, size_t elements) {
    const field_ops *ops = &W->field->ops;
    limb *values = field_take(W, elements);
    limb *scratch = ops->take_scratch ? ops->take_scratch(W, elements) : values;
    return (formula_env){.field = W->field, .scratch = scratch, .values = values};
}

/* Zero gives zero. */
INLINE void formula_invert(limb *r, const limb *a, const formula_env *env) {
    const hecc_field *F = env->field;
    if (env->is_secret)
        F->ops.inv_fixed_time(r, a, F);
    else if (field_is_zero(F, a))
        limbs_zero(r, F->limbs);
    else
        F->ops.inv(r, a, F);
}

/* A formula_fn that interprets a program. */
bool program_run(const hecc_program *program, limb *out, const limb *first, const limb *second,
                 const formula_env *env);

/* The compiler drops the formulae that no exported suite refers to. */
#define UNUSED __attribute__((unused))
#define FORMULA(name)                                                                              \
    UNUSED static bool name(UNUSED limb *out, UNUSED const limb *first, UNUSED const limb *second, \
                            const formula_env *env)

#endif
