/* Making a group: copying its curve, and binding its suites to that. */
#include "group/group.h"
#include "group/mumford/mumford.h"

#include <stdlib.h>
#include <string.h>

#define ENTERED ((limb)1 << 31) /* the tag of no divisor */

static bool is_short_model(const hecc_field *F, const hecc_curve *curve) {
    const limb *f = curve->f, *h = curve->h;
    if (curve->infinity != HECC_RAMIFIED || !field_is_one(F, f + (curve->f_length - 1) * F->limbs))
        return false;
    if (field_is_binary(F) && curve->f_length == 4)
        return curve->h_length == 2 && field_is_zero(F, h) && field_is_one(F, h + F->limbs) &&
               field_is_zero(F, f + F->limbs);
    return (field_is_binary(F) || !curve->h_length) &&
           field_is_zero(F, f + (curve->f_length - 2) * F->limbs);
}

/* The name of the shape whose formulae hold on the curve. Empty if there is none. */
static const char *shape_of(const hecc_field *F, const hecc_curve *curve) {
    if (curve->infinity != HECC_RAMIFIED)
        return curve->h_length ? "" : "even-mumford";
    return is_short_model(F, curve) ? short_shape(F) : "";
}

/* 0 if the lengths do not fit the kind of curve. */
static size_t genus_of(const hecc_curve *curve) {
    const size_t length = larger(curve->f_length + 1, 2 * curve->h_length);
    const bool ramified = curve->infinity == HECC_RAMIFIED;
    if (length < 5 || (length % 2 == 1) != ramified)
        return 0;
    return ramified ? length / 2 - 1 : length / 2 - 2;
}

/* The next so many field elements of the storage. */
static limb *take_constants(hecc_group *G, size_t elements) {
    limb *taken = G->storage + G->constant_limbs;
    G->constant_limbs += elements * G->field->limbs;
    return taken;
}

static poly copy_poly(hecc_group *G, const limb *a, size_t length) {
    limb *copy = take_constants(G, length);
    limbs_copy(copy, a, length * G->field->limbs);
    return (poly){copy, length};
}

static poly trimmed(const hecc_field *F, const limb *a, size_t length) {
    while (length && field_is_zero(F, a + (length - 1) * F->limbs))
        length--;
    return (poly){a, length};
}

/* They go after the constants. The two branches add up to -h. */
static void set_branches(hecc_group *G, const limb *branch) {
    const hecc_field *F = G->field;
    const size_t length = G->genus + 2;
    limb *plus = G->storage + G->constant_limbs, *minus = plus + length * F->limbs;
    limbs_copy(plus, branch, length * F->limbs);
    field_sub_many(F, minus, minus, plus, length);
    field_sub_many(F, minus, minus, G->h.coefficients, G->h.length);
    G->curve.branch = plus;
    G->branches[0] = trimmed(F, plus, length);
    G->branches[1] = trimmed(F, minus, length);
}

/* By default the coefficients are those of f and then of h, which lie together in the storage. */
static hecc_status bind(hecc_group *G, bound_suite *bound, hecc_formulas formulas) {
    const hecc_suite *suite = formulas.suite;
    if (!suite)
        return HECC_OK;
    limb *curve = take_constants(G, suite->curve_length);
    const size_t n = G->field->limbs, own = G->f.length + G->h.length;
    if (formulas.coefficients)
        limbs_copy(curve, formulas.coefficients, suite->coefficients * n);
    else
        limbs_copy(curve, G->f.coefficients, smaller(own, suite->coefficients) * n);
    G->scratch = larger(G->scratch, suite->scratch);
    return suite_bind(bound, formulas, G->field, curve);
}

static halved_formula halves(const bound_suite *bound, operation before, operation after) {
    return (halved_formula){bound->formulas[before], bound->formulas[after], bound->saved[before]};
}

static hecc_status bind_suites(hecc_group *G) {
    bound_suite *const bound[SUITES_IN_A_LAW] = {&G->own, &G->affine, &G->line, &G->maps,
                                                 &G->complete};
    hecc_status status = HECC_OK;
    for (size_t i = 0; i < SUITES_IN_A_LAW && status == HECC_OK; i++)
        status = bind(G, bound[i], *formulas_in(&G->law, i));
    G->halved_add = halves(&G->affine, OP_ADD_FIRST_HALF, OP_ADD_SECOND_HALF);
    G->halved_double = halves(&G->affine, OP_DOUBLE_FIRST_HALF, OP_DOUBLE_SECOND_HALF);
    G->entered = G->own.formulas[OP_ENTER] ? ENTERED : G->generic;
    if (G->own.suite)
        G->element_limbs = larger(1 + G->own.suite->variables * G->field->limbs, G->divisor_limbs);
    else /* Cantor's algorithm was asked for, so only searches use formulae */
        memset(G->affine.formulas, 0, sizeof G->affine.formulas);
    return status;
}

hecc_status hecc_group_with_law(hecc_group **group, const hecc_field *F, const hecc_curve *curve,
                                const hecc_law *chosen) {
    const size_t genus = genus_of(curve);
    const size_t weight = genus + (curve->infinity == HECC_INERT && genus % 2);
    if (!genus || (weight > genus && !curve->base_point && !curve->elements))
        return HECC_UNSUPPORTED;
    const char *shape = shape_of(F, curve);
    hecc_law law = *chosen;
    if (!law.affine.suite)
        law.affine = (hecc_formulas){.suite = hecc_builtin_suite(F, shape, genus, "affine")};
    if (law.nucomp && curve->infinity != HECC_RAMIFIED)
        return HECC_UNSUPPORTED;
    size_t elements = curve->f_length + curve->h_length + 2 * (genus + 2);
    for (size_t i = 0; i < SUITES_IN_A_LAW; i++) {
        const hecc_formulas *formulas = formulas_in(&law, i);
        const hecc_suite *suite = formulas->suite;
        if (suite &&
            (suite->genus != genus || (!formulas->coefficients && strcmp(suite->shape, shape))))
            return HECC_UNSUPPORTED;
        elements += suite ? suite->curve_length : 0;
    }

    hecc_group *G = calloc(1, sizeof *G + elements * F->limbs * sizeof(limb));
    if (!G)
        return HECC_NO_MEMORY;
    *G = (hecc_group){.field = F,
                      .law = law,
                      .curve = *curve,
                      .splitting = curve->splitting,
                      .infinity = curve->infinity,
                      .genus = genus,
                      .weight = weight};
    G->generic = mumford_generic_tag(G);
    G->divisor_limbs = G->element_limbs = 1 + 2 * weight * F->limbs;
    G->f = copy_poly(G, curve->f, curve->f_length);
    G->h = copy_poly(G, curve->h, curve->h_length);
    G->curve.f = G->f.coefficients, G->curve.h = G->h.coefficients;
    const hecc_status status = bind_suites(G);
    if (status != HECC_OK) {
        free(G);
        return status;
    }
    if (curve->infinity == HECC_SPLIT)
        set_branches(G, curve->branch);
    *group = G;
    return HECC_OK;
}

hecc_status hecc_group_new(hecc_group **group, const hecc_field *F, const hecc_curve *curve,
                           const char *coordinates) {
    hecc_law law = {.nucomp = !strcmp(coordinates, "nucomp")};
    if (!law.nucomp && strcmp(coordinates, "cantor")) {
        const size_t genus = genus_of(curve);
        const hecc_suite *suite = law.coordinates.suite =
            genus ? hecc_builtin_suite(F, shape_of(F, curve), genus, coordinates) : NULL;
        if (!suite || !suite->listed)
            return HECC_UNSUPPORTED;
        law.complete.suite = hecc_builtin_suite(F, suite->shape, genus, "complete");
    }
    return hecc_group_with_law(group, F, curve, &law);
}

void hecc_group_free(hecc_group *G) {
    free(G);
}

size_t hecc_divisor_limbs(const hecc_group *G) {
    return G->divisor_limbs;
}
