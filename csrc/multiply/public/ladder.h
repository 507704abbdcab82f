/* The ladder of Montgomery (1987), on the formulae of a line. A line holds an element only up to
 * its sign, so it can add two only if it is told their difference. */
#ifndef HECC_MULTIPLY_LADDER_H
#define HECC_MULTIPLY_LADDER_H

#include "group/suite.h"

INLINE bool has_ladder(const bound_suite *line) {
    return line->formulas[OP_START] && line->formulas[OP_LADDER];
}

/* Of one point, in the variables of the suite. */
INLINE size_t point_limbs(const bound_suite *line, const hecc_field *F) {
    return line->suite->variables * F->limbs;
}

/* Writes k a, and with `needs_both` then (k + 1) a, for the lowest `bits` bits of k. The base a is
 * in the affine variables, and is `env->third`. `pair` is room for four points. False if a formula
 * fails. If the env is secret, time and addresses do not depend on k. */
bool run_ladder(work *W, const bound_suite *line, const formula_env *env, limb *pair, const limb *k,
                size_t bits, bool needs_both);

#endif
