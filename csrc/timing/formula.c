/* Timing single formulae and field operations. */
#include "group/instance.h"
#include "timing/clock.h"

#include <string.h>

typedef struct {
    formula_fn *formula;
    size_t scratch, calls;
} formula_job;

/* Each result is the next call's first operand, as in a scalar multiplication. */
static void time_calls(work *W, double *seconds, limb *last, const limb *operands,
                       formula_job job) {
    const size_t size = HECC_OPERAND_ELEMENTS * W->field->limbs;
    const limb *second = operands + size, *curve = operands + 2 * size;
    const formula_env env = {W->field, curve, formula_scratch(W, job.scratch)};
    limb *buffers[2] = {work_take(W, size), work_take(W, size)};
    limbs_copy(buffers[0], operands, size);
    limbs_copy(buffers[1], operands, size);

    const struct timespec start = clock_now();
    for (size_t i = 0; i < job.calls; i++)
        job.formula(buffers[~i & 1], buffers[i & 1], second, &env);
    *seconds = seconds_since(start) / (double)job.calls;
    limbs_copy(last, buffers[job.calls & 1], size);
}

static hecc_status run_job(const hecc_field *F, double *seconds, limb *last, const limb *operands,
                           formula_job job) {
    if (!job.formula || !job.calls)
        return HECC_UNSUPPORTED;
    WORK_RUN(F, NULL, time_calls(W, seconds, last, operands, job));
}

hecc_status hecc_time_formula(const hecc_field *F, double *seconds, limb *last,
                              const limb *operands, size_t calls, const char *name) {
    for (const formula_info *info = formula_infos + 1; info < formula_infos + FORMULA_COUNT; info++)
        if (!strcmp(info->name, name)) {
            formula_fn *formula = instance_for(F, info->genus)->formulas[info - formula_infos];
            return run_job(F, seconds, last, operands,
                           (formula_job){formula, info->scratch, calls});
        }
    return HECC_UNSUPPORTED;
}

hecc_status hecc_time_own_formula(const hecc_field *F, double *seconds, limb *last,
                                  const limb *operands, size_t calls, void *formula,
                                  size_t scratch) {
    return run_job(F, seconds, last, operands,
                   (formula_job){(formula_fn *)formula, scratch, calls});
}

hecc_status hecc_time_field(const hecc_field *F, double *seconds, limb *last, const limb *operands,
                            size_t calls, hecc_field_op op) {
    const formula_job job = {instance_for(F, 1)->probes[op], PROBE_SCRATCH, calls};
    const hecc_status status = run_job(F, seconds, last, operands, job);
    if (status == HECC_OK && op != HECC_INV)
        *seconds /= PROBE_REPEATS;
    return status;
}
