/* y^2 = x^5 + 3x + 9 over GF(10007), whose Jacobian has prime order, and a use of every part of the
 * core on it. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "check.h"
#include "hecc.h"

#include <string.h>

enum { PRIME = 10007, POINTS = 9941, ORDER = 99486899, DIVISOR = 5 };

#define TRY(call)                           \
    do {                                    \
        const hecc_status outcome = (call); \
        if (outcome != HECC_OK)             \
            return outcome;                 \
    } while (0)

typedef struct {
    hecc_field *field, *scalars;
    hecc_group *group;
    hecc_secret_kernel *comb;
    hecc_curve curve;
    hecc_limb f[6], base[DIVISOR];
} fixture;

/* Whatever it returns, fixture_free must follow. */
static hecc_status fixture_make(fixture *s) {
    *s = (fixture){.curve = {.f = s->f, .f_length = 6}};
    const hecc_field_options options = {
        .backend = hecc_backend_available(HECC_X86_64) ? HECC_X86_64 : HECC_PORTABLE,
        .from = {.karatsuba = 16, .half_gcd = 64}};
    TRY(hecc_prime_field_new(&s->field, &(hecc_limb){PRIME}, 1, &options));
    TRY(hecc_prime_field_new(&s->scalars, &(hecc_limb){ORDER}, 1, &options));
    hecc_limb uv[3], thrice[DIVISOR];
    hecc_field_import(s->field, s->f, (hecc_limb[]){9, 3, 0, 0, 0, 1}, 6);
    hecc_field_import(s->field, uv, (hecc_limb[]){0, 1, 3}, 3);
    const hecc_law law = {
        .coordinates = {.suite = hecc_builtin_suite(s->field, "mumford", 2, "jacobian")},
        .lockstep = true};
    TRY(hecc_group_with_law(&s->group, s->field, &s->curve, &law));
    TRY(hecc_divisor_from_mumford(s->group, s->base, uv, 2, uv + 2, 1, 0, NULL));
    TRY(hecc_divisor_mul(s->group, thrice, s->base, &(hecc_limb){3}, 1, HECC_BINARY, NULL));
    const hecc_secret_plan plan = {.scalars = s->scalars, .window = 6, .is_comb = true, .tag = 2};
    return hecc_secret_kernel_new(&s->comb, s->group, &plan, thrice, NULL);
}

static void fixture_free(fixture *s) {
    if (s->comb)
        hecc_secret_kernel_free(s->comb);
    if (s->group)
        hecc_group_free(s->group);
    if (s->scalars)
        hecc_field_free(s->scalars);
    if (s->field)
        hecc_field_free(s->field);
}

#define SAME(a, b) !memcmp(a, b, DIVISOR * sizeof(hecc_limb))

/* With operands large enough to need the heap. */
static hecc_status every_operation(const fixture *s) {
    enum { COUNT = 200, LENGTH = 1500, TEETH = 9 };
    const hecc_group *G = s->group;
    hecc_limb bases[COUNT][DIVISOR], products[COUNT][DIVISOR], ks[COUNT], total = 0;
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(bases[i], s->base, sizeof s->base);
        total += ks[i] = 123456789 * i % ORDER;
    }
    total %= ORDER;
    hecc_limb expected[DIVISOR], got[DIVISOR];
    TRY(hecc_divisor_mul(G, expected, s->base, &total, 1, HECC_DOUBLE_BASE, NULL));
    TRY(hecc_divisor_mul_many(G, *products, *bases, ks, 1, COUNT, HECC_BEST_WINDOW, NULL));
    TRY(hecc_divisor_msm(G, got, *bases, ks, 1, COUNT, HECC_PIPPENGER, NULL));
    CHECK(SAME(got, expected));
    for (size_t i = 0; i < COUNT; i++)
        ks[i] = 1;
    TRY(hecc_divisor_msm(G, got, *products, ks, 1, COUNT, HECC_STRAUS, NULL));
    CHECK(SAME(got, expected));

    hecc_limb table[DIVISOR << TEETH];
    const hecc_comb comb = {TEETH, 1, 3, table};
    TRY(hecc_comb_fill(G, &comb, s->base, NULL));
    TRY(hecc_comb_mul(G, got, &comb, &total, 1, NULL));
    CHECK(SAME(got, expected));

    const hecc_known_base known = {4, table};
    TRY(hecc_known_base_fill(G, &known, s->base, NULL));
    TRY(hecc_known_base_combine(G, got, &known, &(hecc_limb){total - 9}, s->base, &(hecc_limb){9},
                                1, NULL));
    CHECK(SAME(got, expected));

    hecc_limb u[2], exceptional;
    const hecc_limb third = (ORDER % 3 == 1 ? 2 * ORDER + 1 : ORDER + 1) / 3;
    const hecc_secret_product product = {.k = &total, .factor = &third};
    TRY(hecc_secret_mul(s->comb, &(hecc_secret_result){got, u, &exceptional, NULL}, &product));
    CHECK(!exceptional && SAME(got, expected));
    hecc_limb signature[3];
    TRY(hecc_secret_sign(s->comb, signature, &total, &third, &(hecc_limb){5}, &(hecc_limb){7},
                         &(hecc_limb){PRIME % ORDER}));
    CHECK(!signature[2] && signature[0] == (u[0] + u[1] * PRIME) % ORDER);

    hecc_limb a[LENGTH], square[2 * LENGTH], quotient[2 * LENGTH];
    size_t length;
    for (size_t i = 0; i < LENGTH; i++)
        a[i] = i * i % PRIME;
    TRY(hecc_poly_apply(s->field, HECC_POLY_MUL, square, &length, a, LENGTH, a, LENGTH, NULL));
    TRY(hecc_poly_apply(s->field, HECC_POLY_QUOTIENT, quotient, &length, square, length, a, LENGTH,
                        NULL));
    CHECK(length == LENGTH && !memcmp(quotient, a, sizeof a));
    return HECC_OK;
}

#endif
