/* ---- Keys ---- */

static void integer_from_bytes(limb *r, size_t limbs, const uint8_t *bytes, size_t count) {
    limbs_zero(r, limbs);
    for (size_t i = 0; i < count; i++)
        r[i / 8] |= (limb)bytes[count - 1 - i] << i % 8 * 8;
}

/* With a mask of zeros, it writes zeros. */
static void elements_to_bytes(uint8_t *bytes, const limb *a, size_t count, limb mask) {
    limb integer[ELEMENT_LIMBS];
    for (; count--; a += ELEMENT_LIMBS) {
        element_to_integer(integer, a);
        for (size_t i = ELEMENT_BYTES; i-- > 0;)
            *bytes++ = (uint8_t)(integer[i / 8] >> i % 8 * 8 & mask);
    }
}

/* Returns 1 if the secret is above 0 and below the order. Otherwise k becomes 1. */
static limb read_secret(limb *k, const uint8_t *secret) {
    limb any = 0, less[SCALAR_LIMBS];
    integer_from_bytes(k, SCALAR_LIMBS, secret, (ORDER_BITS + 7) / 8);
    for (size_t i = 0; i < SCALAR_LIMBS; i++)
        any |= k[i];
    const limb fits = chain_sub(less, k, ORDER, 0, SCALAR_LIMBS) & (any | -any) >> (LIMB_BITS - 1);
    limbs_select(k, opaque(-fits), k, (const limb[SCALAR_LIMBS]){1}, SCALAR_LIMBS);
    return fits;
}

/* k = k/2 modulo the order. */
INLINE void halve(limb *k) {
    limb sum[SCALAR_LIMBS + 1];
    sum[SCALAR_LIMBS] = chain_add(sum, k, ORDER, opaque(-(k[0] & 1)), 0, SCALAR_LIMBS);
    for (size_t i = 0; i < SCALAR_LIMBS; i++)
        k[i] = sum[i] >> 1 | sum[i + 1] << (LIMB_BITS - 1);
}

/* Tells whether the order plus 1 times a public pair is the key that the pair came from. */
INLINE bool is_in_subgroup(const limb *pair, const limb *key) {
    limb first[SUM_LIMBS] = {0}, second[SUM_LIMBS] = {0}, product[PAIR_LIMBS], found[PAIR_LIMBS];
    limb scalar[SCALAR_LIMBS];
    running_sum S = {first, second, {0}, 1};
    chain_add(scalar, ORDER, ORDER, 0, 1, SCALAR_LIMBS);
    S.is_sound &= enter(S.sum, pair, NULL, NULL) && to_addend(S.addend, S.sum, NULL, NULL);
    for (size_t i = limbs_bit_length(scalar, SCALAR_LIMBS) - 1; i-- > 0 && S.is_sound;) {
        step(&S, twice);
        if (limbs_bit(scalar, i))
            step(&S, add);
    }
    return S.is_sound && leave(product, S.sum, NULL, NULL) &&
           key_of_pair(found, product, NULL, NULL) && limbs_equal(found, key, PAIR_LIMBS);
}

/* Overwrites what the last call left on the stack. */
static __attribute__((noinline)) void wipe_stack(void) {
    limb stack[STACK_LIMBS];
    __builtin_memset(stack, 0, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory");
}

/* GENERATOR is 2^GENERATOR_DOUBLINGS times the generator. No peer chooses it, so its mask is fixed.
 */
static __attribute__((noinline)) int make_key(uint8_t *bytes, const limb *tables,
                                              const uint8_t *secret) {
    limb k[SCALAR_LIMBS], pair[PAIR_LIMBS], key[PAIR_LIMBS], is_sound = read_secret(k, secret);
    for (int i = 0; i < GENERATOR_DOUBLINGS; i++)
        halve(k);
    is_sound &= by_windows(pair, tables, k, (const uint8_t *)"any bytes will do here");
    is_sound &= key_of_pair(key, pair, NULL, NULL);
    for (size_t i = 0; i < sizeof PREFIX; i++)
        bytes[i] = PREFIX[i];
    elements_to_bytes(bytes + sizeof PREFIX, key, 2 * FULL_WEIGHT, opaque(-is_sound));
    return (int)is_sound - 1;
}

static __attribute__((noinline)) int share(uint8_t *shared, const uint8_t *secret, const limb *peer,
                                           const uint8_t *random) {
    limb k[SCALAR_LIMBS], pair[PAIR_LIMBS + ELEMENT_LIMBS] = {0}, u[PAIR_LIMBS];
    limb is_sound = read_secret(k, secret);
#ifdef LINE_VARIABLES
    is_sound &= by_ladder(pair, peer, k, random);
#else
    is_sound &= by_windows(pair, peer, k, random);
#endif
    is_sound &= shared_part(u, pair, NULL, NULL);
    elements_to_bytes(shared, u, GENUS, opaque(-is_sound));
    return (int)is_sound - 1;
}

static bool load(limb *peer, const uint8_t *bytes) {
    limb key[PAIR_LIMBS], pair[PAIR_LIMBS], integer[ELEMENT_LIMBS];
    limb excess[EQUATIONS * ELEMENT_LIMBS];
    for (size_t i = 0; i < sizeof PREFIX; i++)
        if (*bytes++ != PREFIX[i])
            return false;
    for (size_t i = 0; i < PAIR_LIMBS; i += ELEMENT_LIMBS, bytes += ELEMENT_BYTES) {
        integer_from_bytes(integer, ELEMENT_LIMBS, bytes, ELEMENT_BYTES);
        if (!element_from_integer(key + i, integer))
            return false;
    }
    if (!equations_of_key(excess, key, NULL, NULL) ||
        !limbs_are_zero(excess, EQUATIONS * ELEMENT_LIMBS) || !pair_of_key(pair, key, NULL, NULL) ||
        (HAS_COFACTOR && !is_in_subgroup(pair, key)))
        return false;
#ifdef LINE_VARIABLES
    limbs_copy(peer, pair, PAIR_LIMBS);
    return project(peer + PAIR_LIMBS, pair, NULL, NULL);
#else
    return fill_tables(peer, pair);
#endif
}

int NAME_public(uint8_t *public_key, const uint8_t *secret) {
    limb tables[PARTS * TABLE_LIMBS];
    const int status = fill_tables(tables, GENERATOR) ? make_key(public_key, tables, secret) : -1;
    wipe_stack();
    return status;
}

int NAME_load_peer(NAME_peer *peer, const uint8_t *public_key) {
    peer->is_loaded = load(peer->limbs, public_key);
    return peer->is_loaded ? 0 : -1;
}

int NAME_exchange(uint8_t *shared, const uint8_t *secret, const NAME_peer *peer,
                  const uint8_t *random) {
    if (peer->is_loaded != 1) {
        for (size_t i = 0; i < GENUS * ELEMENT_BYTES; i++)
            shared[i] = 0;
        return -1;
    }
    const int status = share(shared, secret, peer->limbs, random);
    wipe_stack();
    return status;
}
