/* Reading tables by a secret index, and wiping. */
#include "multiply/secret/secret.h"

#include <string.h>
#include <sys/random.h> /* getentropy, on macOS */
#include <unistd.h>     /* getentropy, on musl */

#define STACK_BYTES 16384
#define STACK_ELEMENTS 32 /* beside that, for the arrays of an extension field */
#define ENTROPY_AT_ONCE 256

#ifdef HECC_HAVE_X86_64
__attribute__((target("avx2"))) static void lookup_by_avx2(limb *r, const limb *table, size_t count,
                                                           size_t limbs, limb index) {
    read_whole_table(r, table, count, limbs, index);
}
#endif

static void lookup_portably(limb *r, const limb *table, size_t count, size_t limbs, limb index) {
    read_whole_table(r, table, count, limbs, index);
}

secret_lookup *fastest_lookup(const hecc_field *F) {
#ifdef HECC_HAVE_X86_64
    if (F->options.backend == HECC_X86_64 && __builtin_cpu_supports("avx2"))
        return lookup_by_avx2;
#endif
    (void)F;
    return lookup_portably;
}

void hecc_wipe(void *memory, size_t bytes) {
    memset(memory, 0, bytes);
    __asm__ volatile("" : : "r"(memory) : "memory"); /* as if it were read */
}

__attribute__((noinline)) void secret_wipe_stack(const hecc_field *F) {
    char stack[STACK_BYTES + STACK_ELEMENTS * F->limbs * sizeof(limb)];
    hecc_wipe(stack, sizeof stack);
}

hecc_status hecc_entropy(void *memory, size_t bytes) {
    for (size_t done = 0; done < bytes; done += ENTROPY_AT_ONCE)
        if (getentropy((char *)memory + done, smaller(bytes - done, ENTROPY_AT_ONCE)))
            return HECC_UNSUPPORTED;
    return HECC_OK;
}
