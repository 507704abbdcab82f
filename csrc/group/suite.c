#include "group/suite.h"

static void choose_entries(work *W, bound_suite *bound, limb *curve) {
    const formula_env env = env_for(bound, formula_env_take(W, bound->suite->scratch));
    for (size_t i = 0; bound->suite->entries[i].name; i++) {
        const suite_entry *entry = suite_entry_at(bound->suite, W->field, i);
        if (!entry->prepare || entry->prepare(curve, NULL, NULL, &env)) {
            bound->formulas[entry->operation] = entry->run;
            bound->saved[entry->operation] = entry->saved;
        }
    }
}

hecc_status suite_bind(bound_suite *bound, hecc_formulas formulas, const hecc_field *F,
                       limb *curve) {
    *bound = (bound_suite){.suite = formulas.suite,
                           .curve = curve,
                           .programs = formulas.suite->programs,
                           .lanes = formulas.lanes,
                           .packed = formulas.packed};
    WORK_RUN(F, NULL, choose_entries(W, bound, curve));
}

bool hecc_suite_is_inlined(const hecc_suite *suite) {
    return suite->inlined;
}
