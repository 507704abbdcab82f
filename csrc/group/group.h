/* A group: its curve, and the suites that it computes with. */
#ifndef HECC_GROUP_GROUP_H
#define HECC_GROUP_GROUP_H

#include "group/suite.h"
#include "poly/poly.h"

/* An affine formula, cut at its inversion. `before` takes the operands and writes `saved` field
 * elements, the first of which is to be inverted; `after` takes those and the inverse. */
typedef struct {
    formula_fn *before, *after;
    size_t saved;
} halved_formula;

struct hecc_group {
    const hecc_field *field;
    limb generic; /* the tag of the elements that formulae take */
    limb entered; /* the tag of those in the group's coordinates: the same, if those are affine */
    size_t divisor_limbs;
    size_t element_limbs; /* of an element in the group's coordinates (see element.h) */

    hecc_law law;                                  /* its suites are bound in the next five */
    bound_suite own, affine, line, maps, complete; /* `own` is for its `coordinates` */
    halved_formula halved_add, halved_double;      /* from `affine`; all zero if there is none */
    size_t scratch; /* enough field elements for any of the formulae */
    const hecc_splitting *splitting;

    hecc_curve curve;     /* its f, h and branch lie in the storage */
    size_t genus, weight; /* the latter is the full weight, as in hecc.h */
    poly f, h;
    hecc_infinity infinity;
    poly branches[2]; /* the polynomial part of y at inf+ and at inf-; zero unless split */

    size_t constant_limbs; /* so much of the storage is coefficients and the suites' constants */
    limb storage[];
};

#define SUITES_IN_A_LAW 5

INLINE hecc_formulas *formulas_in(hecc_law *law, size_t i) {
    return (hecc_formulas *[]){&law->coordinates, &law->affine, &law->line, &law->maps,
                               &law->complete}[i];
}

/* One call's use of a group. */
typedef struct {
    const hecc_group *G;
    work *W;
    formula_env own, affine; /* for the formulae of those two suites */
} group_work;

INLINE group_work group_begin(work *W, const hecc_group *G) {
    const formula_env env = formula_env_take(W, G->scratch);
    return (group_work){G, W, env_for(&G->own, env), env_for(&G->affine, env)};
}

/* Like WORK_RUN, for a call that uses `const group_work *J`. */
#define GROUP_RUN(G, stop, call)                    \
    WORK_RUN((G)->field, stop, {                    \
        const group_work group = group_begin(W, G); \
        const group_work *const J = &group;         \
        call;                                       \
    })

#endif
