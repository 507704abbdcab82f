/* ---- Fixed windows on a secret scalar ----
 *
 * The scalar is PARTS odd numbers, each with one odd digit in each column (Joye and Tunstall 2009).
 * So the steps never depend on it. The tables are public, and each is read whole. Failures of the
 * formulae are gathered in one flag, which no peer may be able to steer.
 *
 * With IS_COMPLETE, no formula fails in the subgroup. With ENDS_COMPLETE, only the additions of the
 * last column could fail, and those take complete formulae.
 *
 * With MASK_DIGITS, the sum starts from a secret random R, which is the sum of 2^i MASKS[digit i].
 * So the peer knows no first operand. UNMASKS takes R off again, during the last doublings. To know
 * an operand there, the peer would need nearly all of the scalar. */

#define PAIR_LIMBS (2 * FULL_WEIGHT * ELEMENT_LIMBS)
#define SUM_LIMBS (MOST_VARIABLES * ELEMENT_LIMBS + LEAST_ENTRY_LIMBS)
#define ENTRIES(window) ((size_t)1 << ((window) - NEGATES_CHEAPLY))
#define TABLE_LIMBS (ENTRIES(WINDOW) * ENTRY_LIMBS)
#define DOUBLINGS ((COLUMNS - 1) * WINDOW)

typedef bool formula(limb *out, const limb *first, const limb *second, const limb *third);

typedef struct {
    limb *sum, *spare, addend[SUM_LIMBS];
    limb is_sound; /* 1 until a formula fails */
} running_sum;

INLINE void step(running_sum *S, formula *run) {
    limb *const old = S->sum;
    S->is_sound &= run(S->spare, old, S->addend, NULL);
    S->sum = S->spare, S->spare = old;
}

/* A digit is given by its rank among the odd numbers from 1 - 2^window to 2^window - 1. A table has
 * a, 3a, 5a, ..., or with their negatives a, -a, 3a, -3a, ... */
INLINE void look_up(running_sum *S, const limb *table, size_t window, limb rank) {
    const limb negative = opaque((rank >> (window - 1)) - 1);
    const limb size = (rank ^ negative) & (((limb)1 << (window - 1)) - 1);
    read_whole_table(S->addend, table, ENTRIES(window), ENTRY_LIMBS,
                     NEGATES_CHEAPLY ? size : 2 * size - negative);
    if (NEGATES_CHEAPLY) {
        negate_addend(S->spare, S->addend, NULL, NULL);
        limbs_select(S->addend, negative, S->spare, S->addend, ADDEND_LIMBS);
    }
}

/* Fills a table from a public pair. False if the formulae cannot take one of its entries. */
static bool fill_table(limb *table, const limb *pair) {
    limb first[SUM_LIMBS] = {0}, second[SUM_LIMBS] = {0}, entry[SUM_LIMBS] = {0};
    running_sum S = {first, second, {0}, 1};
    S.is_sound &= enter(S.sum, pair, NULL, NULL) && twice(S.spare, S.sum, NULL, NULL) &&
                  to_addend(S.addend, S.spare, NULL, NULL);
    for (size_t i = 0; i < ENTRIES(WINDOW) && S.is_sound; i++) {
        if (NEGATES_CHEAPLY || i % 2 == 0) {
            if (i)
                step(&S, add);
            S.is_sound &= to_addend(entry, S.sum, NULL, NULL);
        } else {
            S.is_sound &= negate_addend(entry, table + (i - 1) * ENTRY_LIMBS, NULL, NULL);
        }
        limbs_copy(table + i * ENTRY_LIMBS, entry, ENTRY_LIMBS);
#ifdef MASK_DIGITS /* an addend that always fails would tell that its digit occurs */
        limb probe[SUM_LIMBS], opposite[SUM_LIMBS];
        S.is_sound &= from_addend(probe, MASKS, NULL, NULL) && add(S.spare, probe, entry, NULL) &&
                      negate_addend(opposite, entry, NULL, NULL) &&
                      add(S.spare, probe, opposite, NULL);
#endif
    }
    return S.is_sound;
}

static bool fill_tables(limb *tables, const limb *pair) {
    limb bases[PARTS][PAIR_LIMBS];
    limbs_copy(bases[0], pair, PAIR_LIMBS);
    bool is_fit = take_images(bases);
    for (size_t row = 0; row < PARTS; row++)
        is_fit = is_fit && fill_table(tables + row * TABLE_LIMBS, bases[row]);
    return is_fit;
}

typedef struct {
    limb size[PART_LIMBS + 1]; /* the last is zero */
    limb negative;             /* all ones or zero */
} scalar_part;

/* With more than one part, each is k or 0 plus multiples of RELATIONS. The multiples come from
 * rounding k times FRACTIONS. All is exact modulo a power of B, so no sign is looked at. */
static void split(scalar_part *parts, const limb *k) {
    for (size_t i = 0; i < PARTS; i++)
        parts[i] = (scalar_part){{0}, 0};
    limbs_copy(parts[0].size, k, smaller(SCALAR_LIMBS, PART_LIMBS));
#if PARTS > 1
    const size_t length = FRACTION_LIMBS + PART_LIMBS;
    for (size_t j = 0; j < PARTS; j++) {
        limb quotient[FRACTION_LIMBS + PART_LIMBS] = {[FRACTION_LIMBS - 1] = (limb)1 << 63};
        limbs_add_product(quotient, length, k, SCALAR_LIMBS, FRACTIONS + j * length, length);
        for (size_t i = 0; i < PARTS; i++)
            limbs_add_product(parts[i].size, PART_LIMBS, quotient + FRACTION_LIMBS, PART_LIMBS,
                              RELATIONS + (j * PARTS + i) * PART_LIMBS, PART_LIMBS);
    }
    for (scalar_part *part = parts; part < parts + PARTS; part++) {
        part->negative = opaque(-(part->size[PART_LIMBS - 1] >> (LIMB_BITS - 1)));
        double_limb carry = part->negative & 1;
        for (size_t i = 0; i < PART_LIMBS; i++, carry >>= LIMB_BITS)
            part->size[i] = (limb)(carry += part->size[i] ^ part->negative);
    }
#endif
}

/* The rank of a digit of the part with its lowest bit set. */
INLINE limb rank_at(const scalar_part *part, size_t column) {
    const size_t bit = column * WINDOW + 1, i = bit / LIMB_BITS;
    const double_limb bits =
        i < PART_LIMBS ? (double_limb)part->size[i + 1] << LIMB_BITS | part->size[i] : 0;
    const limb leading = (limb)(column == COLUMNS - 1) << (WINDOW - 1);
    return (((limb)(bits >> bit % LIMB_BITS) | leading) ^ part->negative) & ((1 << WINDOW) - 1);
}

#ifdef MASK_DIGITS
INLINE void look_up_mask(running_sum *S, const limb *table, const uint8_t *random, size_t digit) {
    look_up(S, table, MASK_WINDOW, random[digit] & ((1u << MASK_WINDOW) - 1));
}
#endif

static void begin(running_sum *S, const limb *tables, const scalar_part *parts,
                  UNUSED const uint8_t *random) {
#ifdef MASK_DIGITS
    look_up_mask(S, MASKS, random, MASK_DIGITS - 1);
    S->is_sound &= from_addend(S->sum, S->addend, NULL, NULL);
    for (size_t i = MASK_DIGITS - 1; i-- > 0;) {
        step(S, twice_before_add);
        look_up_mask(S, MASKS, random, i);
        step(S, add);
    }
    look_up(S, tables, WINDOW, rank_at(parts, COLUMNS - 1));
    step(S, add);
#else
    look_up(S, tables, WINDOW, rank_at(parts, COLUMNS - 1));
    S->is_sound &= from_addend(S->sum, S->addend, NULL, NULL);
#endif
}

/* Adds the last column, and takes off the 1 that made each even part odd. */
static void finish(running_sum *S, const limb *tables, const scalar_part *parts) {
    const limb was_sound = S->is_sound;
    if (ENDS_COMPLETE)
        step(S, to_ending);
    for (size_t row = 0; row < PARTS; row++) {
        const limb *const table = tables + row * TABLE_LIMBS;
        const limb minus_one =
            (((1 << (WINDOW - 1)) - 1) ^ parts[row].negative) & ((1 << WINDOW) - 1);
        look_up(S, table, WINDOW, rank_at(parts + row, 0));
        step(S, add_at_end);
        look_up(S, table, WINDOW, minus_one);
        S->is_sound &= add_at_end(S->spare, S->sum, S->addend, NULL);
        limbs_select(S->sum, opaque((parts[row].size[0] & 1) - 1), S->spare, S->sum, SUM_LIMBS);
    }
    if (ENDS_COMPLETE)
        S->is_sound = was_sound;
}

/* Writes the pair of k times the base of the tables. Returns 1, or 0 if a formula has failed. */
static limb by_windows(limb *pair, const limb *tables, const limb *k, const uint8_t *random) {
    limb first[SUM_LIMBS] = {0}, second[SUM_LIMBS] = {0};
    running_sum S = {first, second, {0}, 1};
    scalar_part parts[PARTS];
    split(parts, k);
    begin(&S, tables, parts, random);
    for (size_t left = DOUBLINGS; left > 0; left--) {
        bool adds_next = (left - 1) % WINDOW == 0;
        for (size_t row = left == DOUBLINGS; left % WINDOW == 0 && row < PARTS; row++) {
            look_up(&S, tables + row * TABLE_LIMBS, WINDOW, rank_at(parts + row, left / WINDOW));
            step(&S, add);
        }
#ifdef MASK_DIGITS
        if (left < MASK_DIGITS) {
            look_up_mask(&S, UNMASKS, random, left);
            step(&S, add);
        }
        adds_next |= left <= MASK_DIGITS;
#endif
        if (adds_next)
            step(&S, twice_before_add);
        else
            step(&S, twice_before_twice);
    }
    finish(&S, tables, parts);
#ifdef MASK_DIGITS
    look_up_mask(&S, UNMASKS, random, 0);
    step(&S, add);
#endif
    return (S.is_sound & leave_at_end(pair, S.sum, NULL, NULL)) | IS_COMPLETE;
}
