/* values.h on x86-64 for a prime with room above it, where sums are not corrected as they go.
 *
 * Python's hecc.compiler.c.corrections proves a bound for every value, and writes the corrections
 * that those call for. A value is held modulo R, and a wide one modulo R^2, so it may be negative.
 *
 *   SPARE_1, SPARE   p is below R/16, on one limb or on more
 *   LOOSE            p is R/2 - c with c below 2^LOOSE_BITS, such as 2^255 - 19 */
#include "field/prime/montgomery.h"

#include "field/values/context.h"

#define MULTIPLE(k) (k == 1 ? c->F->p : c->F->multiples[k])

/* Defines a function that changes its operand a, and returns it. */
#define IN_PLACE(type, name, parameter, statement)              \
    INLINE type name(UNUSED fe_context *c, type a, parameter) { \
        statement;                                              \
        return a;                                               \
    }

/* clang-format off */
IN_PLACE(fe, fe_add, fe b, plain_add(a.limbs, b.limbs, LIMBS))
IN_PLACE(fe, fe_sub, fe b, plain_sub(a.limbs, b.limbs, LIMBS))
IN_PLACE(fe, fe_lift, int k, plain_add(a.limbs, MULTIPLE(k), LIMBS))
IN_PLACE(fe, fe_lift_if_negative, int k, add_if_negative(a.limbs, MULTIPLE(k), LIMBS))
IN_PLACE(fe, fe_lower, int k, take_off_if_above(a.limbs, MULTIPLE(k), LIMBS))
IN_PLACE(wide, wide_add, wide b, plain_wide_add(a.limbs, b.limbs, LIMBS))
IN_PLACE(wide, wide_sub, wide b, plain_wide_sub(a.limbs, b.limbs, LIMBS))
IN_PLACE(wide, wide_lift, int k, plain_add(a.limbs + LIMBS, MULTIPLE(k), LIMBS))
IN_PLACE(wide, wide_lift_if_negative, int k, add_if_negative(a.limbs + LIMBS, MULTIPLE(k), LIMBS))
IN_PLACE(wide, wide_lower, int k, take_off_if_above(a.limbs + LIMBS, MULTIPLE(k), LIMBS))

VALUE(fe, fe_half, (fe_context *c, fe a), mont_half(r, a.limbs, F))
VALUE(wide, wide_mul, (fe_context *c, fe a, fe b), product(r, a.limbs, b.limbs, LIMBS, HECC_FASTEST_PRODUCT))
VALUE(wide, wide_sqr, (fe_context *c, fe a), product_square(r, a.limbs, LIMBS))
/* clang-format on */

INLINE fe fe_neg(fe_context *c, fe a) {
    return fe_sub(c, (fe){0}, a);
}

#if defined(SPARE_1)

/* It takes from 0 to p off the upper half. */
INLINE fe fe_reduce(fe_context *c, wide a) {
    fe upper;
    matching_multiple(upper.limbs, a.limbs, c->F);
    return fe_sub(c, fe_load(c, a.limbs, 1), upper);
}

#elif defined(SPARE)

/* Each low limb but the last moves up one place as a multiple of 1/B mod p, with no quotient to
 * wait for; the last takes Montgomery's step. Each of the two parts adds from 0 to p. */
INLINE fe fe_reduce(fe_context *c, wide a) {
    const hecc_field *F = c->F;
    fe r = fe_load(c, a.limbs, 1);
#if LIMBS == 2
    limb low, high, factor = a.limbs[0];
    /* The last step makes w1 zero, with a carry unless it was zero already. */
    __asm__("mulx %[c0], %[low], %[high]; add %[low], %[w1]; adc %[high], %[r0]; adc $0, %[r1];"
            "mulx %[c1], %[low], %[high]; add %[low], %[r0]; adc %[high], %[r1];"
            "mov %[w1], %[factor]; imul %[inverse], %[factor];"
            "mulx %[p0], %[high], %[high]; mulx %[p1], %[low], %[factor]; neg %[w1];"
            "adc %[high], %[r0]; adc %[factor], %[r1]; add %[low], %[r0]; adc $0, %[r1]"
            : [w1] "+&r"(a.limbs[1]), [r0] "+&r"(r.limbs[0]), [r1] "+&r"(r.limbs[1]),
              [low] "=&r"(low), [high] "=&r"(high), [factor] "+&d"(factor)
            : [c0] "m"(F->over_limb[0]), [c1] "m"(F->over_limb[1]), [p0] "m"(F->p[0]),
              [p1] "m"(F->p[1]), [inverse] "m"(F->minus_p_inverse)
            : "cc");
#else
    limb t[2 * LIMBS], *const last = t + LIMBS - 1;
    fixed_copy(t, a.limbs, LIMBS);
    t[LIMBS] = 0;
    UNROLLED
    for (size_t i = 0; i + 1 < LIMBS; i++)
        t[LIMBS + i + 1] = row_addmul(t + i + 1, F->over_limb, t[i], LIMBS);
    last[LIMBS] += row_addmul(last, F->p, *last * F->minus_p_inverse, LIMBS);
    plain_add(r.limbs, t + LIMBS, LIMBS);
#endif
    return r;
}

INLINE fe fe_mul_small(fe_context *c, fe a, const limb *array, size_t index) {
    mont_mul_small(a.limbs, a.limbs, array + index * LIMBS, c->F);
    return a;
}

#else

/* fold_top of special.h. `top` is below 2^SMALL_BITS, so the last fold is a single limb. */
INLINE fe folded(const hecc_field *F, fe t, limb top) {
    limb *const last = t.limbs + LIMBS - 1;
    const limb above = top << 1 | *last >> (LIMB_BITS - 1);
    *last |= ~F->p[LIMBS - 1];
    add_unless_carry(t.limbs, (above + 1) * F->fold.c, 0, &F->fold.c);
    *last &= F->p[LIMBS - 1];
    return t;
}

INLINE fe fe_reduce(fe_context *c, wide a) {
    fe t = fe_load(c, a.limbs, 0);
    const limb top = row_addmul(t.limbs, a.limbs + LIMBS, c->F->fold.radix, LIMBS);
    return folded(c->F, t, top);
}

INLINE fe fe_mul_small(fe_context *c, fe a, const limb *array, size_t index) {
    const limb *constant = array + index * LIMBS;
    fe t;
    const limb top = row_mul(t.limbs, a.limbs, constant[0], LIMBS);
    t = folded(c->F, t, top);
    apply_sign(t.limbs, t.limbs, constant, c->F);
    return t;
}

#endif

INLINE fe fe_mul(fe_context *c, fe a, fe b) {
    return fe_reduce(c, wide_mul(c, a, b));
}

INLINE fe fe_sqr(fe_context *c, fe a) {
    return fe_reduce(c, wide_sqr(c, a));
}
