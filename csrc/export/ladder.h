/* ---- The ladder of Montgomery (1987), for key exchange ----
 *
 * Its two points differ by the peer's. The built-in formulae hold for all such pairs. Any others
 * take k plus a random multiple of the order, so that a failure could tell only of that multiple.
 */

#define POINT_LIMBS (LINE_VARIABLES * ELEMENT_LIMBS)

INLINE void swap_points(limb *points, limb bit) {
    const limb mask = opaque(-bit);
    UNROLLED
    for (size_t i = 0; i < POINT_LIMBS; i++) {
        const limb difference = (points[i] ^ points[POINT_LIMBS + i]) & mask;
        points[i] ^= difference;
        points[POINT_LIMBS + i] ^= difference;
    }
}

/* `peer` is a pair and then its projection. Returns 1, or 0 if a formula has failed. */
static limb by_ladder(limb *pair, const limb *peer, const limb *k, const uint8_t *random) {
    limb first[2 * POINT_LIMBS], second[2 * POINT_LIMBS], *now = first, *next = second;
    limb scalar[SCALAR_LIMBS + 1] = {0}, blinding = 0, swapped = 0;
    limbs_copy(scalar, k, SCALAR_LIMBS);
    for (int i = 0; i < BLINDING_BITS / 8; i++)
        blinding = blinding << 8 | (random[i] >> !i);
    limbs_add_product(scalar, SCALAR_LIMBS + 1, &blinding, 1, ORDER, SCALAR_LIMBS);
    limb is_sound = ladder_start(now, peer + PAIR_LIMBS, NULL, NULL);
    for (size_t i = ORDER_BITS + BLINDING_BITS; i-- > 0;) {
        limb *const old = now;
        const limb bit = scalar[i / LIMB_BITS] >> i % LIMB_BITS & 1;
        swap_points(now, swapped ^ bit);
        is_sound &= ladder_step(next, now, now + POINT_LIMBS, peer + PAIR_LIMBS);
        now = next, next = old, swapped = bit;
    }
    swap_points(now, swapped);
    return is_sound & ladder_end(pair, now, now + POINT_LIMBS, peer);
}
