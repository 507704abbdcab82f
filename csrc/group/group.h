/* A group: the shape of its elements, and the suites that it computes with. */
#ifndef HECC_GROUP_GROUP_H
#define HECC_GROUP_GROUP_H

#include "group/suite.h"
#include "poly/poly.h"

typedef struct group_work group_work;

/* What a shape does where no formula applies. The operands are divisors (see divisor.h), and no
 * result overlaps an operand. */
typedef struct {
    /* For any two that are not zero. b is a, by address, if they are equal. */
    void (*add)(const group_work *J, limb *r, const limb *a, const limb *b);
    void (*negate)(const group_work *J, limb *r, const limb *a);
    /* False if a doubling and an addition are quicker. */
    bool (*triple)(const group_work *J, limb *r, const limb *a);
    /* For a generic divisor, where a class has many (see divisor.h). */
    void (*make_canonical)(const group_work *J, limb *a);
} shape;

/* An affine formula, cut at its inversion. `before` takes the operands and writes `saved` field
 * elements, the first of which is to be inverted; `after` takes those and the inverse. */
typedef struct {
    formula_fn *before, *after;
    size_t saved;
} halved_formula;

struct hecc_group {
    const hecc_field *field;
    const shape *shape;
    limb generic; /* the tag of the elements that formulae take */
    limb entered; /* the tag of those in the group's coordinates: the same, if those are affine */
    bool foreign; /* whether the coordinates are of another shape than the divisors */
    size_t divisor_limbs;
    size_t element_limbs; /* of an element in the group's coordinates (see element.h) */

    bound_suite own;      /* the group's coordinates */
    bound_suite affine;   /* for single operations on divisors, and for batches of them */
    bound_suite line;     /* for the ladder */
    bound_suite maps;     /* for a splitting */
    bound_suite complete; /* for secrets in genus 1 */
    bool lockstep;        /* this and the next are as in hecc_law */
    size_t fewest_pairs;
    halved_formula halved_add, halved_double; /* from `affine`; all zero if there is none */
    size_t scratch;                           /* enough field elements for any of the formulae */
    const hecc_splitting *splitting;

    /* The curve y^2 + h y = f. */
    size_t genus, weight; /* the latter is the full weight, as in hecc.h */
    poly f, h;
    hecc_infinity infinity;
    poly branches[2]; /* the polynomial part of y at inf+ and at inf-; zero unless split */
    const limb *base_point, *elements; /* these and the count are as in hecc_curve */
    size_t element_count;
    bool nucomp;

    size_t constant_limbs; /* so much of the storage is coefficients and the suites' constants */
    limb storage[];
};

/* One call's use of a group. */
struct group_work {
    const hecc_group *G;
    work *W;
    formula_env own, affine; /* for the formulae of those two suites */
};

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
