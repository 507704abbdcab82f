/* Packs: the values of one element, across the lanes. */
#ifndef HECC_LANES_PACK_H
#define HECC_LANES_PACK_H

#include "field/field.h"
#include "lanes/kernels.h"

#define PACK_VALUES 8

typedef struct {
    limb limbs[HECC_LANE_LIMBS][PACK_VALUES];
} __attribute__((aligned(64))) pack;

/* As a packed_fn. `second` may be NULL. */
INLINE bool pack_run(const hecc_packed *P, hecc_packed_operation operation, pack *state,
                     const pack *second, const limb *k, size_t times) {
    return packed_runner(P->backend, P->limbs)(P, P->programs + operation, (limb *)state,
                                               (const limb *)second, k, times);
}

/* `count` field elements lie from lane 0 on. As many more lie from lane 4 on, unless `upper` is
 * NULL. Time and addresses depend on no value. An export uses the pack up. */
void pack_import(const hecc_packed *P, const hecc_field *F, pack *r, const limb *lower,
                 const limb *upper, size_t count);
void pack_export(const hecc_packed *P, const hecc_field *F, limb *lower, limb *upper, pack *a,
                 size_t count);

#endif
