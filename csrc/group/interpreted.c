/* Suites whose formulae are programs for the interpreter. */
#include "group/suite.h"

#include <stdlib.h>

#define RUNNER(operation)                                                       \
    FORMULA(run_##operation) {                                                  \
        return program_run(env->programs + operation, out, first, second, env); \
    }
#define ADDRESS(operation) run_##operation,

EACH_OPERATION(RUNNER)

static formula_fn *const runners[] = {EACH_OPERATION(ADDRESS)};

typedef struct {
    hecc_suite suite;
    suite_entry entries[OPERATION_COUNT + 1];
    hecc_program programs[OPERATION_COUNT];
} interpreted_suite;

hecc_status hecc_suite_new(hecc_suite **suite, size_t genus, size_t variables, uint64_t negated,
                           const hecc_interpreted *formulas, size_t count) {
    interpreted_suite *S = calloc(1, sizeof *S);
    if (!S)
        return HECC_NO_MEMORY;
    S->suite = (hecc_suite){.name = "",
                            .shape = "",
                            .genus = genus,
                            .variables = variables,
                            .negated = negated,
                            .entries = S->entries,
                            .programs = S->programs};
    for (size_t i = 0; i < count; i++) {
        const hecc_interpreted *f = formulas + i;
        S->programs[f->operation] = *f->program;
        S->entries[i] = (suite_entry){f->name, (operation)f->operation, runners[f->operation], NULL,
                                      f->program->result_count};
        S->suite.scratch = larger(S->suite.scratch, f->program->values);
    }
    *suite = &S->suite;
    return HECC_OK;
}

void hecc_suite_free(hecc_suite *suite) {
    free(suite);
}
