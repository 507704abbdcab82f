/* Routines on limbs, from the back end. A template for LIMBS limbs, or with 0 for any number.
 *
 * Each back end supplies these, where a wide value has 2n limbs and is below p R:
 *   row_mul(r, a, b, n)      r = a b for one limb b; returns the limb above r
 *   row_addmul(r, a, b, n)   r += a b; returns the limb above r
 *   product_square(r, a, n)  r = a^2, wide
 *   mod_add, mod_sub         (r, a, b, p, n) on elements, modulo p
 *   mod_wide_add, _sub       (r, a, b, p, n) on wide values, modulo p R (Avanzi 2003, section 2.2)
 */
#ifndef HECC_FIELD_ROWS_H
#define HECC_FIELD_ROWS_H

#include "field/prime/chains.h"

#ifdef BACKEND_X86_64
#include "limbs_x86_64.h" /* the build writes it */
#endif
#if !defined(BACKEND_X86_64) && LIMBS == 2
#include "field/prime/limbs_portable_2.h"
#elif !defined(BACKEND_X86_64) || !LIMBS
#include "field/prime/limbs_portable.h"
#endif

#endif
