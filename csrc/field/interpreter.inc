/* The interpreter of programs (see hecc.h). A template for each kind of field, which supplies SIZE,
 * `add`, `sub` and `sum_of_products`. Nothing here branches on a value.
 *
 * With UNROLLS, each short sum has its own code. */

#define AT(i) (values + operands[i])
#define KEY(kind, plus, minus) ((kind) + 8 * (plus) + 64 * (minus))
#define EACH_INSTRUCTION(operand_count, statement)                           \
    for (size_t i = run->length; i > 0; i--, operands += operand_count, r += n) \
        statement;                                                           \
    break
#define SUMS(plus, minus, is_roomy)   \
    EACH_INSTRUCTION(2 * (plus + minus), sum_of_products(r, values, operands, plus, minus, is_roomy, F))
#define SHORT_SUMS(plus, minus)                     \
    case KEY(HECC_RUN_SHORT_SUM, plus, minus):      \
        SUMS(plus, minus, false);                   \
    case KEY(HECC_RUN_ROOMY_SUM, plus, minus):      \
        SUMS(plus, minus, true);

static void interpret(limb *r, const hecc_program *program, const formula_env *env) {
    const hecc_field *const F = env->field;
    const limb *const values = env->values;
    const uint32_t *operands = program->operands;
    const size_t n = SIZE(F);
    for (const hecc_run *run = program->runs, *end = run + program->run_count; run < end; run++)
        switch (KEY(run->kind, run->plus, run->minus)) {
#if UNROLLS
            SHORT_SUMS(1, 0) SHORT_SUMS(2, 0) SHORT_SUMS(3, 0) SHORT_SUMS(4, 0)
            SHORT_SUMS(1, 1) SHORT_SUMS(2, 1) SHORT_SUMS(3, 1)
            SHORT_SUMS(1, 2) SHORT_SUMS(2, 2) SHORT_SUMS(1, 3)
#endif
        case HECC_RUN_ADD:
            EACH_INSTRUCTION(2, add(r, AT(0), AT(1), F));
        case HECC_RUN_SUB:
            EACH_INSTRUCTION(2, sub(r, AT(0), AT(1), F));
        case HECC_RUN_HALVE:
            EACH_INSTRUCTION(1, F->ops.half(r, AT(0), F));
        case HECC_RUN_INVERT:
            EACH_INSTRUCTION(1, formula_invert(r, AT(0), env));
        default:
            SUMS(run->plus, run->minus, false);
        }
}

#undef AT
