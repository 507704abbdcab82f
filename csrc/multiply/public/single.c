/* One multiplication, by the method that its recoding names. */
#include "multiply/public/split.h"

bool can_follow(const hecc_group *G, int recoding) {
    if (recoding == HECC_LADDER)
        return has_group_ladder(G);
    return HECC_DOUBLE_BASE <= recoding && recoding <= HECC_MAX_WINDOW;
}

/* k a as a sum of short multiples of the images of a under an endomorphism. */
static void multiply_by_parts(const group_work *J, limb *r, const limb *a, const limb *k,
                              size_t k_limbs, int window) {
    const size_t parts = J->G->splitting->parts;
    digit_stream *streams = streams_take(J, parts);
    split_streams(J, streams, a, k, k_limbs, window);
    sum_streams(J, r, streams, parts);
}

void multiply_divisor(const group_work *J, limb *r, const limb *a, const limb *k, size_t k_limbs,
                      int recoding) {
    if (recoding == HECC_LADDER)
        multiply_by_ladder(J, r, a, k, k_limbs);
    else if (recoding == HECC_DOUBLE_BASE)
        multiply_by_double_base(J, r, a, k, k_limbs);
    else if (J->G->splitting)
        multiply_by_parts(J, r, a, k, k_limbs, recoding);
    else
        multiply_by_digits(J, r, a, k, k_limbs, recoding);
}

hecc_status hecc_divisor_mul(const hecc_group *G, limb *r, const limb *a, const limb *k,
                             size_t k_limbs, int recoding, const hecc_stop *stop) {
    if (!can_follow(G, recoding))
        return HECC_UNSUPPORTED;
    GROUP_RUN_FOR(r, 1, G, stop, multiply_divisor(J, r, a, k, k_limbs, recoding));
}
