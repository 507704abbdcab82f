/* A suite: a coordinate system with its formulae, compiled for one kind of field.
 *
 * The built-in suites and those that are compiled on demand are the same kind of value. Python's
 * hecc.models.source writes them. */
#ifndef HECC_GROUP_SUITE_H
#define HECC_GROUP_SUITE_H

#include "field/values/formula.h"
#include "generated/operations.h"

/* One formula of a suite. */
typedef struct {
    const char *name;
    operation operation;
    /* To keep the build short, a specialised suite leaves out the formulae that seldom run. This is
     * then NULL, and suite_entry_at() takes the formula from the generic suite. */
    formula_fn *run;
    /* Runs once for each curve, and may be NULL. Its `out` is the array of the curve's
     * coefficients, and it appends there the constants that `run` reads. It returns false if the
     * formula does not hold on this curve. */
    formula_fn *prepare;
    /* A formula may be cut in two at its inversion. The first half then hands so many field
     * elements to the second. */
    size_t saved;
} suite_entry;

struct hecc_suite {
    const char *name, *shape;
    size_t genus;
    bool listed;         /* whether it is one of the coordinates that users choose from */
    bool inlined;        /* whether all that is ever timed has the field's operations inlined */
    size_t variables;    /* field elements in one element */
    uint64_t negated;    /* bit i: negating an element negates variable i. OP_NEG overrides it. */
    size_t coefficients; /* the places in the curve's array that its coefficients take */
    size_t curve_length; /* and that they take together with the constants */
    size_t scratch;      /* enough field elements for any of its formulae */
    /* They end with a NULL name. Of those for one operation, the last that holds is used. */
    const suite_entry *entries;
    const hecc_program *programs; /* by operation, if its formulae are interpreted */
};

/* To keep the build short, its own inlined copies leave out the formulae that seldom run. */
#if defined(MAX_GENUS)
#define SELDOM(formula) NULL
#define IS_INLINED(has_seldom_formulas) !has_seldom_formulas
#elif defined(LIMBS)
#define SELDOM(formula) formula
#define IS_INLINED(has_seldom_formulas) true
#else
#define SELDOM(formula) formula
#define IS_INLINED(has_seldom_formulas) false
#endif

/* A suite made ready for one curve. */
typedef struct {
    const hecc_suite *suite;               /* NULL if there is none, and then so is all the rest */
    formula_fn *formulas[OPERATION_COUNT]; /* NULL for those that it lacks */
    size_t saved[OPERATION_COUNT];
    const limb *curve;
    const hecc_program *programs;
    const hecc_lanes *lanes; /* these two are as in hecc_formulas */
    const hecc_packed *packed;
} bound_suite;

/* `env` with the suite's curve and programs. */
INLINE formula_env env_for(const bound_suite *bound, formula_env env) {
    env.curve = bound->curve;
    env.programs = bound->programs;
    return env;
}

/* `curve` has the suite's coefficients, and room for its curve_length. It must outlive `bound`. */
hecc_status suite_bind(bound_suite *bound, hecc_formulas formulas, const hecc_field *F,
                       limb *curve);

/* The name of the shape of the short models over a field (see hecc_group_new). */
INLINE const char *short_shape(const hecc_field *F) {
    return field_is_binary(F) ? "binary-mumford" : "mumford";
}

/* The built-in formulae, as compiled for one kind of field. */
typedef struct {
    const hecc_suite *const *suites;     /* they end with NULL */
    formula_fn *probes[HECC_REDUCE + 1]; /* by hecc_field_op; NULL for those that have none */
} formula_instance;

/* A built-in suite, as compiled for one prime. */
typedef struct {
    size_t limbs;
    const limb *p;
    const hecc_suite *suite;
} known_suite;

#define PROBE_REPEATS 32
#define PROBE_SCRATCH 4

/* The instance with the field's operations inlined, or NULL if this build has none. */
const formula_instance *inlined_instance(const hecc_field *F, size_t genus);
/* The instance that calls them. It has every built-in suite. */
const formula_instance *calling_instance(const hecc_field *F);

/* Entry i of a suite, from the copy that has it. */
const suite_entry *suite_entry_at(const hecc_suite *suite, const hecc_field *F, size_t i);

#endif
