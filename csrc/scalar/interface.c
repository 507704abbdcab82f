/* The scalar multiplication of hecc.h. */
#include "scalar/scalar.h"

hecc_status hecc_divisor_mul(const hecc_group *G, limb *r, const limb *a, const limb *k,
                             size_t k_limbs, int recoding, const hecc_stop *stop) {
    if (recoding < HECC_DOUBLE_BASE || recoding > HECC_MAX_WINDOW)
        return HECC_UNSUPPORTED;
    GROUP_RUN(G, stop,
              recoding == HECC_DOUBLE_BASE ? multiply_by_double_base(J, r, a, k, k_limbs)
                                           : multiply_by_digits(J, r, a, k, k_limbs, recoding));
}
