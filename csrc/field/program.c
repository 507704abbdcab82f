/* Running a program, and the interpreter for any field. */
#include "field/values/formula.h"

#define SIZE(F) ((F)->limbs)
#define UNROLLS false
#define add F->ops.add
#define sub F->ops.sub

static void long_sum(limb *r, const limb *values, const uint32_t *operands, size_t plus,
                     size_t minus, const hecc_field *F) {
    const field_ops *ops = &F->ops;
    const bool is_wide = !F->options.eager;
    limb wide[2 * F->limbs], term[2 * F->limbs], *const sum = is_wide ? wide : r;
    for (size_t i = 0; i < plus + minus; i++) {
        const limb *a = values + operands[2 * i], *b = values + operands[2 * i + 1];
        if (a == b)
            (is_wide ? ops->wide_sqr : ops->sqr)(i ? term : sum, a, F);
        else
            (is_wide ? ops->wide_mul : ops->mul)(i ? term : sum, a, b, F);
        if (i && is_wide)
            (i < plus ? ops->wide_add : ops->wide_sub)(sum, sum, term, F);
        else if (i)
            (i < plus ? add : sub)(sum, sum, term, F);
    }
    if (is_wide)
        ops->reduce(r, sum, F);
}

INLINE void sum_of_products(limb *r, const limb *values, const uint32_t *operands, size_t plus,
                            size_t minus, UNUSED bool is_roomy, const hecc_field *F) {
    if (plus + minus > 1)
        long_sum(r, values, operands, plus, minus, F);
    else if (operands[0] == operands[1])
        F->ops.sqr(r, values + operands[0], F);
    else
        F->ops.mul(r, values + operands[0], values + operands[1], F);
}

#include "field/interpreter.inc"

void field_interpret_by_table(limb *r, const hecc_program *program, const formula_env *env) {
    interpret(r, program, env);
}

/* memcpy would stall on limbs that were just stored one by one. */
INLINE void copy_elements(limb *r, const limb *a, size_t limbs) {
    size_t i = 0;
    for (; i + 4 <= limbs; i += 4)
        r[i] = a[i], r[i + 1] = a[i + 1], r[i + 2] = a[i + 2], r[i + 3] = a[i + 3];
    limbs_copy(r + i, a + i, limbs - i);
}

bool program_run(const hecc_program *P, limb *out, const limb *first, const limb *second,
                 const formula_env *env) {
    const size_t n = env->field->limbs;
    const limb *const sources[] = {P->constants, first, second, env->third};
    limb *next = env->values;
    for (size_t i = 0; i < 4; next += P->loads[i++] * n)
        copy_elements(next, sources[i], P->loads[i] * n);
    env->field->ops.interpret(next, P, env);
    for (size_t i = 0; i < P->result_count; i++)
        copy_elements(out + P->results[2 * i], env->values + P->results[2 * i + 1], n);
    bool is_sound = true;
    for (size_t i = 0; i < P->test_count; i++)
        is_sound &= !limbs_are_zero(env->values + P->tests[i], n);
    return is_sound;
}

static void run_once(work *W, const hecc_program *program, limb *r, const limb *first,
                     const limb *second, const limb *third) {
    formula_env env = formula_env_take(W, program->values);
    env.third = third;
    if (!program_run(program, r, first, second, &env))
        work_fail(W, HECC_NO_SOLUTION);
}

hecc_status hecc_program_run(const hecc_field *F, const hecc_program *program, limb *r,
                             const limb *first, const limb *second, const limb *third) {
    WORK_RUN(F, NULL, run_once(W, program, r, first, second, third));
}

static void run_tape(work *W, const hecc_tape *tape, limb *registers, size_t *place) {
    const size_t n = W->field->limbs;
    size_t most = 0;
    for (size_t i = 0; i < tape->program_count; i++)
        most = larger(most, tape->programs[i]->values);
    formula_env env = formula_env_take(W, most);
    for (; *place < tape->length; ++*place) {
        const hecc_call call = tape->calls[*place];
        const hecc_program *program = tape->programs[call.program];
        env.third = registers + call.third * n;
        if (!program_run(program, registers + call.out * n, registers + call.first * n,
                         registers + call.second * n, &env))
            return;
        work_spend(W, program->values * n * n);
    }
}

hecc_status hecc_tape_run(const hecc_field *F, const hecc_tape *tape, limb *registers,
                          size_t *place, const hecc_stop *stop) {
    WORK_RUN(F, stop, run_tape(W, tape, registers, place));
}
