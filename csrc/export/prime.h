/* ---- The field GF(p), as the formulae see it ---- */

#define ELEMENT_LIMBS LIMBS

/* Operands go by address, since a long value that is passed whole gets copied. */
#define fe_add(a, b) limbs_add((a).limbs, (b).limbs)
#define fe_sub(a, b) limbs_sub((a).limbs, (b).limbs)
#define fe_mul(a, b) limbs_mul((a).limbs, (b).limbs)
#define fe_neg(a) limbs_neg((a).limbs)
#define fe_half(a) limbs_half((a).limbs)
#define fe_sqr(a) limbs_sqr((a).limbs)
#define fe_reduce(a) limbs_reduce((a).limbs)
#define wide_add(a, b) limbs_wide_add((a).limbs, (b).limbs)
#define wide_sub(a, b) limbs_wide_sub((a).limbs, (b).limbs)
#define wide_mul(a, b) limbs_wide_mul((a).limbs, (b).limbs)
#define wide_sqr(a) limbs_wide_sqr((a).limbs)
#define fe_mul_small(a, array, i) limbs_mul_small((a).limbs, (array) + (i) * LIMBS)

INLINE fe fe_inv(fe a) {
    limb value[LIMBS], inverse[LIMBS];
    fixed_copy(value, a.limbs, LIMBS);
    mont_inv_fixed_time(inverse, value, &FIELD);
    return fe_load(inverse, 0);
}

/* False if the integer is too large. It is public. */
static bool element_from_integer(limb *r, limb *integer) {
    residue_from_integer(r, integer);
    return limbs_less(integer, FIELD.p, LIMBS);
}

#define element_to_integer residue_to_integer
