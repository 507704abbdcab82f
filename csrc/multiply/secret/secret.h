/* What the constant-time code shares. Nothing in this folder branches on a secret or makes an
 * address of one; scripts/constant-time holds the compiled code to that. tables.c alone takes
 * variable time, and sees no secret. */
#ifndef HECC_SECRET_SECRET_H
#define HECC_SECRET_SECRET_H

#include "group/element.h"
#include "multiply/secret/lookup.h"

/* As read_whole_table. */
typedef void secret_lookup(limb *r, const limb *table, size_t count, size_t limbs, limb index);

/* How a table holds the multiples of one base by the odd digits from 1 - 2^w to 2^w - 1. A digit is
 * written as its rank among them. An entry is an addend without its tag. */
typedef struct {
    size_t limbs; /* of an entry; at least LEAST_ENTRY_LIMBS */
    /* The variables that negation negates. The entries are then a, 3a, 5a, ... If negation does
     * more, this is 0, and they are a, -a, 3a, -3a, ... */
    uint64_t negated;
} table_layout;

struct hecc_secret_kernel {
    const hecc_group *group;
    hecc_secret_plan plan;
    size_t bits;          /* of the order */
    size_t rows, columns; /* of the digits */
    table_layout layout;
    secret_lookup *look_up;
    limb comb[]; /* a table for each row */
};

INLINE size_t table_limbs(table_layout layout, size_t window) {
    return layout.limbs << (window - (layout.negated != 0));
}

/* ---- tables.c ---- */

/* A table for each row of the kernel's digits. FourQ's columns get the four images alone. It fails
 * with HECC_UNSUPPORTED if the formulae cannot take an entry. */
const limb *tables_of_base(const group_work *J, const hecc_secret_kernel *K, const limb *base);

/* ---- memory.c ---- */

secret_lookup *fastest_lookup(const hecc_field *F);

/* Wipes the stack below the caller, as deep as this code goes over the field. */
void secret_wipe_stack(const hecc_field *F);

/* ---- scalars.c ---- */

/* r = a modulo the order. Both are plain, and a has n limbs. */
void scalar_reduce(const hecc_field *scalars, limb *r, const limb *a, size_t n);

/* ---- One multiplication ---- */

/* All the memory that holds secrets, but for the stack. */
typedef struct {
    const hecc_secret_kernel *K;
    const bound_suite *suite;
    formula_env env;
    limb *next, *end;
    size_t size;   /* the limbs of an element, with its padding */
    limb is_sound; /* 1 until a formula fails */
} secret_work;

/* They start as zeros. */
INLINE limb *take(secret_work *X, size_t limbs) {
    X->next += limbs;
    REQUIRE(X->next <= X->end);
    limbs_zero(X->next - limbs, limbs);
    return X->next - limbs;
}

INLINE void run(secret_work *X, operation operation, limb *r, const limb *a, const limb *b) {
    X->is_sound &= X->suite->formulas[operation](r, a, b, &X->env);
}

/* The limbs that secret_windows takes, beside 16 elements. */
size_t secret_windows_limbs(const hecc_secret_kernel *K);

/* r = the elements of the divisor k a, from the tables of a. `mask` is as in hecc.h. */
void secret_windows(secret_work *X, limb *r, const limb *tables, const limb *k, const limb *mask);

#endif
