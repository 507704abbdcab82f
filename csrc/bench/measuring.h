/* What only the Python package needs to compare groups. The conventions are those of hecc.h. */
#ifndef HECC_BENCH_MEASURING_H
#define HECC_BENCH_MEASURING_H

#include "hecc.h"

/* The Python binding is read from this line on. */

/* The options with which the core was compiled. */
const char *hecc_compiler_flags(void);

/* ---- Cycles ---- */

/* A file descriptor of perf_event_open(2) that counts an event of the calling thread in user mode,
 * or -1 if the system refuses. Reading it gives two 64-bit numbers: the count, and the nanoseconds
 * for which it has counted. */
int hecc_open_counter(uint32_t type, uint64_t config);

/* The seconds for so many steps, which must be a multiple of 16. In the chain, each step is an
 * instruction of one cycle that waits for the step before it. The products are of two limbs, and
 * wait for nothing. */
double hecc_time_dependent_chain(size_t steps);
double hecc_time_limb_products(size_t steps);

/* ---- Multiplying by secrets ---- */

/* hecc_secret_mul for each of `count` scalars, which lie from `product->k` on. Each takes the room
 * of a divisor in `results`: the flag `exceptional`, and then u. It gives the time of all. */
hecc_status hecc_time_secret(const hecc_secret_kernel *kernel, double *seconds, hecc_limb *results,
                             const hecc_secret_product *product, size_t count);

/* ---- Counting ---- */

typedef struct {
    hecc_counts counts;
    uint64_t small_products; /* those among the curve_products whose constant fits a limb */
} hecc_tally;

/* As hecc_count_mul, for hecc_divisor_mul_many. */
hecc_status hecc_count_mul_many(const hecc_group *group, hecc_tally *tally, hecc_limb *r,
                                const hecc_limb *divisors, const hecc_limb *scalars, size_t k_limbs,
                                size_t count, int recoding, const hecc_stop *stop);
/* The same for one product of hecc_time_secret, by a kernel that is no comb. */
hecc_status hecc_count_secret(const hecc_secret_kernel *kernel, hecc_tally *tally,
                              hecc_limb *result, const hecc_secret_product *product);

/* The Python binding is read up to this line. */

#endif
