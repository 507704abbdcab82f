/* Formulae as programs for vector lanes. Python's hecc.compiler.lanes writes them, and
 * proves every bound that is assumed here. The conventions are those of hecc.h.
 *
 * A value has `limbs` limbs of 52 bits, and R is 2^(52 limbs). It is in Montgomery form for that R,
 * and may be a few times as large as p. */
#ifndef HECC_LANES_PROGRAMS_H
#define HECC_LANES_PROGRAMS_H

#include "hecc.h"

/* The Python binding is read from this line on. */

#define HECC_LANE_LIMBS 11 /* at most */

/* The emulator is plain C that computes the same limbs. It is slow, and is there to be tested. */
typedef enum { HECC_LANES_EMULATOR, HECC_LANES_IFMA } hecc_lane_backend;

/* How many elements one step computes with. */
size_t hecc_lane_width(size_t limbs);

/* ---- One element in each lane ---- */

typedef enum {
    HECC_LANE_FIRST, /* the three operands */
    HECC_LANE_SECOND,
    HECC_LANE_THIRD,
    HECC_LANE_RESULT,
    HECC_LANE_SAVED,   /* values that are kept from one stage to the next */
    HECC_LANE_SCRATCH, /* values within a stage */
    HECC_LANE_CONSTANT,
    HECC_LANE_ARRAYS
} hecc_lane_array;

typedef struct {
    uint16_t array, slot;
} hecc_lane_place;

/* As a product it makes sum = factor sum + a b, and as a summand sum = sum + factor a. */
typedef struct {
    hecc_lane_place a, b;
    int32_t factor;
} hecc_lane_term;

/* What a step does to its sum, in this order. */
enum {
    HECC_LANE_TRIM = 1,     /* subtracts a multiple of p, so that less than (1 + 1/64) p is left */
    HECC_LANE_HALVE = 2,    /* modulo p */
    HECC_LANE_CANONICAL = 4 /* subtracts p if the sum is not below it */
};

/* result = scale (the products)/R + the summands + an offset, which keeps it from being negative.
 */
typedef struct {
    hecc_lane_place result;
    uint16_t products, summands; /* it takes so many terms of each kind, in turn */
    int16_t scale;
    uint16_t flags;
    /* A lane fails if the result is one of so many first multiples of p. Only the lowest limb is
     * looked at, so a lane may also fail by a rare chance. */
    uint32_t zeros;
} hecc_lane_step;

typedef struct {
    size_t count;
    const hecc_lane_step *steps;
    const hecc_lane_term *terms;
    const hecc_limb *offsets; /* one value for each step */
    /* Two saved slots. Between this stage and the next, one gets the inverse of the other. */
    size_t denominator, inverse;
} hecc_lane_stage;

typedef struct {
    size_t count; /* 0 if there is no such program */
    const hecc_lane_stage *stages;
    size_t result, saved; /* the slots that it uses of those two arrays */
} hecc_lane_program;

/* An addend is an element in the form that the addition takes as its second operand. */
typedef enum {
    HECC_LANE_IMPORT, /* one value, from the limbs that the field has for it */
    HECC_LANE_EXPORT,
    HECC_LANE_MUL,
    HECC_LANE_ENTER, /* from the variables of a divisor */
    HECC_LANE_LEAVE,
    HECC_LANE_DOUBLE,
    HECC_LANE_DOUBLE_BEFORE_DOUBLE,
    HECC_LANE_DOUBLE_BEFORE_ADD,
    HECC_LANE_ADD,
    HECC_LANE_ADD_BEFORE_DOUBLE,
    HECC_LANE_TO_ADDEND,
    HECC_LANE_FROM_ADDEND,
    HECC_LANE_NEGATE_ADDEND,
    HECC_LANE_PROJECT, /* from here on, those of a line */
    HECC_LANE_START,
    HECC_LANE_LADDER,
    HECC_LANE_NORMALISE,
    HECC_LANE_RECOVER,
    HECC_LANE_OPERATIONS
} hecc_lane_operation;

typedef struct {
    size_t limbs;
    hecc_limb p[HECC_LANE_LIMBS], minus_p[HECC_LANE_LIMBS]; /* p, and R - p */
    hecc_limb p_inverse;                                    /* modulo 2^52 */
    /* A trim takes (top limb << up >> down) + (next limb >> rest) - margin for the leading bits of
     * a value. Their product by the reciprocal, over 2^52, is never above value/p. */
    int up, down, rest;
    hecc_limb margin, reciprocal;
} hecc_lane_field;

struct hecc_lanes {
    hecc_lane_backend backend;
    hecc_lane_field field;
    const hecc_limb *constants; /* the first is 1 */
    size_t constant_count, scratch;
    size_t affine_variables; /* of a point on a line */
    int window;              /* as a recoding has it, but not HECC_BINARY */
    hecc_lane_program programs[HECC_LANE_OPERATIONS];
};

/* ---- One element across the lanes ----
 *
 * A pack is eight values, one in each lane. A program is a few levels, and each level multiplies
 * two sums of packs, lane by lane. It begins with its first operand as the latest pack. The limbs
 * of a product are not carried; the level that reads them says whether they must be. */

#define HECC_PACKED_LEVELS 6 /* at most, in one program */
#define HECC_PACKED_FRESH 4  /* the most terms that a sum takes from the latest pack */

/* One term of a sum: a pack with its lanes in another order, each times a factor. If order[i] is
 * j < 8, lane i of the term is lane j of the pack. If it is 8 + j, lane i is minus lane j. A sum
 * must not be negative, so that value is subtracted from the level's `multiple`. For an earlier
 * pack, the sum's offset holds such a multiple. */
typedef struct {
    int64_t order[8], factors[8];
    uint8_t lanes;  /* the others get zero */
    uint8_t source; /* 0 for the second operand, 1 for the first, and then each level's product */
} hecc_packed_term;

/* Which parts a sum has. */
typedef struct {
    bool is_in_place; /* whether its one fresh term is the latest pack as it stands */
    bool is_whole;    /* whether it has fresh terms, and each fills all lanes */
    bool has_offset, has_factors, needs_carry;
    uint8_t fresh, count; /* of terms. The fresh ones come first, and are from the latest pack. */
} hecc_sum_outline;

typedef struct {
    bool multiplies;    /* if not, its result is the sum a */
    bool is_square;     /* then b is not read */
    bool carries_first; /* whether it carries the pack that it begins with */
    bool is_kept;       /* whether a later level reads that pack */
    /* Whether the fresh terms read, in place of the neighbours x and y of the latest pack, x + y
     * and x - y. A negative term then needs twice the multiple. */
    bool is_paired;
    hecc_sum_outline a, b;
} hecc_level_outline;

typedef struct {
    const hecc_packed_term *terms;
    hecc_limb offset[HECC_LANE_LIMBS][8];
} hecc_packed_sum;

typedef struct {
    hecc_level_outline outline;
    hecc_limb multiple[HECC_LANE_LIMBS]; /* of p, which the latest pack does not exceed */
    hecc_packed_sum a, b;
} hecc_packed_level;

typedef struct {
    size_t count;
    const hecc_packed_level *levels;
    uint8_t tested; /* the program fails if its result is zero in one of these lanes */
} hecc_packed_program;

typedef enum {
    HECC_PACKED_IMPORT,
    HECC_PACKED_EXPORT,
    HECC_PACKED_LADDER, /* on a point in lanes 0 to 3 and one in 4 to 7, with their difference */
    HECC_PACKED_DOUBLE,
    HECC_PACKED_ADD,
    HECC_PACKED_OPERATIONS
} hecc_packed_operation;

struct hecc_packed {
    hecc_lane_backend backend;
    /* If 2^(radix limbs) is a small `wrap` modulo p, the radix is below 52 and values are plain.
     * Otherwise the radix is 52, the wrap is 0, and values are in Montgomery form. */
    size_t limbs, radix;
    int64_t wrap;
    int excess_bits;         /* a result with carried limbs is below 2^excess_bits p */
    size_t affine_variables; /* of the difference in a ladder */
    bool makes_tables;       /* whether the table of multiples is made across the lanes too */
    hecc_limb p[HECC_LANE_LIMBS], p_inverse;
    /* For B = 2^52, row i is B^(i + 1 - limbs) modulo p. */
    hecc_limb folds[HECC_LANE_LIMBS][HECC_LANE_LIMBS];
    hecc_packed_program programs[HECC_PACKED_OPERATIONS];
};

/* ---- For tests, which choose every limb ---- */

/* `operands` is three arrays of so many frames, and r is one. Each frame has so many slots (see
 * kernels.h), and a mask in `failed`. */
hecc_status hecc_lane_probe(const hecc_field *field, const hecc_lanes *lanes,
                            hecc_lane_operation operation, hecc_limb *failed, hecc_limb *r,
                            const hecc_limb *operands, size_t slots, size_t frames);
/* Runs a program once. Each pack is its limbs from the lowest up, for all eight lanes. */
bool hecc_packed_probe(const hecc_packed *packed, hecc_packed_operation operation, hecc_limb *state,
                       const hecc_limb *second);

/* The Python binding is read up to this line. */

#endif
