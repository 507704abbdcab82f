/* Timing scalar multiplication, through the same entry points that users call. */
#include "bench/clock.h"
#include "bench/measuring.h"
#include "multiply/secret/secret.h"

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

hecc_status hecc_time_secret(const hecc_secret_kernel *K, double *seconds, limb *results,
                             const hecc_secret_product *first, size_t count) {
    hecc_secret_product product = *first;
    hecc_status status = HECC_OK;
    const struct timespec start = clock_now();
    for (size_t i = 0; i < count && status == HECC_OK; i++, product.k += K->plan.scalars->limbs) {
        limb *place = results + i * K->group->divisor_limbs;
        status = hecc_secret_mul(K, &(hecc_secret_result){.u = place + 1, .exceptional = place},
                                 &product);
    }
    *seconds = seconds_since(start);
    return status;
}
