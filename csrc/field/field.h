/* A finite field as the layers above see it: a size and a table of operations. */
#ifndef HECC_FIELD_FIELD_H
#define HECC_FIELD_FIELD_H

#include "base/work.h"

typedef void field_unary(limb *r, const limb *a, const hecc_field *F);
typedef void field_binary(limb *r, const limb *a, const limb *b, const hecc_field *F);

/* The coefficients `from` to `to - 1` of the product of two polynomials. */
typedef struct {
    const limb *a, *b;
    size_t a_length, b_length;
    size_t from, to;
} product_slice;

/* Elements are fully reduced, and zero is all zero limbs. A result may be an operand. */
typedef struct {
    field_binary *add, *sub, *mul;
    field_unary *neg, *half, *sqr;
    field_unary *inv; /* needs a != 0; variable time */

    /* Wide values (see hecc.h). A wide product must not overlap its operands. */
    field_binary *wide_mul, *wide_add, *wide_sub;
    field_unary *wide_sqr, *reduce;

    /* r = slice, or r = minuend - slice where minuend is not NULL. r may be the minuend. */
    void (*convolve)(limb *r, const limb *minuend, const product_slice *slice, const hecc_field *F);

    /* Room for a formula's temporaries, where that is not just so many elements. Once a call. */
    limb *(*take_scratch)(work *W, size_t elements);
} field_ops;

struct hecc_field {
    size_t limbs;
    limb p_inverse; /* 1/p mod B */
    limb p[HECC_MAX_PRIME_LIMBS];
    field_ops ops;
    hecc_field_options options;
    bool inlinable; /* whether montgomery.h does what the table does, inversion aside */
    limb one[HECC_MAX_PRIME_LIMBS];       /* R mod p, where R = B^limbs */
    limb r_squared[HECC_MAX_PRIME_LIMBS]; /* R^2 mod p */
};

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

/* Inverts `count` non-zero elements in place with one inversion (Montgomery 1987). */
void field_invert_all(work *W, limb *values, size_t count);

#endif
