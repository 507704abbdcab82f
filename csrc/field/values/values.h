/* Field elements as C values: the vocabulary that generated formulae are written in.
 *
 *   fe, wide                      an element; an unreduced sum of products
 *   fe_begin(env)                 the fe_context whose address every call below takes first
 *   fe_load, fe_store             element `index` of an array;  fe_one;  fe_is_zero
 *   fe_add, _sub, _neg, _half, _mul, _sqr, _inv (which takes zero too)
 *   fe_store_small                false unless it has stored a small constant (see field.h)
 *   fe_mul_small                  the product with such a constant, which lies in an array
 *   wide_mul, wide_sqr, wide_add, wide_sub, and fe_reduce to come back
 *   fe_opaque, wide_opaque        the same value, hidden from the optimiser; these take no context
 *
 * With LIMBS defined the operations are inlined for that size (see montgomery.h), and with SPARE_1,
 * SPARE, SPECIAL, LOOSE or QUADRATIC too for that kind of field. With BACKEND_GMP they are calls to
 * mpz; otherwise they go through the field's table. With EAGER, `wide` is `fe`, so every product is
 * reduced at once. */
#ifndef HECC_FIELD_VALUES_H
#define HECC_FIELD_VALUES_H

#include "field/values/formula.h"

#if defined(SPARE_1) || defined(SPARE) || defined(LOOSE)
#include "field/values/unreduced.h"
#elif defined(QUADRATIC)
#include "field/values/quadratic.h"
#elif defined(SPECIAL) && LIMBS == 2 && defined(BACKEND_X86_64)
#include "field/values/mersenne.h"
#elif defined(LIMBS)
#include "field/values/inline.h"
#elif defined(BACKEND_GMP)
#include "field/values/gmp.h"
#else
#include "field/values/table.h"
#endif

INLINE bool fe_store_small(fe_context *c, limb *array, size_t index, fe a) {
    const hecc_field *F = c->F;
    limb *place = array + index * F->limbs;
    fe_store(c, array, index, a);
    return F->ops.to_small && F->ops.to_small(place, place, F);
}

/* Where no constant is ever small. */
#if defined(QUADRATIC) || defined(BACKEND_GMP) || (defined(LIMBS) && LIMBS == 1)
#define fe_mul_small(c, a, array, index) fe_mul(c, a, fe_load(c, array, index))
#endif

#ifndef LIMBS /* a call hides the value already */
#define fe_opaque(a) (a)
#define wide_opaque(a) (a)
#elif defined(EAGER)
#define wide_opaque fe_opaque
#endif

#ifdef EAGER
#define wide fe
#define wide_mul fe_mul
#define wide_sqr fe_sqr
#define wide_add fe_add
#define wide_sub fe_sub
#define fe_reduce(context, a) (a)
#endif

#endif
