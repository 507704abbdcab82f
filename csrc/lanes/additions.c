#include "lanes/additions.h"
#include "lanes/batch.h"

#define AT_ONCE 512

static void add_some(const group_work *J, const lane_work *X, limb *a, const limb *const *b,
                     size_t count) {
    const hecc_group *G = J->G;
    const size_t size = G->divisor_limbs, variables = 2 * G->weight, frames = frames_for(X, count);
    const lane_batch first = lane_batch_take(X, frames, variables),
                     second = lane_batch_take(X, frames, variables);
    const lane_batch sums = lane_batch_take(X, frames, variables);
    lane_mask *failed = failures_take(X, frames);
    lane_batch_import(X, first, a + 1, size, count, variables);
    for (size_t frame = 0; frame < frames; frame++) {
        const limb *rows[MOST_WIDTH];
        for (size_t j = 0; j < X->width; j++) {
            const size_t i = smaller(frame * X->width + j, count - 1);
            failed[frame] |= (lane_mask) !(is_generic(G, a + i * size) && is_generic(G, b[i])) << j;
            rows[j] = b[i] + 1;
        }
        frame_import(X, lane_batch_from(X, second, frame, 0).data, rows, variables);
    }
    lane_batch_run(X, HECC_LANE_ADD, frames, failed, sums, first, second, NO_BATCH);

    limb *spare = work_take(J->W, size);
    for (size_t frame = 0; frame < frames; frame++) {
        limb *rows[MOST_WIDTH];
        for (size_t j = 0, i = frame * X->width; j < X->width; j++, i++) {
            const bool has_sum = i < count && !(failed[frame] >> j & 1);
            rows[j] = has_sum ? a + i * size + 1 : spare;
            if (i < count && !has_sum) {
                divisor_add(J, spare, a + i * size, b[i]);
                limbs_copy(a + i * size, spare, size);
            }
        }
        frame_export(X, rows, lane_batch_from(X, sums, frame, 0).data, variables);
    }
}

void divisors_add_in_lanes(const group_work *J, limb *a, const limb *const *b, size_t count) {
    const work_mark start = work_save(J->W);
    const lane_work X = lanes_begin(J->W, J->G->affine.lanes);
    const work_mark mark = work_save(J->W);
    for (size_t done = 0; done < count; done += AT_ONCE) {
        add_some(J, &X, a + done * J->G->divisor_limbs, b + done, smaller(count - done, AT_ONCE));
        work_release(J->W, mark);
    }
    work_release(J->W, start);
}
