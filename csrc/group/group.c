/* Making a group: finding the formulae for its curve, its coordinates and its field. */
#include "group/group.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t genus;
    size_t coordinates; /* field elements in one group element */
    formula_id formulas[OPERATION_COUNT];
    formula_id double_minus_3, double_zero; /* cheaper for elliptic curves with that a4 */
} formula_suite;

static const formula_suite suites[] = {
#include "formulas/suites.inc"
};

#define SUITE_COUNT (sizeof suites / sizeof *suites)

const char *hecc_coordinates_name(int genus, size_t index) {
    for (const formula_suite *suite = suites; suite < suites + SUITE_COUNT; suite++)
        if (suite->genus == (size_t)genus && index-- == 0)
            return suite->name;
    return NULL;
}

static const formula_suite *find_suite(size_t genus, const char *name) {
    for (const formula_suite *suite = suites; suite < suites + SUITE_COUNT; suite++)
        if (suite->genus == genus && !strcmp(suite->name, name))
            return suite;
    return NULL;
}

static bool is_short_model(const hecc_group *G) {
    const hecc_field *F = G->field;
    const limb *top = G->f.coefficients + (G->f.length - 1) * F->limbs;
    return !G->h.length && field_is_one(F, top) && field_is_zero(F, top - F->limbs);
}

static formula_id doubling_for(const hecc_group *G, const formula_suite *suite) {
    const hecc_field *F = G->field;
    limb a4[HECC_MAX_PRIME_LIMBS];
    limbs_copy(a4, G->f.coefficients + F->limbs, F->limbs);
    if (suite->double_zero && field_is_zero(F, a4))
        return suite->double_zero;
    for (int i = 0; i < 3; i++)
        F->ops.add(a4, a4, F->one, F);
    return suite->double_minus_3 && field_is_zero(F, a4) ? suite->double_minus_3
                                                         : suite->formulas[OP_DOUBLE];
}

static void bind(hecc_group *G, formula_set bound, const formula_suite *suite) {
    const formula_instance *instance = instance_for(G->field, G->genus);
    for (int operation = 0; operation < OPERATION_COUNT; operation++) {
        const formula_id id =
            operation == OP_DOUBLE ? doubling_for(G, suite) : suite->formulas[operation];
        bound[operation] = instance->formulas[id];
        if (G->scratch < formula_infos[id].scratch)
            G->scratch = formula_infos[id].scratch;
    }
}

hecc_status hecc_group_new(hecc_group **group, const hecc_field *F, const limb *f, size_t f_length,
                           const limb *h, size_t h_length, const char *coordinates) {
    const size_t n = F->limbs, genus = (f_length - 1) / 2;
    if (f_length < 4 || f_length % 2 || h_length > genus + 1)
        return HECC_UNSUPPORTED;
    hecc_group *G = calloc(1, sizeof *G + (f_length + h_length) * n * sizeof(limb));
    if (!G)
        return HECC_NO_MEMORY;

    limbs_copy(G->storage, f, f_length * n);
    limbs_copy(G->storage + f_length * n, h, h_length * n);
    G->field = F;
    G->genus = genus;
    G->f = (poly){G->storage, f_length};
    G->h = (poly){G->storage + f_length * n, h_length};
    G->divisor_limbs = G->element_limbs = 1 + 2 * genus * n;
    G->coordinates = "cantor";

    if (strcmp(coordinates, "cantor")) {
        const formula_suite *suite = find_suite(genus, coordinates);
        if (!suite || !is_short_model(G)) {
            free(G);
            return HECC_UNSUPPORTED;
        }
        G->coordinates = suite->name;
        bind(G, G->formulas, suite);
        bind(G, G->affine, find_suite(genus, "affine"));
        G->element_limbs = 1 + suite->coordinates * n;
    }
    *group = G;
    return HECC_OK;
}

void hecc_group_free(hecc_group *G) {
    free(G);
}

size_t hecc_divisor_limbs(const hecc_group *G) {
    return G->divisor_limbs;
}
