/* What the files of GF(p^n) share. An element is its n coefficients over the base field GF(p),
 * from degree 0 up, and a wide value is n wide values of the base field. */
#ifndef HECC_FIELD_EXTENSION_H
#define HECC_FIELD_EXTENSION_H

#include "field/field.h"

typedef struct {
    field_ops ops; /* with schoolbook products, and without inversion */
    struct {
        field_binary *mul, *wide_mul;
    } karatsuba;
    /* From HECC_IE to HECC_CLOSED_FORM. Only the routines for any degree have them. */
    field_unary *inversions[HECC_CLOSED_FORM + 1], *inv_fixed_time;
} extension_routines;

/* Fills the table of operations, to suit the options and the base field. */
void extension_choose_routines(hecc_field *F);

/* Fills `rows`, with room for n - 1 elements if the modulus is a binomial and for n if not. */
void extension_tabulate_frobenius(hecc_field *F, limb *rows);

/* r = a^(p^times), for 0 < times < n. r is not a. */
void extension_frobenius(limb *r, const limb *a, size_t times, const hecc_field *F);

INLINE bool modulus_is_binomial(const hecc_field *F) {
    return F->extension.tail_length == 1;
}

#endif
