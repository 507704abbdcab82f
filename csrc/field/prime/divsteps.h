/* Inversion in fixed time, by the division steps of Bernstein and Yang (2019), with delta starting
 * at 1/2. Zero gives zero. Part of the montgomery.h template. */
#ifndef HECC_FIELD_DIVSTEPS_H
#define HECC_FIELD_DIVSTEPS_H

#include "field/prime/linear_forms.h"

/* One word holds the lowest BLOCK bits of f or g, and above them its row of the matrix. */
#define BLOCK 20
#define FIRST_ENTRY (BLOCK + 1)
#define SECOND_ENTRY (2 * BLOCK + 2)
#define BLOCKS_IN_A_ROUND 3

/* The entries are held negated, so that 2^BLOCK fits. */
INLINE linear_form unpacked_row(limb word) {
    const limb rounded = word + ((limb)1 << (FIRST_ENTRY - 1));
    const int64_t first =
        (int64_t)(rounded << (LIMB_BITS - SECOND_ENTRY)) >> (LIMB_BITS - FIRST_ENTRY);
    return (linear_form){-first,
                         -((int64_t)(rounded + ((limb)1 << (SECOND_ENTRY - 1))) >> SECOND_ENTRY)};
}

/* An odd g gains f, or loses it if delta > 0; f then becomes the old g. zeta is -delta - 1/2. */
INLINE void division_step(limb *f, limb *g, limb *zeta, limb *signed_f) {
#ifdef BACKEND_X86_64 /* conditional moves make the chain shorter than masks do */
    limb sum, old_g, swap;
    __asm__("lea (%[g], %[signed_f]), %[sum]; mov %[g], %[old_g]; xor %k[swap], %k[swap];"
            "test $1, %b[g]; cmovnz %[sum], %[g]; cmovnz %[zeta], %[swap]; sar %[g];"
            "sar $63, %[swap]; cmovs %[old_g], %[f]; xor %[swap], %[zeta];"
            "mov %[f], %[signed_f]; neg %[signed_f]; sub $1, %[zeta]; cmovns %[f], %[signed_f]"
            : [f] "+&r"(*f), [g] "+&r"(*g), [zeta] "+&r"(*zeta), [signed_f] "+&r"(*signed_f),
              [sum] "=&r"(sum), [old_g] "=&r"(old_g), [swap] "=&r"(swap)
            :
            : "cc");
#else
    const limb odd = opaque(-(*g & 1)), swap = (limb)((int64_t)*zeta >> (LIMB_BITS - 1)) & odd;
    *f ^= (*f ^ *g) & swap;
    *g = (limb)((int64_t)(*g + (*signed_f & odd)) >> 1);
    *zeta = (*zeta ^ swap) - 1;
    const limb negative = opaque((limb)((int64_t)*zeta >> (LIMB_BITS - 1)));
    *signed_f = (*f ^ negative) - negative;
#endif
}

INLINE linear_form composed(linear_form last, linear_form to_f, linear_form to_g) {
    return (linear_form){last.f * to_f.f + last.g * to_g.f, last.f * to_f.g + last.g * to_g.g};
}

/* So many blocks of steps on the lowest words of f and g, f odd. Returns the new zeta. */
INLINE limb divide_on_words(linear_form *to_f, linear_form *to_g, limb zeta, limb f, limb g,
                            size_t blocks) {
    const int64_t scale = (int64_t)1 << (HALVINGS - BLOCK * blocks);
    *to_f = (linear_form){scale, 0}, *to_g = (linear_form){0, scale};
    while (blocks--) {
        const limb low = ((limb)1 << BLOCK) - 1;
        const limb negative = opaque((limb)((int64_t)zeta >> (LIMB_BITS - 1)));
        limb F = (f & low) - ((limb)1 << (FIRST_ENTRY + BLOCK));
        limb G = (g & low) - ((limb)1 << (SECOND_ENTRY + BLOCK));
        limb signed_F = (F ^ negative) - negative;
        _Pragma("GCC unroll 20") for (int step = 0; step < BLOCK; step++)
            division_step(&F, &G, &zeta, &signed_F);
        const linear_form a = unpacked_row(F), b = unpacked_row(G), before = *to_f;
        const limb next_f = ((limb)a.f * f + (limb)a.g * g) >> BLOCK;
        g = ((limb)b.f * f + (limb)b.g * g) >> BLOCK;
        f = next_f;
        *to_f = composed(a, before, *to_g);
        *to_g = composed(b, before, *to_g);
    }
    return zeta;
}

/* On two's complement in n + 1 limbs, the last of which is only the sign. */
INLINE void step_signed(limb *r, linear_form form, const limb *f, const limb *g, size_t n) {
    combine(r, form, f, g, 0, f, n + 1);
    r[n] = -(r[n] & 1);
}

/* Keeps x d = f R^2 and x e = g R^2 mod p, until g = 0 and f = 1 or -1. Bernstein, Chen, Harrison,
 * Huang, Maxwell, Wang, Wuille and Yang (2026) prove that so many steps are enough. */
static void mont_inv_fixed_time(limb *r, const limb *x, const hecc_field *F) {
    const size_t n = SIZE(F), steps = 9437 * limbs_bit_length(F->p, n) / 4096 + 1;
    limb f[ROOM + 1], g[ROOM + 1], d[ROOM], e[ROOM], t[ROOM + 1], s[ROOM + 1];
    fixed_copy(f, F->p, n);
    fixed_copy(g, x, n);
    f[n] = g[n] = 0;
    limbs_zero(d, n);
    fixed_copy(e, F->r_squared, n);
    limb zeta = ~(limb)0;
    for (size_t left = (steps + BLOCK - 1) / BLOCK, now; left; left -= now) {
        linear_form to_f, to_g;
        now = smaller(left, BLOCKS_IN_A_ROUND);
        zeta = divide_on_words(&to_f, &to_g, zeta, f[0], g[0], now);
        step_signed(t, to_f, f, g, n);
        step_signed(s, to_g, f, g, n);
        fixed_copy(f, t, n + 1);
        fixed_copy(g, s, n + 1);
        step_cofactor(t, to_f, d, e, F);
        step_cofactor(s, to_g, d, e, F);
        fixed_copy(d, t, n);
        fixed_copy(e, s, n);
    }
    mont_neg(t, d, F);
    limbs_select(r, opaque(f[n]), t, d, n);
}

#endif
