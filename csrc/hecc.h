/* The C core of hecc: finite fields, polynomials and the Jacobians of hyperelliptic curves.
 *
 * Integers are arrays of limbs, least significant first. A field element is hecc_field_limbs()
 * limbs in the field's own form; a polynomial is its coefficients from degree 0 up, with no zero
 * at the top. Contexts never change once made, so threads may share them.
 *
 * The core trusts its caller: operands must have the stated sizes and be valid for the context.
 * Outputs must not overlap inputs. Everything takes variable time, but for "Secrets". */
#ifndef HECC_H
#define HECC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t hecc_limb;

/* The Python binding is read from this line on. */

#define HECC_MAX_PRIME_LIMBS 64
#define HECC_MAX_BINARY_DEGREE 8192
#define HECC_MAX_TABLE_DEGREE 16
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
typedef enum {
    HECC_CPU_BMI2 = 1,
    HECC_CPU_ADX = 2,
    HECC_CPU_PCLMUL = 4,
    HECC_CPU_IFMA = 8 /* AVX-512 F, DQ and IFMA, with the system's support for their registers */
} hecc_cpu_feature;

unsigned hecc_cpu_features(void);
bool hecc_backend_available(hecc_backend backend);
const char *hecc_compiler(void);

/* ---- Fields ---- */

typedef struct hecc_field hecc_field;

typedef enum {
    HECC_FASTEST_PRODUCT,
    HECC_OPERAND_SCANNING,
    HECC_COMBA,
    HECC_KARATSUBA,
    HECC_CARRYLESS, /* this and the next are for binary fields, the three above for prime ones */
    HECC_TABLES
} hecc_limb_product;
typedef enum {
    HECC_FASTEST_INVERSION,
    HECC_BINARY_GCD,
    HECC_KALISKI,
    HECC_IE, /* from here on, for GF(p^n), as Lim and Hwang (2000) name them */
    HECC_IP,
    HECC_IM,
    HECC_BAILEY_PAAR,
    HECC_CLOSED_FORM /* for a binomial of degree 2 or 3 */
} hecc_inversion;
typedef enum {
    HECC_EXTENSION_FASTEST,
    HECC_EXTENSION_SCHOOLBOOK,
    HECC_EXTENSION_KARATSUBA
} hecc_extension_product;

/* The sizes from which one algorithm takes over from another. */
typedef struct {
    unsigned karatsuba;      /* length of the shorter factor; below, schoolbook */
    unsigned whole_product;  /* the same for a partial product; 0 turns partial products off */
    unsigned euclid;         /* degree; below, pseudo-division */
    unsigned half_gcd;       /* the fall in degree; below, Euclid or pseudo-division */
    unsigned double_and_add; /* genus; below, a tripling is done directly */
    unsigned fast_reduction; /* deg u - g; below, Cantor's reduction */
} hecc_thresholds;

/* How to compute. All zero is a valid choice, and no choice changes a result. Fields with the same
 * p hold elements in the same form, except on GMP, which also has its own product and inversion. */
typedef struct {
    hecc_backend backend;
    bool eager; /* reduce every product at once, instead of once for a sum of products */
    hecc_limb_product product;
    hecc_inversion inversion;
    hecc_extension_product extension_product;
    hecc_thresholds from;
} hecc_field_options;

/* p is an odd prime of 1 to HECC_MAX_PRIME_LIMBS limbs whose top limb is not zero. */
hecc_status hecc_prime_field_new(hecc_field **field, const hecc_limb *p, size_t limbs,
                                 const hecc_field_options *options);
/* GF(2)[t]/(modulus), where bit i of an integer is the coefficient of t^i. Above degree
 * HECC_MAX_TABLE_DEGREE the modulus may be reducible as long as nothing is inverted. */
hecc_status hecc_binary_field_new(hecc_field **field, const hecc_limb *modulus, size_t limbs,
                                  const hecc_field_options *options);
/* GF(p)[t]/(modulus), given the `degree` >= 2 lower coefficients of a monic modulus as integers of
 * as many limbs as p. It may be reducible, unless it is a binomial, as long as nothing is inverted.
 * Here the integers that are imported and exported are the coefficients, not one number. */
hecc_status hecc_extension_field_new(hecc_field **field, const hecc_limb *p, size_t limbs,
                                     const hecc_limb *modulus, size_t degree,
                                     const hecc_field_options *options);
void hecc_field_free(hecc_field *field);
size_t hecc_field_limbs(const hecc_field *field);
/* The constants that formulae multiply by cheaply are small integers, divided by 2 to this power.
 */
size_t hecc_field_small_shift(const hecc_field *field);

/* Convert `count` values between integers below the field's order and the field's own form. */
void hecc_field_import(const hecc_field *field, hecc_limb *r, const hecc_limb *a, size_t count);
void hecc_field_export(const hecc_field *field, hecc_limb *r, const hecc_limb *a, size_t count);

/* A wide value is an unreduced sum of products: twice the limbs, and modulo p with the upper half
 * below p. */
typedef enum {
    HECC_ADD,
    HECC_SUB,
    HECC_NEG,
    HECC_HALF, /* not in binary fields */
    HECC_MUL,
    HECC_SQR,
    HECC_INV,
    HECC_INV_FIXED_TIME, /* zero gives zero; not on GMP, nor with products by HECC_TABLES */
    HECC_WIDE_MUL,       /* elements to a wide value */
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
/* The p-th powers of `count` elements. */
void hecc_field_frobenius(const hecc_field *field, hecc_limb *r, const hecc_limb *a, size_t count);
/* r is either of the two roots. */
hecc_status hecc_field_sqrt(const hecc_field *field, hecc_limb *r, const hecc_limb *a,
                            const hecc_stop *stop);

/* ---- Programs ----
 *
 * Straight-line code for an interpreter. Python's hecc.compiler.interpreter writes it. Its values
 * lie in one array: the constants, the leading elements of three operands, and then the result of
 * each instruction in turn. Places in arrays count limbs. */

/* A sum is of `plus` >= 1 products, less `minus` products. A short sum has at most 4 in all. A
 * roomy sum is short, and the products of each sign add up to less than p R. */
typedef enum {
    HECC_RUN_LONG_SUM,
    HECC_RUN_SHORT_SUM,
    HECC_RUN_ROOMY_SUM,
    HECC_RUN_ADD,
    HECC_RUN_SUB,
    HECC_RUN_HALVE,
    HECC_RUN_INVERT
} hecc_run_kind;

/* So many instructions of one kind. */
typedef struct {
    uint8_t kind, plus, minus;
    uint32_t length;
} hecc_run;

typedef struct {
    const hecc_limb *constants;
    size_t loads[4]; /* the number of constants, and of the elements taken from each operand */
    size_t values, run_count, result_count, test_count;
    const hecc_run *runs;
    const uint32_t *operands; /* those of each instruction in turn */
    const uint32_t *results;  /* for each, its place in the result and then among the values */
    const uint32_t *tests;    /* the program fails if one of these values is zero */
} hecc_program;

/* HECC_NO_SOLUTION if the program fails. An operand that is not read may be NULL. */
hecc_status hecc_program_run(const hecc_field *field, const hecc_program *program, hecc_limb *r,
                             const hecc_limb *first, const hecc_limb *second,
                             const hecc_limb *third);

/* A tape is a list of calls of programs, on one array of elements. Its places count elements. The
 * results of a call may overlap its operands. */
typedef struct {
    uint32_t program, out, first, second, third;
} hecc_call;

typedef struct {
    const hecc_program *const *programs;
    const hecc_call *calls;
    size_t program_count, length;
} hecc_tape;

/* Makes the calls from `place` on. It leaves there the first that fails, or else the length. */
hecc_status hecc_tape_run(const hecc_field *field, const hecc_tape *tape, hecc_limb *registers,
                          size_t *place, const hecc_stop *stop);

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
    HECC_POLY_COFACTOR,  /* b_length; the s with s a = gcd modulo b, where b is not zero */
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

/* In characteristic 2, modulo m: trace = a + a^2 + a^4 + ... with `terms` terms. If tau is not
 * zero, r gets instead a z with z^2 + z = a trace(tau) + tau trace(a). Room as for a power. */
hecc_status hecc_poly_trace_mod(const hecc_field *field, hecc_limb *r, size_t *r_length,
                                const hecc_limb *a, size_t a_length, const hecc_limb *tau,
                                size_t tau_length, size_t terms, const hecc_limb *m,
                                size_t m_length, const hecc_stop *stop);

/* ---- Groups ---- */

typedef struct hecc_group hecc_group;

/* One point at infinity, two rational ones, or two conjugate ones. */
typedef enum { HECC_RAMIFIED, HECC_SPLIT, HECC_INERT } hecc_infinity;

/* How to write k as the sum of m_i F^i over i < parts, for an endomorphism F:
 *   m = (k, 0, ..., 0) + the sum over j of round(k fraction_j) relation_j.
 * Each relation is `parts` coefficients that give the zero map on the divisors to be multiplied.
 * Numbers are in two's complement, with `part_limbs` limbs, which must hold every m_i; a fraction
 * has `fraction_limbs` more below the point, and k must have fewer than that.
 *
 * With no factors, F is the Frobenius map. If the group's law has `maps` phi and psi, those take
 * its place, and the four parts are for 1, phi, psi and psi phi. */
typedef struct {
    size_t parts, part_limbs, fraction_limbs;
    const hecc_limb *fractions;
    const hecc_limb *relations;
    size_t part_bits; /* every m_i is below 2^part_bits in absolute value; needed for secrets */
    /* For each weight from 1 to g, the 2g elements by which F multiplies those of a divisor. */
    const hecc_limb *factors;
    bool conjugates; /* whether F takes the p-th power before it multiplies by the factors */
} hecc_splitting;

/* The smooth curve y^2 + h y = f of genus g >= 1. If it is ramified, deg f = 2g + 1 and deg h <= g;
 * otherwise max(deg f, 2 deg h) = 2g + 2. */
typedef struct {
    const hecc_limb *f;
    const hecc_limb *h;
    size_t f_length, h_length;
    hecc_infinity infinity;
    const hecc_limb *branch; /* if split, the g + 2 coefficients of y's polynomial part at inf+ */
    /* May be NULL. It is not copied, and must outlive the group. If it is given, every
     * multiplication by digits uses it. */
    const hecc_splitting *splitting;
    /* If it is inert and g is odd, a class has many pairs. The one that holds the point (x, y)
     * stands for it. A curve with no point gives all elements of its field instead, and the least
     * pair is taken. Neither array is copied. */
    const hecc_limb *base_point, *elements;
    size_t element_count;
} hecc_curve;

/* The Jacobian of a curve. `coordinates` is "cantor"; "nucomp" for a ramified curve; or a name from
 * hecc_coordinates_name() for a short model. That is y^2 = f with f monic and no term of degree 2g,
 * or in a binary field y^2 + x y = x^3 + a2 x^2 + a6, or there in genus 2 any such f with any h.
 * The field must outlive the group. */
hecc_status hecc_group_new(hecc_group **group, const hecc_field *field, const hecc_curve *curve,
                           const char *coordinates);
void hecc_group_free(hecc_group *group);

/* A coordinate system with its formulae, compiled for one kind of field (see group/suite.h). */
typedef struct hecc_suite hecc_suite;

/* The fastest copy that this build has for the field, or NULL if no suite has that name. */
const hecc_suite *hecc_builtin_suite(const hecc_field *field, const char *shape, size_t genus,
                                     const char *name);
/* A copy of that suite which knows the field's prime, if this build has one; else the suite. */
const hecc_suite *hecc_suite_for_prime(const hecc_field *field, const hecc_suite *suite);
bool hecc_suite_is_inlined(const hecc_suite *suite);

/* A formula on one curve. The operations are numbered as in generated/operations.h. */
typedef struct {
    const char *name;
    int operation;
    const hecc_program *program;
} hecc_interpreted;

/* A suite of such formulae, with at most one for each operation. Bit i of `negated` says that
 * negation negates variable i. The names and the programs' arrays must outlive the suite. */
hecc_status hecc_suite_new(hecc_suite **suite, size_t genus, size_t variables, uint64_t negated,
                           const hecc_interpreted *formulas, size_t count);
void hecc_suite_free(hecc_suite *suite);

/* A suite's formulae on one curve, as programs for vector lanes (see lanes/programs.h). */
typedef struct hecc_lanes hecc_lanes;
typedef struct hecc_packed hecc_packed;

/* A suite with the coefficients that its shape has on some curve. For the shape of the curve's own
 * model those may be NULL. The suite must be compiled for the field, and must outlive its users. */
typedef struct {
    const hecc_suite *suite;
    const hecc_limb *coefficients;
    /* These may be NULL. They are not copied either. */
    const hecc_lanes *lanes;   /* batches and walks then run on it, one element in each lane */
    const hecc_packed *packed; /* a single multiplication then runs across the lanes */
} hecc_formulas;

/* What a group computes with. */
typedef struct {
    hecc_formulas coordinates; /* with no suite for Cantor's algorithm or NUCOMP */
    hecc_formulas affine;      /* for exceptional operands and batches; by default the built-in */
    hecc_formulas line;        /* for HECC_LADDER */
    hecc_formulas maps;        /* for a splitting, on the variables of `coordinates` */
    hecc_formulas complete;    /* for secrets in "jacobian" of genus 1: additions that never fail */
    bool nucomp;
    bool foreign; /* whether `coordinates` are on another model than the divisors */
    /* So many independent additions or more run on `affine`, and share an inversion. 0 is never. */
    size_t fewest_pairs;
    bool lockstep; /* a batch takes its steps together on `affine`, with one inversion for each */
} hecc_law;

/* hecc_group_new for any suites. Where none of a suite's formulae for an operation holds on the
 * curve, that operation is done slowly, on divisors. */
hecc_status hecc_group_with_law(hecc_group **group, const hecc_field *field,
                                const hecc_curve *curve, const hecc_law *law);

/* The coordinate systems with explicit formulae, by index; NULL after the last. */
const char *hecc_coordinates_name(const hecc_field *field, int genus, size_t index);

/* A divisor is one limb for its degrees, then 2n field elements. The full weight n is g, or g + 1
 * on an inert curve of odd genus. Equal classes have equal limbs, and the identity is all zero. */
size_t hecc_divisor_limbs(const hecc_group *group);

/* The class of (u, v), where u is monic of any degree and divides v^2 + h v - f. On a split curve
 * that is div(u, v) + plus inf+ - (deg u + plus) inf-. Elsewhere `plus` is 0. */
hecc_status hecc_divisor_from_mumford(const hecc_group *group, hecc_limb *r, const hecc_limb *u,
                                      size_t u_length, const hecc_limb *v, size_t v_length,
                                      long plus, const hecc_stop *stop);
/* Writes n + 1 coefficients of u and n of v, padded with zeros. */
hecc_status hecc_divisor_to_mumford(const hecc_group *group, hecc_limb *u, hecc_limb *v, long *plus,
                                    const hecc_limb *a);
hecc_status hecc_divisor_neg(const hecc_group *group, hecc_limb *r, const hecc_limb *a,
                             const hecc_stop *stop);
hecc_status hecc_divisor_add(const hecc_group *group, hecc_limb *r, const hecc_limb *a,
                             const hecc_limb *b, const hecc_stop *stop);

/* ---- Scalar multiplication ---- */

/* A recoding is HECC_LADDER (if the law has a line), HECC_DOUBLE_BASE, HECC_BINARY,
 * HECC_BEST_WINDOW, or a width w from 1 to HECC_MAX_WINDOW: signed odd digits below 2^w, so that 1
 * is the non-adjacent form. One that the group cannot follow gives HECC_UNSUPPORTED. */
enum { HECC_LADDER = -3, HECC_DOUBLE_BASE = -2, HECC_BINARY = -1, HECC_BEST_WINDOW = 0 };

/* r = k a, for k >= 0. */
hecc_status hecc_divisor_mul(const hecc_group *group, hecc_limb *r, const hecc_limb *a,
                             const hecc_limb *k, size_t k_limbs, int recoding,
                             const hecc_stop *stop);

hecc_status hecc_split_scalar(hecc_limb *parts, const hecc_splitting *splitting, const hecc_limb *k,
                              size_t k_limbs);

/* `count` products, each by its own scalar of k_limbs limbs. They run in vector lanes or in
 * lockstep if the group's law says so, and otherwise one by one. */
hecc_status hecc_divisor_mul_many(const hecc_group *group, hecc_limb *r, const hecc_limb *divisors,
                                  const hecc_limb *scalars, size_t k_limbs, size_t count,
                                  int recoding, const hecc_stop *stop);

typedef enum { HECC_STRAUS, HECC_PIPPENGER } hecc_msm_method;

/* r = the sum of `count` multiples. Each scalar has k_limbs limbs. Straus's method uses the group's
 * splitting, if it has one. */
hecc_status hecc_divisor_msm(const hecc_group *group, hecc_limb *r, const hecc_limb *divisors,
                             const hecc_limb *scalars, size_t k_limbs, size_t count,
                             hecc_msm_method method, const hecc_stop *stop);

/* A table of blocks (2^teeth - 1) divisors, for scalars of up to teeth blocks spacing bits. */
typedef struct {
    size_t teeth, blocks, spacing;
    hecc_limb *table;
} hecc_comb;

hecc_status hecc_comb_fill(const hecc_group *group, const hecc_comb *comb, const hecc_limb *a,
                           const hecc_stop *stop);
hecc_status hecc_comb_mul(const hecc_group *group, hecc_limb *r, const hecc_comb *comb,
                          const hecc_limb *k, size_t k_limbs, const hecc_stop *stop);

/* The tables of a base a that many sums share, for digits of up to HECC_MAX_WINDOW bits. */
typedef struct {
    int window;
    hecc_limb *tables;
} hecc_known_base;

size_t hecc_known_base_limbs(const hecc_group *group, int window);
hecc_status hecc_known_base_fill(const hecc_group *group, const hecc_known_base *base,
                                 const hecc_limb *a, const hecc_stop *stop);
/* r = j a + k b, where j and k have so many limbs each. It uses the group's splitting, if any. */
hecc_status hecc_known_base_combine(const hecc_group *group, hecc_limb *r,
                                    const hecc_known_base *base, const hecc_limb *j,
                                    const hecc_limb *b, const hecc_limb *k, size_t limbs,
                                    const hecc_stop *stop);

/* ---- Lines ----
 *
 * A point of an x-line or a Kummer surface is an element up to its sign. */

typedef struct hecc_line hecc_line;

/* The field must outlive the line. HECC_UNSUPPORTED if the suite has no ladder for the curve. */
hecc_status hecc_line_new(hecc_line **line, const hecc_field *field, const hecc_formulas *formulas);
void hecc_line_free(hecc_line *line);

/* r = k a for k >= 0, in the affine variables of the line's shape. If the result has none, this
 * gives HECC_NO_SOLUTION, and r has it in the variables of the suite. So r needs room for those. */
hecc_status hecc_line_mul(const hecc_line *line, hecc_limb *r, const hecc_limb *a,
                          const hecc_limb *k, size_t k_limbs, const hecc_stop *stop);
/* `count` products on the line's vector lanes, which it must have. The points are in the
 * affine variables. Where `done` gets false, the product is left to hecc_line_mul. */
hecc_status hecc_line_mul_many(const hecc_line *line, hecc_limb *r, bool *done,
                               const hecc_limb *points, const hecc_limb *scalars, size_t k_limbs,
                               size_t count, const hecc_stop *stop);

/* ---- Secrets ----
 *
 * `scalars` is the prime field of the subgroup's order, and a scalar is a plain integer of its
 * limbs, from 1 to the order less 1. Time and addresses here do not depend on any scalar, and every
 * copy is wiped. What comes out is secret too, until the caller decides otherwise. */

void hecc_wipe(void *memory, size_t bytes);
/* From the operating system. */
hecc_status hecc_entropy(void *memory, size_t bytes);
/* Reads as many big-endian bytes as the order has, and drops `shift` < 8 low bits. Says whether
 * that is a scalar. */
bool hecc_secret_import(const hecc_field *scalars, hecc_limb *r, const void *bytes, size_t shift);
/* r = k modulo the order, for k in two's complement. r may be zero. */
hecc_status hecc_secret_reduce(const hecc_field *scalars, hecc_limb *r, const hecc_limb *k,
                               size_t k_limbs);
/* s = (digest + r key)/nonce. r and the digest may be zero. */
void hecc_secret_respond(const hecc_field *scalars, hecc_limb *s, const hecc_limb *nonce,
                         const hecc_limb *key, const hecc_limb *r, const hecc_limb *digest);

/* How to multiply by secrets in a subgroup of odd prime order. The group's law says the rest. With
 * a line, the loop is a ladder. Otherwise it takes fixed windows, on the parts of the splitting if
 * there is one. multiply/secret/windows.c says when its formulae cannot fail. */
typedef struct {
    const hecc_field *scalars;
    size_t window;
    bool is_comb;     /* whether the base is always the one that the kernel was made with */
    bool is_complete; /* whether no formula fails in the subgroup, whatever it returns */
    /* A divisor to which each multiple of a base is added as a test, before its use; or NULL. */
    const hecc_limb *probe;
    /* From the elements of a product, to those of the caller's divisor, and to the g elements that
     * the caller wants of its u. With NULL, they are taken as they are. */
    const hecc_program *to_divisor, *to_u;
    hecc_limb tag;        /* of the caller's divisor */
    size_t divisor_limbs; /* of that too; 0 stands for the group's own */
} hecc_secret_plan;

typedef struct hecc_secret_kernel hecc_secret_kernel;

/* The field needs HECC_INV_FIXED_TIME. Only a comb reads the base. HECC_UNSUPPORTED if the
 * formulae cannot take one of its multiples. The group, and all that the plan points to, must
 * outlive the kernel. */
hecc_status hecc_secret_kernel_new(hecc_secret_kernel **kernel, const hecc_group *group,
                                   const hecc_secret_plan *plan, const hecc_limb *base,
                                   const hecc_stop *stop);
void hecc_secret_kernel_free(hecc_secret_kernel *kernel);
size_t hecc_secret_doublings(const hecc_secret_kernel *kernel);

/* The product of a secret k, a public factor, and a public base. */
typedef struct {
    const hecc_limb *k;
    const hecc_limb *factor; /* a scalar, or NULL for 1 */
    const hecc_limb *base;   /* a divisor of the subgroup; a comb does not read it */
    /* The elements of a secret random divisor R and then of -2^n R, for the n doublings of the
     * kernel; or NULL. */
    const hecc_limb *mask;
    /* So many times a scalar and then the caller's divisor: if k is that, this is the result. k may
     * be zero if it is among them. They are not for `u`. */
    const hecc_limb *known;
    size_t known_count;
} hecc_secret_product;

typedef struct {
    hecc_limb *divisor;     /* may be NULL */
    hecc_limb *u;           /* g integers, each in the room of an element; may be NULL */
    hecc_limb *exceptional; /* 1 if a formula failed, and the rest means nothing */
    hecc_limb *elements;    /* of the group's own divisor, as a mask needs them; may be NULL */
} hecc_secret_result;

/* HECC_UNSUPPORTED if the formulae cannot take a multiple of the base. That is public. */
hecc_status hecc_secret_mul(const hecc_secret_kernel *kernel, const hecc_secret_result *result,
                            const hecc_secret_product *product);
/* Writes the limb `exceptional`, and then the g integers of the product's u, each as `width`
 * big-endian bytes. The arguments and the status are those of a hecc_secret_product. */
hecc_status hecc_secret_exchange(const hecc_secret_kernel *kernel, hecc_limb *shared, size_t width,
                                 const hecc_limb *k, const hecc_limb *factor, const void *base,
                                 const hecc_limb *mask);
/* Writes r and s, either of which may be zero, and then the limb `exceptional`. The kernel is a
 * comb. r is the sum of u_i q^i modulo the order, for the u of the nonce's product, and q is given
 * as a scalar. */
hecc_status hecc_secret_sign(const hecc_secret_kernel *kernel, hecc_limb *signature,
                             const hecc_limb *nonce, const hecc_limb *factor, const hecc_limb *key,
                             const hecc_limb *digest, const hecc_limb *q);

/* ---- Searching ---- */

/* Starts as zeros, and must keep a slot free. Threads may fill one table, or read it, together. */
typedef struct {
    uint32_t *slots;
    size_t size;
} hecc_step_table;

/* Enters a + i b, for i < count. */
hecc_status hecc_baby_steps(const hecc_group *group, const hecc_step_table *table,
                            const hecc_limb *a, const hecc_limb *b, uint64_t count,
                            const hecc_stop *stop);
/* The least i for which a + i b or its negative may have been entered, or else count. */
hecc_status hecc_giant_steps(const hecc_group *group, uint64_t *hit, const hecc_step_table *table,
                             const hecc_limb *a, const hecc_limb *b, uint64_t count,
                             const hecc_stop *stop);

#define HECC_JUMPS 32

/* Each walker is a divisor that picks one of the jumps by its hash, and counts its uses of each. */
typedef struct {
    size_t count;
    hecc_limb *positions;
    hecc_limb *uses;
    const hecc_limb *jumps;
    unsigned rare_bits; /* one position in 2^rare_bits is distinguished */
} hecc_walkers;

/* Walks for so many rounds, or until `finds` may lack room. A find is a walker's number, its
 * distinguished position and its uses; `room` counts finds. */
hecc_status hecc_walk(const hecc_group *group, const hecc_walkers *walkers, size_t *found,
                      hecc_limb *finds, size_t room, uint64_t rounds, const hecc_stop *stop);

/* Counting the points with x != 0 over a field of Q < 2^40 elements. Both calls cover the powers
 * `from` to `to - 1` of a generator of its units, and threads may take different ranges together.
 */
typedef struct {
    const hecc_limb *generator;
    hecc_limb *solvable; /* Q bits, which start as zeros */
} hecc_point_counter;

/* Fills the table. That takes the powers below Q - 1, or below half of it if Q is odd. */
hecc_status hecc_mark_solvable(const hecc_field *field, const hecc_point_counter *counter,
                               uint64_t from, uint64_t to, const hecc_stop *stop);
/* The results for the powers below Q - 1 add up to the count. The curve has its coefficients in the
 * subfield of q elements, f != 0, and h = 0 if Q is odd. */
hecc_status hecc_count_points(const hecc_field *field, uint64_t *points,
                              const hecc_point_counter *counter, const hecc_curve *curve,
                              uint64_t q, uint64_t from, uint64_t to, const hecc_stop *stop);
/* The sum of the Legendre symbols of f(x) over all x, for an odd prime p < 2^18. The 1 to 64
 * coefficients are plain integers below p. It takes milliseconds, so it cannot be stopped. */
hecc_status hecc_character_sum(int64_t *sum, uint32_t p, const uint32_t *f, size_t length);

/* ---- Timing ----
 *
 * All times are the CPU time of the calling thread. */

/* Multiplies a by each of `count` scalars, every time from scratch, and gives all the products
 * and the time that they took together. */
hecc_status hecc_time_mul(const hecc_group *group, double *seconds, hecc_limb *products,
                          const hecc_limb *a, const hecc_limb *scalars, size_t k_limbs,
                          size_t count, int recoding, const hecc_stop *stop);

/* Each of these gives the seconds for one call of a formula, or for one field operation.
 * `operands` is three arrays of HECC_OPERAND_ELEMENTS field elements: the first operand, the
 * second, which is also the third, and the curve's coefficients. `last`, one such array, gets the
 * result of the last call. */
#define HECC_OPERAND_ELEMENTS 48

/* A formula of a suite, by name. */
hecc_status hecc_time_suite_formula(const hecc_field *field, double *seconds, hecc_limb *last,
                                    const hecc_limb *operands, size_t calls,
                                    const hecc_suite *suite, const char *name);
/* NULL if inlining gains nothing. Else the macro beside LIMBS, such as "SPARE". */
const char *hecc_formulas_inlined_for(const hecc_field *field, int genus);
/* A sum, a difference, a product, a square, HECC_INV or HECC_REDUCE, as formulae run it. */
hecc_status hecc_time_field(const hecc_field *field, double *seconds, hecc_limb *last,
                            const hecc_limb *operands, size_t calls, hecc_field_op op);

/* These too give the seconds for one of `calls` >= 1 calls, and the last result. */
typedef enum { HECC_TIME_PRODUCT, HECC_TIME_UPPER_PRODUCT, HECC_TIME_COFACTOR } hecc_timed_poly_op;

/* An upper product is a b without its `dropped` lowest terms. r has room for a_length + b_length.
 */
hecc_status hecc_time_poly(const hecc_field *field, double *seconds, hecc_limb *r, size_t *r_length,
                           hecc_timed_poly_op op, const hecc_limb *a, size_t a_length,
                           const hecc_limb *b, size_t b_length, size_t dropped, size_t calls,
                           const hecc_stop *stop);
/* A chain from a and b: each element is the sum of the last two (`multiple` is 1), or the last one
 * doubled (2) or tripled (3). */
hecc_status hecc_time_chain(const hecc_group *group, double *seconds, hecc_limb *r,
                            const hecc_limb *a, const hecc_limb *b, int multiple, size_t calls,
                            const hecc_stop *stop);
hecc_status hecc_time_reduction(const hecc_group *group, double *seconds, hecc_limb *r,
                                const hecc_limb *u, size_t u_length, const hecc_limb *v,
                                size_t v_length, size_t calls, const hecc_stop *stop);

/* ---- Counting ---- */

typedef struct {
    uint64_t inversions, products, squares;
    uint64_t curve_products; /* by coefficients of the curve; not among `products` */
    uint64_t additions;      /* with subtractions, negations and halvings, wide or not */
    uint64_t reductions;
} hecc_counts;

/* hecc_divisor_mul, with the field operations that it performs. A suite that is not built in must
 * be one that calls the field's table. */
hecc_status hecc_count_mul(const hecc_group *group, hecc_counts *counts, hecc_limb *r,
                           const hecc_limb *a, const hecc_limb *k, size_t k_limbs, int recoding,
                           const hecc_stop *stop);

/* The same for hecc_divisor_add. */
hecc_status hecc_count_add(const hecc_group *group, hecc_counts *counts, hecc_limb *r,
                           const hecc_limb *a, const hecc_limb *b, const hecc_stop *stop);
/* The operations in GF(p) that r = 1/a takes in GF(p^n). */
hecc_status hecc_count_inversion(const hecc_field *field, hecc_counts *counts, hecc_limb *r,
                                 const hecc_limb *a);

/* The Python binding is read up to this line. */

#endif
