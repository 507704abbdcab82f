/* values.h for GF(p^2) with p = 2^127 - 1 and t^2 = -1, on x86-64: the field of the curve FourQ. */
#include "field/prime/mersenne.h"

#define OWN_TYPES
typedef union {
    struct {
        m127 re, im;
    };
    limb limbs[4];
} fe;

typedef union {
    struct {
        m127_wide re, im;
    };
    limb limbs[8];
} wide;

#include "field/values/context.h"

#define RESULT(type, name, parameters, real, imaginary) \
    INLINE type name parameters {                       \
        (void)c;                                        \
        return (type){{real, imaginary}};               \
    }

/* clang-format off */
RESULT(fe, fe_add, (fe_context *c, fe a, fe b), m127_add(a.re, b.re), m127_add(a.im, b.im))
RESULT(fe, fe_sub, (fe_context *c, fe a, fe b), m127_sub(a.re, b.re), m127_sub(a.im, b.im))
RESULT(fe, fe_neg, (fe_context *c, fe a), m127_neg(a.re), m127_neg(a.im))
RESULT(fe, fe_half, (fe_context *c, fe a), m127_half(a.re), m127_half(a.im))
RESULT(fe, fe_reduce, (fe_context *c, wide a), m127_reduce(a.re), m127_reduce(a.im))
RESULT(wide, wide_add, (fe_context *c, wide a, wide b), m127_wide_add(a.re, b.re), m127_wide_add(a.im, b.im))
RESULT(wide, wide_sub, (fe_context *c, wide a, wide b), m127_wide_sub(a.re, b.re), m127_wide_sub(a.im, b.im))
RESULT(wide, wide_mul, (fe_context *c, fe a, fe b),
      m127_wide_sub(m127_wide_mul(a.re, b.re), m127_wide_mul(a.im, b.im)),
      m127_wide_add(m127_wide_mul(a.re, b.im), m127_wide_mul(a.im, b.re)))
RESULT(wide, wide_sqr, (fe_context *c, fe a),
      m127_wide_mul(m127_add(a.re, a.im), m127_sub(a.re, a.im)),
      m127_wide_mul(m127_add(a.re, a.re), a.im))
/* clang-format on */

INLINE fe fe_mul(fe_context *c, fe a, fe b) {
    return fe_reduce(c, wide_mul(c, a, b));
}

INLINE fe fe_sqr(fe_context *c, fe a) {
    return fe_reduce(c, wide_sqr(c, a));
}
