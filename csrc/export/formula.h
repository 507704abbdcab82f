/* ---- The formulae ----
 *
 * Operands and results are arrays of field elements, and `out` overlaps no operand. A formula
 * returns false for exceptional operands, and `out` then means nothing. None branches on a value.
 */

#define UNUSED __attribute__((unused))
#define FORMULA(name)                                  \
    UNUSED __attribute__((noinline)) static bool name( \
        limb *out, UNUSED const limb *first, UNUSED const limb *second, UNUSED const limb *third)

INLINE void fe_store(limb *array, size_t index, fe a) {
    UNROLLED
    for (size_t i = 0; i < ELEMENT_LIMBS; i++)
        array[index * ELEMENT_LIMBS + i] = a.limbs[i];
}

INLINE bool fe_is_zero(fe a) {
    limb any = 0;
    UNROLLED
    for (size_t i = 0; i < ELEMENT_LIMBS; i++)
        any |= a.limbs[i];
    return any == 0;
}
