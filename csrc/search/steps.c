/* Baby steps and giant steps along a + i b, many at a time. The table holds fingerprints
 * alone, by linear probing; the caller finds out which baby step a hit belongs to. */
#include "search/crowd.h"

#define MOST_IN_LANES 1024 /* members. Their steps are so quick that an inversion needs more. */

typedef struct {
    const hecc_step_table *table;
    bool inserting;
} visit;

/* Whether the fingerprint is there. Zero marks a free slot, and there is always one. */
INLINE bool probe(visit v, limb hash, size_t slot) {
    const uint32_t print = (uint32_t)hash ? (uint32_t)hash : 1;
    for (uint32_t *const slots = v.table->slots;; slot = slot + 1 == v.table->size ? 0 : slot + 1) {
        uint32_t held = __atomic_load_n(slots + slot, __ATOMIC_RELAXED);
        if (!held &&
            (!v.inserting || __atomic_compare_exchange_n(slots + slot, &held, print, false,
                                                         __ATOMIC_RELAXED, __ATOMIC_RELAXED)))
            return false;
        if (held == print)
            return true;
    }
}

/* members[i] = a + i b for a power of 2 of them, and stride = width b. */
static void spread(const group_work *J, limb *members, limb *stride, size_t width, const limb *a,
                   const limb *b) {
    const size_t size = J->G->divisor_limbs;
    const limb **addends = (const limb **)work_take(J->W, width);
    for (size_t i = 0; i < width; i++)
        addends[i] = stride;
    limbs_copy(members, a, size);
    limbs_copy(stride, b, size);
    limb *doubled = work_take(J->W, size);
    for (size_t done = 1; done < width; done *= 2) {
        divisors_add(J, members + done * size, members, addends, done);
        divisor_add(J, doubled, stride, stride);
        limbs_copy(stride, doubled, size);
    }
}

INLINE size_t slot_of(visit v, limb hash) {
    return (size_t)((double_limb)hash * v.table->size >> LIMB_BITS);
}

static uint64_t run(const group_work *J, visit v, const limb *a, const limb *b, uint64_t count) {
    const size_t size = J->G->divisor_limbs, most = J->G->affine.lanes ? MOST_IN_LANES : BATCH;
    size_t width = 1;
    while (width < most && width < count)
        width *= 2;
    limb *members = work_take(J->W, width * size), *stride = work_take(J->W, size);
    spread(J, members, stride, width, a, b);
    crowd C = crowd_begin(J, members, width, stride, 1);
    const limb *const hashes = C.hashes;

    for (uint64_t done = 0; done < count; done += width) {
        const size_t live = smaller(width, count - done);
        for (size_t i = 0; i < live;)
            for (const size_t end = crowd_hash(&C, i); i < end; i++)
                __builtin_prefetch(v.table->slots + slot_of(v, hashes[i]));
        if (done + width < count) /* meanwhile the slots arrive from memory */
            crowd_step(&C);
        for (size_t i = 0; i < live; i++)
            if (probe(v, hashes[i], slot_of(v, hashes[i])) && !v.inserting)
                return done + i;
    }
    return count;
}

hecc_status hecc_baby_steps(const hecc_group *G, const hecc_step_table *table, const limb *a,
                            const limb *b, uint64_t count, const hecc_stop *stop) {
    GROUP_RUN(G, stop, run(J, (visit){table, true}, a, b, count));
}

hecc_status hecc_giant_steps(const hecc_group *G, uint64_t *hit, const hecc_step_table *table,
                             const limb *a, const limb *b, uint64_t count, const hecc_stop *stop) {
    GROUP_RUN(G, stop, *hit = run(J, (visit){table, false}, a, b, count));
}
