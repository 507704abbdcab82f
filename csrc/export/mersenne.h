/* The formulae take these faster routines for 2^127 - 1. */
#define M127(a) ((m127){{(a)[0], (a)[1]}})
#define M127_WIDE(a) ((m127_wide){{(a)[0], (a)[1], (a)[2], (a)[3]}})
#define FASTER(type, name, parameters, value)                        \
    INLINE type name parameters {                                    \
        type r;                                                      \
        fixed_copy(r.limbs, (value).limbs, sizeof r / sizeof(limb)); \
        return r;                                                    \
    }

/* clang-format off */
FASTER(fe, faster_add, (const limb *a, const limb *b), m127_add(M127(a), M127(b)))
FASTER(fe, faster_sub, (const limb *a, const limb *b), m127_sub(M127(a), M127(b)))
FASTER(fe, faster_mul, (const limb *a, const limb *b), m127_reduce(m127_wide_mul(M127(a), M127(b))))
FASTER(fe, faster_sqr, (const limb *a), m127_reduce(m127_wide_sqr(M127(a))))
FASTER(fe, faster_mul_small, (const limb *a, const limb *c), m127_mul_small(M127(a), c))
FASTER(fe, faster_reduce, (const limb *a), m127_reduce(M127_WIDE(a)))
FASTER(wide, faster_wide_mul, (const limb *a, const limb *b), m127_wide_mul(M127(a), M127(b)))
FASTER(wide, faster_wide_sqr, (const limb *a), m127_wide_sqr(M127(a)))
FASTER(wide, faster_wide_add, (const limb *a, const limb *b), m127_wide_add(M127_WIDE(a), M127_WIDE(b)))
FASTER(wide, faster_wide_sub, (const limb *a, const limb *b), m127_wide_sub(M127_WIDE(a), M127_WIDE(b)))
/* clang-format on */

#define limbs_add faster_add
#define limbs_sub faster_sub
#define limbs_mul faster_mul
#define limbs_sqr faster_sqr
#define limbs_mul_small faster_mul_small
#define limbs_reduce faster_reduce
#define limbs_wide_mul faster_wide_mul
#define limbs_wide_sqr faster_wide_sqr
#define limbs_wide_add faster_wide_add
#define limbs_wide_sub faster_wide_sub
