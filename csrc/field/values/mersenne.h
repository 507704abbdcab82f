/* values.h for p = 2^127 - 1 on x86-64. */
#include "field/prime/mersenne.h"

#define OWN_TYPES
typedef m127 fe;
typedef m127_wide wide;

#include "field/values/context.h"

#define RESULT(type, name, parameters, value) \
    INLINE type name parameters {             \
        (void)c;                              \
        return value;                         \
    }

/* clang-format off */
RESULT(fe, fe_add, (fe_context *c, fe a, fe b), m127_add(a, b))
RESULT(fe, fe_sub, (fe_context *c, fe a, fe b), m127_sub(a, b))
RESULT(fe, fe_neg, (fe_context *c, fe a), m127_neg(a))
RESULT(fe, fe_half, (fe_context *c, fe a), m127_half(a))
RESULT(fe, fe_mul, (fe_context *c, fe a, fe b), m127_reduce(m127_wide_mul(a, b)))
RESULT(fe, fe_sqr, (fe_context *c, fe a), m127_reduce(m127_wide_sqr(a)))
RESULT(fe, fe_mul_small, (fe_context *c, fe a, const limb *array, size_t i), m127_mul_small(a, array + 2 * i))
RESULT(fe, fe_reduce, (fe_context *c, wide a), m127_reduce(a))
RESULT(wide, wide_mul, (fe_context *c, fe a, fe b), m127_wide_mul(a, b))
RESULT(wide, wide_sqr, (fe_context *c, fe a), m127_wide_sqr(a))
RESULT(wide, wide_add, (fe_context *c, wide a, wide b), m127_wide_add(a, b))
RESULT(wide, wide_sub, (fe_context *c, wide a, wide b), m127_wide_sub(a, b))
/* clang-format on */
