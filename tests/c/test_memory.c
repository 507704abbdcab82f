/* What the core asks of malloc: linear in the genus, and nothing inside a multiplication's loop.
 * A checked build also aborts if the loop outgrows what it set aside. */
#include "check.h"
#include "hecc.h"

static size_t calls, bytes;

void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    calls++;
    bytes += size;
    return __real_malloc(size);
}

enum { MAX_GENUS = 1000, ROOM = 2 * MAX_GENUS + 4, NEVER = 1 << 30 };

static void fill(hecc_limb *a, size_t length) {
    for (size_t i = 0; i < length; i++)
        a[i] = (hecc_limb)rand() + 1;
}

/* Over GF(2^32), a random (u, v) on the curve y^2 + h y = v (v + h) + u w. */
static hecc_group *fitted_group(const hecc_field *F, size_t g, const char *law,
                                hecc_limb *divisor) {
    static hecc_limb u[ROOM], v[ROOM], w[ROOM], h[ROOM], sum[ROOM], left[ROOM], right[ROOM],
        f[ROOM];
    size_t sum_length, left_length, right_length;
    hecc_curve curve = {.f = f, .h = h, .h_length = g + 1};
    fill(u, g), fill(v, g), fill(w, g + 2), fill(h, g + 1);
    u[g] = 1;
    CHECK(!hecc_poly_apply(F, HECC_POLY_ADD, sum, &sum_length, v, g, h, g + 1, NULL));
    CHECK(!hecc_poly_apply(F, HECC_POLY_MUL, left, &left_length, v, g, sum, sum_length, NULL));
    CHECK(!hecc_poly_apply(F, HECC_POLY_MUL, right, &right_length, u, g + 1, w, g + 2, NULL));
    CHECK(!hecc_poly_apply(F, HECC_POLY_ADD, f, &curve.f_length, left, left_length, right,
                           right_length, NULL));
    hecc_group *G;
    CHECK(!hecc_group_new(&G, F, &curve, law));
    CHECK(!hecc_divisor_from_mumford(G, divisor, u, g + 1, v, g, 0, NULL));
    return G;
}

/* The bytes that one doubling allocates. */
static size_t check_genus(const hecc_field *F, size_t genus, const char *law) {
    static hecc_limb a[ROOM], r[ROOM];
    hecc_group *G = fitted_group(F, genus, law, a);
    for (int recoding = HECC_DOUBLE_BASE; recoding <= HECC_BINARY; recoding++) {
        const hecc_limb short_scalar = 1, long_scalar = genus > 100 ? 19 : 0x123456789;
        calls = 0;
        CHECK(!hecc_divisor_mul(G, r, a, &short_scalar, 1, recoding, NULL));
        const size_t without_a_loop = calls;
        calls = 0;
        CHECK(!hecc_divisor_mul(G, r, a, &long_scalar, 1, recoding, NULL));
        CHECK(calls <= without_a_loop);
    }
    bytes = 0;
    CHECK(!hecc_divisor_add(G, r, a, a, NULL));
    hecc_group_free(G);
    return bytes;
}

int main(void) {
    const hecc_limb modulus = 0x10000008d;
    const hecc_thresholds variants[] = {
        {NEVER, NEVER, 0, NEVER, NEVER, 0}, {8, 0, 0, 0, NEVER, 0}, {8, 0, NEVER, NEVER, 0, 0}};
    for (size_t i = 0; i < 2 * sizeof variants / sizeof *variants; i++) {
        const bool fast = hecc_backend_available(HECC_X86_64);
        const hecc_field_options options = {.backend = fast ? HECC_X86_64 : HECC_PORTABLE,
                                            .from = variants[i / 2]};
        const char *law = i % 2 ? "nucomp" : "cantor";
        hecc_field *F;
        CHECK(!hecc_binary_field_new(&F, &modulus, 1, &options));
        for (size_t genus = 1; genus < 12; genus++)
            check_genus(F, genus, law);
        const size_t at_100 = check_genus(F, 100, law), at_300 = check_genus(F, 300, law),
                     at_1000 = check_genus(F, MAX_GENUS, law);
        printf("%s, variant %zu: %zu, %zu and %zu bytes at genus 100, 300 and 1000\n", law, i / 2,
               at_100, at_300, at_1000);
        CHECK(at_1000 <= 4 * (at_300 + 65536)); /* chunks are 64 KiB at least */
        hecc_field_free(F);
    }
    return 0;
}
