/* Repeats the calls that recorder.py has written to calls.inc, for valgrind: replay [LEAK]. */
#include "../c/check.h"
#include "hecc.h"

#include <dlfcn.h>
#include <string.h>
#include <valgrind/memcheck.h>

static const char *leak = "";

typedef void lookup(hecc_limb *r, const hecc_limb *table, size_t count, size_t limbs,
                    hecc_limb index);

lookup *__real_fastest_lookup(const hecc_field *F);
static lookup *honest_lookup;

bool __wrap_hecc_backend_available(hecc_backend backend) {
    return backend != HECC_GMP;
}

static void leaky_lookup(hecc_limb *r, const hecc_limb *table, size_t count, size_t limbs,
                         hecc_limb index) {
    if (!strcmp(leak, "address")) {
        for (size_t i = 0; i < limbs; i++)
            r[i] = table[index * limbs + i];
        return;
    }
    honest_lookup(r, table, count, limbs, index);
    if (index == 3)
        honest_lookup(r, table, count, limbs, index);
}

lookup *__wrap_fastest_lookup(const hecc_field *F) {
    honest_lookup = __real_fastest_lookup(F);
    return *leak ? leaky_lookup : honest_lookup;
}

static char *copy(const char *data, size_t size) {
    return memcpy(malloc(size + 1), data, size + 1);
}

static void link_at(char *memory, size_t offset, const void *target) {
    memcpy(memory + offset, &target, sizeof target);
}

static void *suite_in(const char *library) {
    void *loaded = dlopen(library, RTLD_NOW);
    CHECK(loaded);
    return *(void **)dlsym(loaded, "hecc_entry");
}

/* A result must still be secret, or the marks never reached the code under test. */
static void require_secret(const void *result) {
    hecc_limb undefined;
    CHECK(VALGRIND_GET_VBITS(result, &undefined, sizeof undefined) == 1 && undefined);
}

static void require_secret_product(const hecc_secret_result *r) {
    require_secret(r->u ? r->u : r->divisor ? r->divisor + 1 : r->elements);
}

#include "calls.inc"

int main(int count, char **arguments) {
    leak = count > 1 ? arguments[1] : "";
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        calls[i]();
    return 0;
}
