/* Reading tables by a secret index, and wiping. */
#include "multiply/secret/secret.h"

#include <string.h>
#include <sys/random.h> /* getentropy, on macOS */
#include <unistd.h>     /* getentropy, on musl */

#define STACK_BYTES 16384
#define STACK_ELEMENTS 32 /* beside that, for the arrays of an extension field */
#define ENTROPY_AT_ONCE 256

typedef limb limb_pair __attribute__((vector_size(16), aligned(8)));

void secret_lookup(limb *r, const limb *table, size_t count, size_t limbs, limb index) {
    limb_pair masks[1 << HECC_MAX_WINDOW];
    for (size_t i = 0; i < count; i++) {
        const limb mask = opaque((limb)((int64_t)((opaque(i) ^ index) - 1) >> (LIMB_BITS - 1)));
        masks[i] = (limb_pair){mask, mask};
    }
    for (size_t j = 0; j < limbs; j += 2) {
        limb_pair chosen = {0, 0};
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            chosen |= masks[i] & *(const limb_pair *)(table + i * limbs + j);
        *(limb_pair *)(r + j) = chosen;
    }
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
