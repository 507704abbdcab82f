/* Key generation, signing and key exchange with every secret marked as undefined, for valgrind.
 * scripts/constant-time links and runs it: constant_time BACKEND [LEAK].
 *
 * The order here is any prime of the right size, and not that of the generator. The same code runs
 * either way; the Python tests see to the answers. */
#include "check.h"
#include "hecc.h"

#include <string.h>
#include <valgrind/memcheck.h>

enum { MAX_LIMBS = 10, MAX_GENUS = 3, ROOM = 16 * MAX_LIMBS };

/* 2^bits - c, or with `lowered` 2^bits - 2^(bits-2) - c, which has no special reduction. */
typedef struct {
    size_t bits;
    bool lowered;
    hecc_limb c;
} prime;

static const prime fields[] = {
    {64, true, 31},    {127, false, 1},  {128, true, 13},   {190, true, 49},   {190, false, 11},
    {255, true, 103},  {255, false, 19}, {320, true, 41},   {320, false, 197}, {384, true, 109},
    {384, false, 317}, {448, true, 469}, {448, false, 203}, {512, true, 343},  {512, false, 569},
    {521, true, 91},   {521, false, 1},  {640, true, 455},  {640, false, 305}};
static const char *leak = "";

bool __real_hecc_backend_available(hecc_backend backend);
void __real_secret_lookup(hecc_limb *, const hecc_limb *, size_t, size_t, hecc_limb);

bool __wrap_hecc_backend_available(hecc_backend backend) {
    return backend != HECC_GMP;
}

void __wrap_secret_lookup(hecc_limb *r, const hecc_limb *table, size_t count, size_t limbs,
                          hecc_limb index) {
    if (!strcmp(leak, "address")) {
        for (size_t i = 0; i < limbs; i++)
            r[i] = table[index * limbs + i];
        return;
    }
    __real_secret_lookup(r, table, count, limbs, index);
    if (!strcmp(leak, "branch") && index == 3)
        __real_secret_lookup(r, table, count, limbs, index);
}

static hecc_field *field_of(prime form, hecc_backend backend) {
    const size_t n = (form.bits + 63) / 64;
    hecc_limb p[MAX_LIMBS];
    memset(p, 0xff, sizeof p);
    p[n - 1] >>= 64 * n - form.bits;
    p[0] -= form.c - 1;
    p[n - 1] ^= (hecc_limb)form.lowered << (form.bits - 2) % 64;
    hecc_field *F;
    CHECK(!hecc_prime_field_new(&F, p, n, &(hecc_field_options){.backend = backend}));
    return F;
}

/* y^2 = x^(2g+1) + a x + 1, and on it the point (0, 1), whose weight is too low to be used as is.
 */
static hecc_group *group_of(const hecc_field *F, size_t genus, int a, hecc_limb *point) {
    const size_t n = hecc_field_limbs(F);
    hecc_limb plain[ROOM] = {1}, f[ROOM], u[2 * MAX_LIMBS] = {0};
    plain[n] = (hecc_limb)(a < 0 ? -a : a);
    plain[(2 * genus + 1) * n] = 1;
    hecc_field_import(F, f, plain, 2 * genus + 2);
    if (a < 0)
        CHECK(!hecc_field_apply(F, HECC_NEG, f + n, f + n, NULL));
    hecc_group *G;
    const hecc_curve curve = {.f = f, .f_length = 2 * genus + 2};
    CHECK(!hecc_group_new(&G, F, &curve, genus == 2 ? "jacobian" : "projective"));
    if (!a) { /* (0, 1) would have order 3, and (2, 3) order 6, so lift another x */
        hecc_limb three = 3, x[MAX_LIMBS], cube[MAX_LIMBS], y[MAX_LIMBS];
        memcpy(x, f, sizeof x);
        for (int tried = 0; tried < 2 || hecc_field_sqrt(F, y, cube, NULL); tried++) {
            CHECK(!hecc_field_apply(F, HECC_ADD, x, x, f) &&
                  !hecc_field_pow(F, cube, x, &three, 1, NULL));
            CHECK(!hecc_field_apply(F, HECC_ADD, cube, cube, f));
        }
        CHECK(!hecc_field_apply(F, HECC_NEG, u, x, NULL));
        memcpy(f + n, y, n * sizeof *f);
    }
    memcpy(u + n, f, n * sizeof *f);
    CHECK(!hecc_divisor_from_mumford(G, point, u, 2, a ? f : f + n, 1, 0, NULL));
    return G;
}

static void draw(const hecc_field *L, hecc_limb *secret, size_t shift) {
    for (bool valid = false; !valid;) {
        unsigned char noise[8 * MAX_LIMBS];
        CHECK(!hecc_entropy(noise, sizeof noise));
        VALGRIND_MAKE_MEM_UNDEFINED(noise, sizeof noise);
        valid = hecc_secret_import(L, secret, noise, shift);
        VALGRIND_MAKE_MEM_DEFINED(&valid, sizeof valid); /* a rejected draw is thrown away */
    }
}

/* The result must still be secret, or the marks never reached the code under test. */
static void check_result(const hecc_secret_result *result) {
    hecc_limb undefined;
    CHECK(VALGRIND_GET_VBITS(result->u, &undefined, sizeof undefined) == 1 && undefined);
    VALGRIND_MAKE_MEM_DEFINED(result->exceptional, sizeof(hecc_limb));
    CHECK(!*result->exceptional);
}

static void run(prime field, prime order, size_t genus, int a, hecc_backend backend) {
    hecc_field *F = field_of(field, backend), *L = field_of(order, backend);
    hecc_limb point[ROOM], map[ROOM] = {1, 2, 3}, divisor[ROOM], u[ROOM], flag;
    hecc_group *G = group_of(F, genus, a, point);
    hecc_signer *S;
    CHECK(!hecc_signer_new(&S, G, L, point, map, NULL));

    hecc_limb key[MAX_LIMBS], nonce[MAX_LIMBS], signature[ROOM], digest[MAX_LIMBS] = {7};
    const hecc_secret_result result = {divisor, u, &flag};
    draw(L, key, -order.bits % 8);
    draw(L, nonce, -order.bits % 8);
    CHECK(!hecc_secret_mul_generator(S, &result, key));
    check_result(&result);
    CHECK(!hecc_secret_sign(S, signature, nonce, key, digest));
    check_result(
        &(hecc_secret_result){.u = signature, .exceptional = signature + 2 * hecc_field_limbs(L)});
    CHECK(!hecc_secret_mul(S, &result, key, point, nonce));
    check_result(&result);

    hecc_signer_free(S);
    hecc_group_free(G);
    hecc_field_free(L);
    hecc_field_free(F);
}

int main(int count, char **arguments) {
    CHECK(count > 1);
    if (!strcmp(arguments[1], "has-x86-64"))
        return !__real_hecc_backend_available(HECC_X86_64);
    const hecc_backend backend = strcmp(arguments[1], "portable") ? HECC_X86_64 : HECC_PORTABLE;
    leak = count > 2 ? arguments[2] : "";
    const size_t sizes = *leak ? 1 : sizeof fields / sizeof *fields;
    /* Each prime is also an order, so each size runs as both. */
    for (size_t i = 0; i < sizes; i++) {
        run(fields[i], fields[i], 1, 7, backend);
        for (size_t genus = 2; genus <= MAX_GENUS; genus++) /* a longer order only adds steps */
            run(fields[i], fields[i == 2 ? i : 0], genus, 7, backend);
        run(fields[i], fields[0], 1, -3, backend);
        run(fields[i], fields[0], 1, 0, backend);
    }
    return 0;
}
