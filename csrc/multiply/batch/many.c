/* Many independent multiplications: in vector lanes, in lockstep on affine formulae that share
 * their inversions, or one by one. The group's law says which. */
#include "group/batch.h"
#include "multiply/batch/lane_ladder.h"
#include "multiply/batch/lane_sums.h"
#include "multiply/public/recode.h"

#define MOST_TOGETHER 128 /* products in lockstep; more would not stay in the cache */

/* Each base's a, -a, 3a, -3a, ... `twice` is room for a divisor for each base. */
static const limb *tabulate(const group_work *J, limb *twice, const limb *bases, size_t count,
                            size_t entries) {
    const hecc_group *G = J->G;
    const size_t size = G->divisor_limbs, stride = entries * size;
    limb *tables = work_take(J->W, count * stride);
    pending_sum sums[MOST_TOGETHER];
    for (size_t i = 0; i < count; i++) {
        limbs_copy(tables + i * stride, bases + i * size, size);
        sums[i] = (pending_sum){twice + i * size, bases + i * size, bases + i * size};
    }
    sums_complete(J, &G->halved_double, sums, entries > 2 ? count : 0);
    for (limb *entry = tables; entry < tables + stride; entry += 2 * size) {
        for (size_t i = 0; i < count; i++) {
            limb *own = entry + i * stride;
            divisor_neg(J, own + size, own);
            sums[i] = (pending_sum){own + 2 * size, own, twice + i * size};
        }
        if (entry + 2 * size < tables + stride)
            sums_complete(J, &G->halved_add, sums, count);
    }
    return tables;
}

/* Here a table entry costs just one addition. */
static int cheapest_window(size_t bits) {
    size_t w = 1;
    while (w < HECC_MAX_WINDOW && bits / ((w + 2) * (w + 3)) >= (size_t)1 << (w - 1))
        w++;
    return (int)w;
}

static void in_lockstep(const group_work *J, limb *r, multiples m, int recoding) {
    const hecc_group *G = J->G;
    const size_t size = G->divisor_limbs, count = m.count, bits = longest_scalar(m);
    const int window = recoding == HECC_BEST_WINDOW ? cheapest_window(bits) : recoding;
    const size_t entries = window == HECC_BINARY ? 2 : (size_t)1 << window;
    const limb *tables = tabulate(J, r, m.divisors, count, entries);
    recoded_scalar k[MOST_TOGETHER];
    size_t due[MOST_TOGETHER]; /* 1 above the position of each next term, or 0 at the end */
    for (size_t i = 0; i < count; i++) {
        k[i] = recode(J->W, m.scalars + i * m.k_limbs, m.k_limbs, window);
        due[i] = above_last_term(k[i]);
    }

    limbs_zero(r, count * size);
    pending_sum doublings[MOST_TOGETHER], additions[MOST_TOGETHER];
    bool started[MOST_TOGETHER] = {false};
    for (size_t above = bits + 1, doubled = 0; above > 0; above--) {
        sums_complete(J, &G->halved_double, doublings, doubled);
        size_t adding[MOST_TOGETHER], added = 0;
        for (size_t i = 0; i < count; i++) { /* a branch here would be mispredicted */
            adding[added] = i;
            added += due[i] == above;
        }
        for (size_t j = 0; j < added; j++) {
            const size_t i = adding[j], entry = entry_for(k[i].terms[--k[i].count].digit);
            limb *sum = r + i * size;
            additions[j] = (pending_sum){sum, sum, tables + (i * entries + entry) * size};
            due[i] = above_last_term(k[i]);
            if (!started[i])
                doublings[doubled++] = (pending_sum){sum, sum, sum};
            started[i] = true;
        }
        sums_complete(J, &G->halved_add, additions, added);
    }
}

/* What fails in the lanes is done again by the recoding. */
static void in_lanes(const group_work *J, limb *r, multiples all, int recoding) {
    const hecc_group *G = J->G;
    const lane_work X = lanes_begin(J->W, G->line.lanes ? G->line.lanes : G->own.lanes);
    const size_t at_once = G->line.lanes ? LADDERS_AT_ONCE : lane_sums_at_once(X.L);
    for (size_t done = 0; done < all.count; done += at_once, r += at_once * G->divisor_limbs) {
        const work_mark mark = work_save(J->W);
        const multiples m = multiples_from(G, all, done, at_once);
        const lane_mask *failed =
            G->line.lanes ? lane_ladders_of_divisors(G, &X, r, m) : lane_sums(J, &X, r, m.count, m);
        const work_mark lanes_end = work_save(J->W);
        for (size_t i = 0; i < m.count; i++)
            if (has_failed(&X, failed, i)) {
                const multiples own = multiples_from(G, m, i, 1);
                multiply_divisor(J, r + i * G->divisor_limbs, own.divisors, own.scalars, m.k_limbs,
                                 recoding);
                work_release(J->W, lanes_end);
            }
        work_release(J->W, mark);
    }
}

static void without_lanes(const group_work *J, limb *r, multiples all, int recoding) {
    const hecc_group *G = J->G;
    const size_t calls =
        G->law.lockstep ? (all.count + MOST_TOGETHER - 1) / MOST_TOGETHER : all.count;
    for (size_t call = 0, done = 0; call < calls; call++) {
        const work_mark mark = work_save(J->W);
        const multiples m = multiples_from(G, all, done, (all.count - done) / (calls - call));
        limb *products = r + done * G->divisor_limbs;
        if (G->law.lockstep)
            in_lockstep(J, products, m, recoding);
        else
            multiply_divisor(J, products, m.divisors, m.scalars, m.k_limbs, recoding);
        work_release(J->W, mark);
        done += m.count;
    }
}

static bool can_run_in_lockstep(const hecc_group *G, int recoding) {
    return G->halved_double.before && !G->splitting && recoding >= HECC_BINARY;
}

hecc_status hecc_divisor_mul_many(const hecc_group *G, limb *r, const limb *divisors,
                                  const limb *scalars, size_t k_limbs, size_t count, int recoding,
                                  const hecc_stop *stop) {
    if (!can_follow(G, recoding) || (G->law.lockstep && !can_run_in_lockstep(G, recoding)))
        return HECC_UNSUPPORTED;
    const multiples m = {divisors, scalars, k_limbs, count};
    GROUP_RUN_FOR(r, count, G, stop,
                  (G->own.lanes || G->line.lanes ? in_lanes : without_lanes)(J, r, m, recoding));
}
