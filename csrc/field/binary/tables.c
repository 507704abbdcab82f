/* Small binary fields by tables of logarithms.
 * Zero gets a logarithm so large that every sum with it lands among zeros in the table of powers.
 */
#include "field/binary/binary.h"

#include <stdlib.h>

static size_t units(const hecc_field *F) {
    return ((size_t)1 << F->binary.degree) - 1;
}

static void mul(limb *r, const limb *a, const limb *b, const hecc_field *F) {
    *r = F->binary.powers[F->binary.logarithms[*a] + F->binary.logarithms[*b]];
}

static void sqr(limb *r, const limb *a, const hecc_field *F) {
    mul(r, a, a, F);
}

static void inv(limb *r, const limb *a, const hecc_field *F) {
    *r = F->binary.powers[units(F) - F->binary.logarithms[*a]];
}

/* Aligned, so that the speed of its short loop does not depend on where the linker puts it. */
__attribute__((aligned(64))) static void convolve(limb *r, const limb *minuend,
                                                  const product_slice *slice, const hecc_field *F) {
    const uint32_t *const logarithms = F->binary.logarithms;
    const uint16_t *const powers = F->binary.powers;
    const product_slice s = *slice;
    for (size_t k = s.from; k < s.to; k++) {
        limb sum = minuend ? minuend[k - s.from] : 0;
        for (size_t i = slice_first(&s, k), end = slice_end(&s, k); i < end; i++)
            sum ^= powers[logarithms[s.a[i]] + logarithms[s.b[k - i]]];
        r[k - s.from] = sum;
    }
}

/* Lists the powers of an element, and says whether they are all the units. */
static bool list_powers(const hecc_field *F, uint16_t *powers, limb element) {
    limb power = 1;
    for (size_t i = 0; i < units(F); i++) {
        if (i && power == 1)
            return false;
        powers[i] = powers[i + units(F)] = (uint16_t)power;
        F->ops.mul(&power, &power, &element, F);
    }
    return true;
}

bool binary_use_tables(hecc_field *F, bool for_products) {
    const size_t count = units(F);
    uint32_t *logarithms =
        calloc(1, (count + 1) * sizeof(uint32_t) + (4 * count + 1) * sizeof(uint16_t));
    if (!logarithms)
        return false;
    uint16_t *powers = (uint16_t *)(logarithms + count + 1);
    for (limb element = 1; !list_powers(F, powers, element);)
        element++;
    logarithms[0] = (uint32_t)(2 * count);
    for (size_t i = 0; i < count; i++)
        logarithms[powers[i]] = (uint32_t)i;

    F->owned = logarithms;
    F->binary.logarithms = logarithms;
    F->binary.powers = powers;
    F->ops.inv = inv;
    if (for_products) {
        F->ops.mul = mul;
        F->ops.sqr = sqr;
        F->ops.convolve = convolve;
        F->ops.interpret = field_interpret_by_table;
        F->ops.inv_fixed_time = NULL;
    }
    return true;
}
