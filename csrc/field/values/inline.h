/* values.h for a prime of LIMBS limbs, with every operation but inversion inlined. */
#include "field/prime/montgomery.h"

#include "field/values/context.h"

/* clang-format off */
VALUE(fe, fe_add, (fe_context *c, fe a, fe b), mod_add(r, a.limbs, b.limbs, F->p, LIMBS))
VALUE(fe, fe_sub, (fe_context *c, fe a, fe b), mod_sub(r, a.limbs, b.limbs, F->p, LIMBS))
VALUE(fe, fe_neg, (fe_context *c, fe a), mont_neg(r, a.limbs, F))
VALUE(fe, fe_half, (fe_context *c, fe a), mont_half(r, a.limbs, F))
VALUE(fe, fe_mul, (fe_context *c, fe a, fe b), mont_mul(r, a.limbs, b.limbs, F))
VALUE(fe, fe_sqr, (fe_context *c, fe a), mont_sqr(r, a.limbs, F))
VALUE(fe, fe_reduce, (fe_context *c, wide a), inlined_reduce(r, a.limbs, F))
VALUE(wide, wide_mul, (fe_context *c, fe a, fe b), product(r, a.limbs, b.limbs, LIMBS, HECC_FASTEST_PRODUCT))
VALUE(wide, wide_sqr, (fe_context *c, fe a), product_square(r, a.limbs, LIMBS))
VALUE(wide, wide_add, (fe_context *c, wide a, wide b), mod_wide_add(r, a.limbs, b.limbs, F->p, LIMBS))
VALUE(wide, wide_sub, (fe_context *c, wide a, wide b), mod_wide_sub(r, a.limbs, b.limbs, F->p, LIMBS))
#if LIMBS > 1
VALUE(fe, fe_mul_small, (fe_context *c, fe a, const limb *array, size_t index),
      inlined_mul_small(r, a.limbs, array + index * LIMBS, F))
#endif
/* clang-format on */
