/* Timing scalar multiplication, through the same entry point that users call. */
#include "group/group.h"
#include "timing/clock.h"

hecc_status hecc_time_mul(const hecc_group *G, double *seconds, limb *products, const limb *a,
                          const limb *scalars, size_t k_limbs, size_t count, int recoding,
                          const hecc_stop *stop) {
    hecc_status status = HECC_OK;
    const struct timespec start = clock_now();
    for (size_t i = 0; i < count && status == HECC_OK; i++)
        status = hecc_divisor_mul(G, products + i * G->divisor_limbs, a, scalars + i * k_limbs,
                                  k_limbs, recoding, stop);
    *seconds = seconds_since(start);
    return status;
}
