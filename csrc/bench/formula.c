/* Timing single formulae and field operations. */
#include "bench/clock.h"
#include "group/suite.h"

#include <string.h>

/* A formula, or the entries of a suite that have one name. */
typedef struct {
    formula_fn *formula;
    const hecc_suite *suite;
    const char *name;
    size_t scratch, calls;
} formula_job;

/* The last that holds on the curve. If none does, the first, as a condition changes no time. */
static formula_fn *prepared(formula_job job, limb *curve, const formula_env *env) {
    formula_fn *chosen = NULL;
    for (size_t i = 0; job.suite->entries[i].name; i++) {
        const suite_entry *entry = suite_entry_at(job.suite, env->field, i);
        if (!strcmp(entry->name, job.name) &&
            (!entry->prepare || entry->prepare(curve, NULL, NULL, env) || !chosen))
            chosen = entry->run;
    }
    return chosen;
}

/* Each result is the next call's first operand, as in a scalar multiplication. */
static void time_calls(work *W, double *seconds, limb *last, const limb *operands,
                       formula_job job) {
    const size_t size = HECC_OPERAND_ELEMENTS * W->field->limbs;
    const limb *second = operands + size;
    limb *curve = field_take(W, HECC_OPERAND_ELEMENTS + (job.suite ? job.suite->curve_length : 0));
    limbs_copy(curve, operands + 2 * size, size);
    formula_env env = formula_env_take(W, job.scratch);
    env.curve = curve;
    env.third = second;
    env.programs = job.suite ? job.suite->programs : NULL;
    formula_fn *const formula = job.suite ? prepared(job, curve, &env) : job.formula;
    if (!formula)
        work_fail(W, HECC_UNSUPPORTED);
    limb *buffers[2] = {work_take(W, size), work_take(W, size)};
    limbs_copy(buffers[0], operands, size);
    limbs_copy(buffers[1], operands, size);

    const struct timespec start = clock_now();
    for (size_t i = 0; i < job.calls; i++)
        formula(buffers[~i & 1], buffers[i & 1], second, &env);
    *seconds = seconds_since(start) / (double)job.calls;
    limbs_copy(last, buffers[job.calls & 1], size);
}

static hecc_status run_job(const hecc_field *F, double *seconds, limb *last, const limb *operands,
                           formula_job job) {
    if (!job.calls)
        return HECC_UNSUPPORTED;
    WORK_RUN(F, NULL, time_calls(W, seconds, last, operands, job));
}

hecc_status hecc_time_suite_formula(const hecc_field *F, double *seconds, limb *last,
                                    const limb *operands, size_t calls, const hecc_suite *suite,
                                    const char *name) {
    return run_job(F, seconds, last, operands,
                   (formula_job){NULL, suite, name, suite->scratch, calls});
}

hecc_status hecc_time_field(const hecc_field *F, double *seconds, limb *last, const limb *operands,
                            size_t calls, hecc_field_op op) {
    const formula_instance *inlined = inlined_instance(F, 1);
    formula_fn *probe = (inlined ? inlined : calling_instance(F))->probes[op];
    const formula_job job = {.formula = probe, .scratch = PROBE_SCRATCH, .calls = calls};
    const hecc_status status = run_job(F, seconds, last, operands, job);
    if (status == HECC_OK && op != HECC_INV)
        *seconds /= PROBE_REPEATS;
    return status;
}
