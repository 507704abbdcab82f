/* One multiplication, by the method that its recoding names. */
#include "multiply/public/split.h"

bool can_follow(const hecc_group *G, int recoding) {
    if (recoding == HECC_LADDER)
        return has_group_ladder(G);
    return HECC_DOUBLE_BASE <= recoding && recoding <= HECC_MAX_WINDOW;
}

void multiply_by_digits(const group_work *J, limb *r, const limb *a, const limb *k, size_t k_limbs,
                        int window) {
    digit_stream *streams = streams_take(J, parts_in(J->G));
    split_streams(J, streams, a, k, divisor_is_zero(a) ? 0 : k_limbs, window);
    sum_streams(J, r, streams, parts_in(J->G));
}

void multiply_divisor(const group_work *J, limb *r, const limb *a, const limb *k, size_t k_limbs,
                      int recoding) {
    if (recoding == HECC_LADDER)
        multiply_by_ladder(J, r, a, k, k_limbs);
    else if (recoding == HECC_DOUBLE_BASE)
        multiply_by_double_base(J, r, a, k, k_limbs);
    else
        multiply_by_digits(J, r, a, k, k_limbs, recoding);
}

hecc_status hecc_divisor_mul(const hecc_group *G, limb *r, const limb *a, const limb *k,
                             size_t k_limbs, int recoding, const hecc_stop *stop) {
    if (!can_follow(G, recoding))
        return HECC_UNSUPPORTED;
    GROUP_RUN_FOR(r, 1, G, stop, multiply_divisor(J, r, a, k, k_limbs, recoding));
}
