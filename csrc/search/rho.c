/* Pollard's rho as Teske's adding walks, many at a time, with the distinguished points of van
 * Oorschot and Wiener (1999). A walker counts its uses of each jump, so the exponents are the
 * caller's affair. */
#include "search/crowd.h"

static void walk(const group_work *J, const hecc_walkers *w, size_t *found, limb *finds,
                 size_t room, uint64_t rounds) {
    const size_t size = J->G->divisor_limbs, record = 1 + size + HECC_JUMPS;
    const limb rare = (((limb)1 << w->rare_bits) - 1) * HECC_JUMPS;
    crowd C = crowd_begin(J, w->positions, w->count, w->jumps, HECC_JUMPS);
    const limb *const hashes = C.hashes;
    for (*found = 0; rounds-- && *found + w->count <= room; crowd_step(&C)) {
        for (size_t i = 0; i < C.count;)
            i = crowd_hash(&C, i);
        limb *uses = w->uses;
        for (size_t i = 0, count = C.count; i < count; i++, uses += HECC_JUMPS) {
            const limb hash = hashes[i];
            if (!(hash & rare)) {
                limb *find = finds + record * (*found)++;
                find[0] = i;
                limbs_copy(find + 1, crowd_member(&C, i), size);
                limbs_copy(find + 1 + size, uses, HECC_JUMPS);
            }
            uses[hash % HECC_JUMPS]++;
        }
    }
    crowd_end(&C);
}

hecc_status hecc_walk(const hecc_group *G, const hecc_walkers *walkers, size_t *found, limb *finds,
                      size_t room, uint64_t rounds, const hecc_stop *stop) {
    GROUP_RUN(G, stop, walk(J, walkers, found, finds, room, rounds));
}
