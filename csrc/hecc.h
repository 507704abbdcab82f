/* The C core of hecc: finite fields, polynomials and the Jacobians of hyperelliptic curves.
 *
 * Integers are arrays of limbs, least significant first. A field element is hecc_field_limbs()
 * limbs in the field's own form; a polynomial is its coefficients from degree 0 up, with no zero
 * at the top. Contexts never change once made, so threads may share them.
 *
 * The core trusts its caller: operands must have the stated sizes and be valid for the context.
 * Outputs must not overlap inputs. Everything here takes variable time. */
#ifndef HECC_H
#define HECC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t hecc_limb;

/* The Python binding is read from this line on. */

#define HECC_MAX_PRIME_LIMBS 64
#define HECC_MAX_WINDOW 8

typedef enum {
    HECC_OK,
    HECC_NO_MEMORY,
    HECC_STOPPED,     /* the caller's hecc_stop asked for it */
    HECC_NO_SOLUTION, /* no inverse, or no square root */
    HECC_UNSUPPORTED  /* not in this build, on this CPU, or for this curve */
} hecc_status;

/* Long work calls `requested` every few milliseconds and gives up once it returns true.
 * Wherever one is taken, NULL means never. */
typedef struct {
    bool (*requested)(void *argument);
    void *argument;
} hecc_stop;

/* ---- The machine ---- */

typedef enum { HECC_PORTABLE, HECC_X86_64, HECC_GMP } hecc_backend;
typedef enum { HECC_CPU_BMI2 = 1, HECC_CPU_ADX = 2, HECC_CPU_PCLMUL = 4 } hecc_cpu_feature;

unsigned hecc_cpu_features(void);
bool hecc_backend_available(hecc_backend backend);
const char *hecc_compiler(void);

/* ---- Fields ---- */

typedef struct hecc_field hecc_field;

typedef enum {
    HECC_FASTEST_PRODUCT,
    HECC_OPERAND_SCANNING,
    HECC_COMBA,
    HECC_KARATSUBA
} hecc_limb_product;
typedef enum { HECC_FASTEST_INVERSION, HECC_BINARY_GCD, HECC_KALISKI } hecc_inversion;

/* How to compute. All zero is a valid choice, and no choice changes a result. Fields with the same
 * p hold elements in the same form, except on GMP, which also has its own product and inversion. */
typedef struct {
    hecc_backend backend;
    bool eager; /* reduce every product at once, instead of once for a sum of products */
    hecc_limb_product product;
    hecc_inversion inversion;
} hecc_field_options;

/* p is an odd prime of 1 to HECC_MAX_PRIME_LIMBS limbs whose top limb is not zero. */
hecc_status hecc_prime_field_new(hecc_field **field, const hecc_limb *p, size_t limbs,
                                 const hecc_field_options *options);
void hecc_field_free(hecc_field *field);
size_t hecc_field_limbs(const hecc_field *field);

/* Convert `count` values between integers below p and the field's own form. */
void hecc_field_import(const hecc_field *field, hecc_limb *r, const hecc_limb *a, size_t count);
void hecc_field_export(const hecc_field *field, hecc_limb *r, const hecc_limb *a, size_t count);

/* A wide value is an unreduced sum of products: twice the limbs, with the upper half below p. */
typedef enum {
    HECC_ADD,
    HECC_SUB,
    HECC_NEG,
    HECC_HALF,
    HECC_MUL,
    HECC_SQR,
    HECC_INV,
    HECC_WIDE_MUL, /* elements to a wide value */
    HECC_WIDE_SQR,
    HECC_WIDE_ADD, /* wide values to a wide value */
    HECC_WIDE_SUB,
    HECC_REDUCE /* a wide value to an element */
} hecc_field_op;

/* r = a op b. Operations with one operand ignore b. */
hecc_status hecc_field_apply(const hecc_field *field, hecc_field_op op, hecc_limb *r,
                             const hecc_limb *a, const hecc_limb *b);
hecc_status hecc_field_pow(const hecc_field *field, hecc_limb *r, const hecc_limb *a,
                           const hecc_limb *exponent, size_t exponent_limbs, const hecc_stop *stop);
/* r is either of the two roots. */
hecc_status hecc_field_sqrt(const hecc_field *field, hecc_limb *r, const hecc_limb *a,
                            const hecc_stop *stop);

/* ---- Polynomials ---- */

/* Lengths count coefficients. The comments give the room that r needs. */
typedef enum {
    HECC_POLY_ADD,       /* the longer of a and b */
    HECC_POLY_SUB,       /* the longer of a and b */
    HECC_POLY_MUL,       /* a_length + b_length */
    HECC_POLY_QUOTIENT,  /* a_length; b is not zero */
    HECC_POLY_REMAINDER, /* b_length; b is not zero */
    HECC_POLY_GCD,       /* b_length; b is not zero; the result is monic */
    HECC_POLY_INVERSE,   /* b_length; 1/a modulo b, where b is not zero */
    HECC_POLY_COMPOSE    /* a_length * max(b_length, 1); a(b(x)) */
} hecc_poly_op;

hecc_status hecc_poly_apply(const hecc_field *field, hecc_poly_op op, hecc_limb *r,
                            size_t *r_length, const hecc_limb *a, size_t a_length,
                            const hecc_limb *b, size_t b_length, const hecc_stop *stop);
/* r = a^exponent mod m, with room for m_length coefficients. m is not zero. */
hecc_status hecc_poly_pow_mod(const hecc_field *field, hecc_limb *r, size_t *r_length,
                              const hecc_limb *a, size_t a_length, const hecc_limb *exponent,
                              size_t exponent_limbs, const hecc_limb *m, size_t m_length,
                              const hecc_stop *stop);

/* ---- Groups ---- */

typedef struct hecc_group hecc_group;

/* The Jacobian of the smooth curve y^2 + h y = f, with deg f = 2g + 1 >= 3 and deg h <= g.
 * `coordinates` is "cantor" or a name from hecc_coordinates_name(). Any but "cantor" needs a
 * short model: h = 0, and f monic with no term of degree 2g. The field must outlive the group. */
hecc_status hecc_group_new(hecc_group **group, const hecc_field *field, const hecc_limb *f,
                           size_t f_length, const hecc_limb *h, size_t h_length,
                           const char *coordinates);
void hecc_group_free(hecc_group *group);

/* The coordinate systems with explicit formulae in a genus, by index; NULL after the last. */
const char *hecc_coordinates_name(int genus, size_t index);

/* A divisor is one limb that holds deg u, then 2g field elements. Equal classes have equal limbs,
 * and the identity is all zero. */
size_t hecc_divisor_limbs(const hecc_group *group);

/* The class of (u, v), where u is monic of any degree and divides v^2 + h v - f. */
hecc_status hecc_divisor_from_mumford(const hecc_group *group, hecc_limb *r, const hecc_limb *u,
                                      size_t u_length, const hecc_limb *v, size_t v_length,
                                      const hecc_stop *stop);
/* Writes g + 1 coefficients of u and g of v, padded with zeros. */
hecc_status hecc_divisor_to_mumford(const hecc_group *group, hecc_limb *u, hecc_limb *v,
                                    const hecc_limb *a);
hecc_status hecc_divisor_neg(const hecc_group *group, hecc_limb *r, const hecc_limb *a,
                             const hecc_stop *stop);
hecc_status hecc_divisor_add(const hecc_group *group, hecc_limb *r, const hecc_limb *a,
                             const hecc_limb *b, const hecc_stop *stop);

/* ---- Scalar multiplication ---- */

/* A recoding is HECC_BINARY, HECC_BEST_WINDOW, or a width w from 1 to HECC_MAX_WINDOW: signed odd
 * digits below 2^w, so that 1 is the non-adjacent form. */
enum { HECC_BINARY = -1, HECC_BEST_WINDOW = 0 };

/* r = k a, for k >= 0. */
hecc_status hecc_divisor_mul(const hecc_group *group, hecc_limb *r, const hecc_limb *a,
                             const hecc_limb *k, size_t k_limbs, int recoding,
                             const hecc_stop *stop);

/* ---- Timing ---- */

/* Multiplies a by each of `count` scalars, every time from scratch, and gives all the products
 * and the time that they took together. */
hecc_status hecc_time_mul(const hecc_group *group, double *seconds, hecc_limb *products,
                          const hecc_limb *a, const hecc_limb *scalars, size_t k_limbs,
                          size_t count, int recoding, const hecc_stop *stop);

/* Each of these gives the seconds for one call of a formula, or for one field operation.
 * `operands` is three arrays of HECC_OPERAND_ELEMENTS field elements: the first operand, the
 * second, and the coefficients of f. `last`, one such array, gets the result of the last call. */
#define HECC_OPERAND_ELEMENTS 8

/* A built-in formula, by name. */
hecc_status hecc_time_formula(const hecc_field *field, double *seconds, hecc_limb *last,
                              const hecc_limb *operands, size_t calls, const char *name);
/* A formula_fn compiled against field/values.h in the way that the built-in ones are for this
 * field. `scratch` is the room that it needs, in field elements. */
hecc_status hecc_time_own_formula(const hecc_field *field, double *seconds, hecc_limb *last,
                                  const hecc_limb *operands, size_t calls, void *formula,
                                  size_t scratch);
bool hecc_formulas_are_inlined(const hecc_field *field, int genus);
/* HECC_ADD, HECC_MUL, HECC_SQR, HECC_INV, HECC_WIDE_MUL or HECC_REDUCE, as formulae run it. */
hecc_status hecc_time_field(const hecc_field *field, double *seconds, hecc_limb *last,
                            const hecc_limb *operands, size_t calls, hecc_field_op op);

/* ---- Counting ---- */

typedef struct {
    uint64_t inversions, products, squares;
    uint64_t curve_products; /* by coefficients of the curve; not among `products` */
    uint64_t additions;      /* with subtractions, negations and halvings, wide or not */
    uint64_t reductions;
} hecc_counts;

/* hecc_divisor_mul, with the field operations that it performs. */
hecc_status hecc_count_mul(const hecc_group *group, hecc_counts *counts, hecc_limb *r,
                           const hecc_limb *a, const hecc_limb *k, size_t k_limbs, int recoding,
                           const hecc_stop *stop);

/* The Python binding is read up to this line. */

#endif
