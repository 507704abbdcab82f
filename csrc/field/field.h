/* A finite field as the layers above see it: a size and a table of operations. */
#ifndef HECC_FIELD_FIELD_H
#define HECC_FIELD_FIELD_H

#include "base/work.h"

/* Of a prime or binary field. An element of GF(p^n) may have more. */
#define FIELD_MAX_LIMBS (HECC_MAX_BINARY_DEGREE / LIMB_BITS)

#define SMALL_BITS 40
#define LOOSE_BITS 22  /* see values/unreduced.h */
#define SMALL_SCALE 80 /* see prime/small.h */

typedef void field_unary(limb *r, const limb *a, const hecc_field *F);
typedef void field_binary(limb *r, const limb *a, const limb *b, const hecc_field *F);

typedef void field_vector(limb *r, const limb *a, const limb *b, size_t count, const hecc_field *F);

/* The coefficients `from` to `to - 1` of the product of two polynomials. */
typedef struct {
    const limb *a, *b;
    size_t a_length, b_length;
    size_t from, to;
} product_slice;

struct formula_env;

/* Elements are fully reduced, and zero is all zero limbs. A result may be an operand. */
typedef struct {
    field_binary *add, *sub, *mul;
    field_unary *neg, *half, *sqr;
    field_unary *inv; /* needs a != 0; variable time */
    /* Zero gives zero. Not NULL only if every operation but `inv` takes a fixed time. */
    field_unary *inv_fixed_time;

    /* Products by a small constant (see hecc_field_small_shift), where those are cheaper; else
     * both are NULL. `to_small` writes the form that mul_small takes as b, unless a is not small.
     */
    bool (*to_small)(limb *r, const limb *a, const hecc_field *F);
    field_binary *mul_small;

    /* Wide values (see hecc.h). A wide product must not overlap its operands. */
    field_binary *wide_mul, *wide_add, *wide_sub;
    field_unary *wide_sqr, *reduce;

    /* r = slice, or r = minuend - slice where minuend is not NULL. r may be the minuend. */
    void (*convolve)(limb *r, const limb *minuend, const product_slice *slice, const hecc_field *F);

    /* Runs the instructions of a program, whose first result goes to r (see interpreter.inc). */
    void (*interpret)(limb *r, const hecc_program *program, const struct formula_env *env);

    /* On arrays of elements. NULL leaves it to a loop over add or sub. */
    field_vector *add_many, *sub_many;

    /* Room for a formula's temporaries, where that is not just so many elements. Once a call. */
    limb *(*take_scratch)(work *W, size_t elements);
} field_ops;

/* Of GF(2^m) with the modulus t^m + tail. */
typedef struct {
    unsigned degree; /* m; 0 in a prime field */
    size_t tail_limbs, term_count;
    unsigned terms[4];     /* the exponents in the tail, if they are this few and at most m/2 */
    limb short_barrett[2]; /* for m <= 32: t^64 / modulus, and the modulus */
    limb short_fold[2];    /* on two limbs: tail t^(128-m) if that is one limb, and the tail */
    limb modulus_inverse;  /* modulo t^64 */
    const uint32_t *logarithms;
    const uint16_t *powers;
    limb tail[FIELD_MAX_LIMBS];
    limb barrett[FIELD_MAX_LIMBS]; /* t^2m / modulus, less t^m */
    limb modulus[FIELD_MAX_LIMBS + 1];
} binary_constants;

#define MAX_SPARE_LIMBS 4

/* Of a prime 2^m - c with a reduction of its own (see special.h). */
typedef struct {
    limb c, radix;       /* c, and B^limbs mod p; 0 for any other prime */
    unsigned spare_bits; /* above m in the top limb */
} fold_constants;

/* Of GF(p^n) with t^n = tail. */
typedef struct {
    hecc_field *base; /* GF(p), which is owned; NULL in any other field */
    size_t degree, tail_length;
    int64_t w;             /* the tail, if it is a small constant; else 0 */
    const limb *tail;      /* n coefficients */
    const limb *frobenius; /* the table of frobenius.c, or NULL */
} extension_constants;

struct hecc_field {
    size_t limbs;
    limb p_inverse, p_inverse_high; /* 1/p mod B^2 */
    limb p[HECC_MAX_PRIME_LIMBS];
    limb minus_p[HECC_MAX_PRIME_LIMBS]; /* B^limbs - p */
    unsigned top_zeros;                 /* above p in its top limb */
    field_ops ops;
    hecc_field_options options;
    bool inlinable; /* whether a meaning of values.h does what the table does, inversion aside */
    fold_constants fold;
    bool spare; /* whether 16 p fits in its limbs, and p has no reduction of its own */
    limb multiples[17][MAX_SPARE_LIMBS]; /* 0, p, 2p, ..., 16 p, modulo R */
    limb over_limb[MAX_SPARE_LIMBS];     /* 1/B mod p */
    limb minus_p_inverse;
    const uint16_t *inverses; /* of every element, for p < 2^16; or NULL */
    binary_constants binary;
    extension_constants extension;
    const limb *order; /* the number of elements, in odd characteristic */
    size_t order_limbs;
    limb *one;
    limb r_squared[FIELD_MAX_LIMBS]; /* R^2 mod p for R = B^limbs in Montgomery form; else 1 */
    void *owned;                     /* freed with the field */
};

/* All zero but for its size and options, with room for `one`. NULL if there is no memory. */
hecc_field *field_allocate(size_t limbs, const hecc_field_options *options);

/* Coefficient k of a slice is the sum of a[i] b[k - i] over first <= i < end. */
INLINE size_t slice_first(const product_slice *slice, size_t k) {
    return k < slice->b_length ? 0 : k - slice->b_length + 1;
}

INLINE size_t slice_end(const product_slice *slice, size_t k) {
    return k < slice->a_length ? k + 1 : slice->a_length;
}

/* A `convolve` made of the table's other operations, lazy or eager as the options say. */
void field_convolve_by_table(limb *r, const limb *minuend, const product_slice *slice,
                             const hecc_field *F);

/* The same for `interpret`. */
void field_interpret_by_table(limb *r, const hecc_program *program, const struct formula_env *env);

INLINE bool field_is_binary(const hecc_field *F) {
    return F->binary.degree;
}

INLINE void field_each(const hecc_field *F, field_vector *many, field_binary *one, limb *r,
                       const limb *a, const limb *b, size_t count) {
    if (many)
        many(r, a, b, count, F);
    else
        for (size_t i = 0; i < count * F->limbs; i += F->limbs)
            one(r + i, a + i, b + i, F);
}

INLINE void field_add_many(const hecc_field *F, limb *r, const limb *a, const limb *b,
                           size_t count) {
    field_each(F, F->ops.add_many, F->ops.add, r, a, b, count);
}

INLINE void field_sub_many(const hecc_field *F, limb *r, const limb *a, const limb *b,
                           size_t count) {
    field_each(F, F->ops.sub_many, F->ops.sub, r, a, b, count);
}

INLINE limb *field_take(work *W, size_t elements) {
    return work_take(W, elements * W->field->limbs);
}

/* About what one multiplication costs, in the unit of work_spend. */
INLINE size_t field_effort(const hecc_field *F) {
    return 2 * F->limbs * F->limbs + 2;
}

INLINE bool field_is_zero(const hecc_field *F, const limb *a) {
    return limbs_are_zero(a, F->limbs);
}

INLINE bool field_is_one(const hecc_field *F, const limb *a) {
    return limbs_equal(a, F->one, F->limbs);
}

/* r = a^(exponent >> shift); r is not a. */
void field_power(work *W, limb *r, const limb *a, const limb *exponent, size_t exponent_limbs,
                 size_t shift);

/* Inverts `count` non-zero elements in place with one inversion (Montgomery 1987). */
void field_invert_all(work *W, limb *values, size_t count);

#endif
