/* Finding the built-in suites, as compiled for a field. */
#include "group/suite.h"

#include <string.h>

typedef enum { SPECIAL, SPARE_1, SPARE, GENERAL, QUADRATIC, LOOSE } field_kind;

/* A kind of field for which inlining pays. */
typedef struct {
    hecc_backend backend;
    size_t limbs, max_genus;
    field_kind kind;
    const char *macro;
    const formula_instance *lazy; /* NULL if the build left it out */
} inlining;

/* instances.inc comes from CMakeLists.txt. The more particular kinds are listed first. */
#define INLINED(name, backend, limbs, genus, kind) extern const formula_instance name;
#define LEFT_OUT(name, backend, limbs, genus, kind)
#include "instances.inc"
#undef INLINED
#undef LEFT_OUT

#define INLINED(name, backend, limbs, genus, kind) {backend, limbs, genus, kind, #kind, &name},
#define LEFT_OUT(name, backend, limbs, genus, kind) {backend, limbs, genus, kind, #kind, NULL},
static const inlining inlinings[] = {
#include "instances.inc"
};

extern const formula_instance formulas_table_lazy, formulas_table_eager;
extern const formula_instance formulas_gmp_lazy, formulas_gmp_eager;

static bool is_of_kind(const hecc_field *F, field_kind kind) {
    if (F->extension.base || kind == QUADRATIC)
        return F->extension.base && kind == QUADRATIC;
    if (kind == LOOSE)
        return F->fold.c && F->fold.spare_bits == 1 && !(F->fold.c >> LOOSE_BITS);
    return kind == SPECIAL ? F->fold.c : kind == GENERAL ? !F->fold.c : F->spare;
}

static const inlining *inlining_for(const hecc_field *F, size_t genus) {
    if (!F->inlinable)
        return NULL;
    for (size_t i = 0; i < sizeof inlinings / sizeof *inlinings; i++) {
        const inlining *way = inlinings + i;
        if (way->backend == F->options.backend && way->limbs == F->limbs &&
            genus <= way->max_genus && is_of_kind(F, way->kind))
            return way;
    }
    return NULL;
}

const char *hecc_formulas_inlined_for(const hecc_field *F, int genus) {
    const inlining *way = inlining_for(F, (size_t)genus);
    return way ? way->macro : NULL;
}

const formula_instance *inlined_instance(const hecc_field *F, size_t genus) {
    const inlining *way = inlining_for(F, genus);
    return way && !F->options.eager ? way->lazy : NULL;
}

const formula_instance *calling_instance(const hecc_field *F) {
#ifdef HECC_HAVE_GMP
    if (F->options.backend == HECC_GMP)
        return F->options.eager ? &formulas_gmp_eager : &formulas_gmp_lazy;
#endif
    return F->options.eager ? &formulas_table_eager : &formulas_table_lazy;
}

static bool is_for(const hecc_suite *suite, const char *shape, size_t genus) {
    return suite->genus == genus && !strcmp(suite->shape, shape);
}

static const hecc_suite *find(const formula_instance *instance, const char *shape, size_t genus,
                              const char *name) {
    for (const hecc_suite *const *suite = instance->suites; *suite; suite++)
        if (is_for(*suite, shape, genus) && !strcmp((*suite)->name, name))
            return *suite;
    return NULL;
}

const hecc_suite *hecc_builtin_suite(const hecc_field *F, const char *shape, size_t genus,
                                     const char *name) {
    const formula_instance *inlined = inlined_instance(F, genus);
    const hecc_suite *suite = inlined ? find(inlined, shape, genus, name) : NULL;
    return suite ? suite : find(calling_instance(F), shape, genus, name);
}

const hecc_suite *hecc_suite_for_prime(const hecc_field *F, const hecc_suite *suite) {
#ifdef HECC_HAVE_X86_64
    extern const known_suite known_suite_p256, known_suite_p384, known_suite_p521;
    const known_suite *const known[] = {&known_suite_p256, &known_suite_p384, &known_suite_p521};
    const bool fits = F->inlinable && !F->options.eager && F->options.backend == HECC_X86_64 &&
                      !F->extension.base && !field_is_binary(F);
    for (size_t i = 0; fits && i < sizeof known / sizeof *known; i++)
        if (known[i]->limbs == F->limbs && limbs_equal(known[i]->p, F->p, F->limbs) &&
            is_for(known[i]->suite, suite->shape, suite->genus) &&
            !strcmp(known[i]->suite->name, suite->name))
            return known[i]->suite;
#endif
    (void)F;
    return suite;
}

const suite_entry *suite_entry_at(const hecc_suite *suite, const hecc_field *F, size_t i) {
    if (!suite->entries[i].run)
        suite = find(calling_instance(F), suite->shape, suite->genus, suite->name);
    return suite->entries + i;
}

const char *hecc_coordinates_name(const hecc_field *F, int genus, size_t index) {
    for (const hecc_suite *const *suite = calling_instance(F)->suites; *suite; suite++)
        if ((*suite)->listed && is_for(*suite, short_shape(F), (size_t)genus) && index-- == 0)
            return (*suite)->name;
    return NULL;
}
