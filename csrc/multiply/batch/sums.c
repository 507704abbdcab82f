/* Sums of many multiples: by Straus's interleaving, or by Pippenger's buckets. */
#include "multiply/batch/lane_sums.h"
#include "multiply/public/split.h"
#include "multiply/public/terms.h"

#include <stdlib.h>

#define MAX_BUCKET_BITS 16
/* So many terms at once share their doublings, and their tables still fit the cache. */
#define TERMS_IN_LANES 128

static void by_interleaving(const group_work *J, limb *r, multiples m) {
    const size_t parts = parts_in(J->G);
    digit_stream *streams = streams_take(J, m.count * parts);
    for (size_t i = 0; i < m.count; i++)
        split_streams(J, streams + i * parts, m.divisors + i * J->G->divisor_limbs,
                      m.scalars + i * m.k_limbs, m.k_limbs, HECC_BEST_WINDOW);
    sum_streams(J, r, streams, m.count * parts);
}

/* A window costs an affine addition for each term, and for each of its 2^(width-1) buckets a mixed
 * and a full one, which together take about four times as long. */
static size_t best_width(size_t count) {
    size_t best = 1;
    for (size_t width = 2; width <= MAX_BUCKET_BITS; width++)
        if ((count + ((size_t)2 << width)) * best < (count + ((size_t)2 << best)) * width)
            best = width;
    return best;
}

/* Booth's digit, from -2^(width-1) to 2^(width-1): it needs no carry from the window below. */
static long digit_at(const limb *k, size_t k_limbs, size_t position, size_t width) {
    const long window = (long)(bits_from(k, k_limbs, position) & (((limb)1 << width) - 1));
    const long below = position ? (long)(bits_from(k, k_limbs, position - 1) & 1) : 0;
    return window + below - (window >> (width - 1) << width);
}

/* One window's terms by falling bucket, by a counting sort. `addends` has each divisor, then its
 * negative. Returns how many. */
static size_t sort_into_buckets(const group_work *J, placed_addend *terms, multiples m,
                                const limb *addends, size_t position, size_t width) {
    const size_t buckets = (size_t)1 << (width - 1);
    limb *starts = work_take(J->W, buckets + 1);
    long *digits = (long *)work_take(J->W, m.count);
    limbs_zero(starts, buckets + 1);
    for (size_t i = 0; i < m.count; i++) {
        digits[i] = digit_at(m.scalars + i * m.k_limbs, m.k_limbs, position, width);
        starts[labs(digits[i])]++;
    }
    size_t count = 0;
    for (size_t bucket = buckets; bucket > 0; bucket--) {
        count += starts[bucket];
        starts[bucket] = count - starts[bucket];
    }
    for (size_t i = 0; i < m.count; i++)
        if (digits[i]) {
            const size_t bucket = (size_t)labs(digits[i]), entry = 2 * i + (digits[i] < 0);
            terms[starts[bucket]++] =
                (placed_addend){addends + entry * J->G->element_limbs, (uint32_t)bucket, 0};
        }
    return count;
}

/* total += the sum of each addend times its bucket's number, by running sums. */
static void add_buckets(const group_work *J, limb *total, const placed_addend *terms,
                        size_t count) {
    const size_t size = J->G->element_limbs;
    limb *running = elements_take(J, 1), *next = elements_take(J, 1);
    limbs_zero(running, size);
    for (size_t i = 0, bucket = count ? terms[0].position : 0; bucket > 0; bucket--) {
        for (; i < count && terms[i].position == bucket; i++) {
            element_add_addend(J, next, running, terms[i].addend, false);
            swap_elements(&running, &next);
            work_spend(J->W, doubling_effort(J->G));
        }
        element_add(J, next, total, running);
        limbs_copy(total, next, size);
        work_spend(J->W, doubling_effort(J->G));
    }
}

static void by_buckets(const group_work *J, limb *r, multiples m) {
    const hecc_group *G = J->G;
    const size_t size = G->element_limbs, width = best_width(m.count);
    limb *addends = elements_take(J, 2 * m.count), *total = elements_take(J, 1),
         *spare = elements_take(J, 1);
    placed_addend *terms = terms_take(J, m.count);
    for (size_t i = 0; i < m.count; i++) {
        addend_from_divisor(J, addends + 2 * i * size, m.divisors + i * G->divisor_limbs);
        divisor_neg(J, spare, m.divisors + i * G->divisor_limbs);
        addend_from_divisor(J, addends + (2 * i + 1) * size, spare);
    }
    limbs_zero(total, size);
    for (size_t window = longest_scalar(m) / width + 1; window-- > 0;) {
        double_repeatedly(J, &total, &spare, width);
        const work_mark mark = work_save(J->W);
        const size_t count = sort_into_buckets(J, terms, m, addends, window * width, width);
        add_buckets(J, total, terms, terms_combine(J, terms, count));
        work_release(J->W, mark);
        work_spend(J->W, m.count);
    }
    scalar_loop_end(J, r, total);
}

/* Each lane adds up its own terms. The terms of a lane that fails are done again one by one. */
static void some_in_lanes(const group_work *J, const lane_work *X, limb *total, multiples m) {
    const size_t size = J->G->divisor_limbs, count = smaller(m.count, lane_sums_at_once(X->L));
    limb *sums = work_take(J->W, count * size), *spare = work_take(J->W, size);
    const lane_mask *failed = lane_sums(J, X, sums, count, m);
    limb *divisors = work_take(J->W, m.count * size),
         *scalars = work_take(J->W, m.count * m.k_limbs);
    size_t left = 0;
    for (size_t i = 0; i < m.count; i++)
        if (has_failed(X, failed, i % count)) {
            limbs_copy(divisors + left * size, m.divisors + i * size, size);
            limbs_copy(scalars + left++ * m.k_limbs, m.scalars + i * m.k_limbs, m.k_limbs);
        } else if (i < count) {
            divisor_add(J, spare, total, sums + i * size);
            limbs_copy(total, spare, size);
        }
    if (left) {
        const multiples rest = {divisors, scalars, m.k_limbs, left};
        by_interleaving(J, sums, rest);
        divisor_add(J, spare, total, sums);
        limbs_copy(total, spare, size);
    }
}

static void in_lanes(const group_work *J, limb *r, multiples m) {
    const lane_work X = lanes_begin(J->W, J->G->own.lanes);
    limbs_zero(r, J->G->divisor_limbs);
    for (size_t done = 0; done < m.count; done += TERMS_IN_LANES) {
        const work_mark mark = work_save(J->W);
        some_in_lanes(J, &X, r, multiples_from(J->G, m, done, TERMS_IN_LANES));
        work_release(J->W, mark);
    }
}

hecc_status hecc_divisor_msm(const hecc_group *G, limb *r, const limb *divisors,
                             const limb *scalars, size_t k_limbs, size_t count,
                             hecc_msm_method method, const hecc_stop *stop) {
    const multiples m = {divisors, scalars, k_limbs, count};
    void (*const straus)(const group_work *, limb *, multiples) =
        G->own.lanes ? in_lanes : by_interleaving;
    GROUP_RUN_FOR(r, 1, G, stop, (method == HECC_PIPPENGER ? by_buckets : straus)(J, r, m));
}
