/* The demands of SUPERCOP's crypto_dh. It prints two secrets, their keys and what they share. */
#include "api.h"
#include "crypto_dh.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void randombytes(unsigned char *bytes, unsigned long long count) {
    while (count--)
        *bytes++ = (unsigned char)rand();
}

static void show(const unsigned char *bytes, size_t count) {
    while (count--)
        printf("%02x", *bytes++);
    puts("");
}

int main(void) {
    unsigned char secrets[2][CRYPTO_SECRETKEYBYTES], keys[2][CRYPTO_PUBLICKEYBYTES];
    unsigned char shared[CRYPTO_BYTES], both[CRYPTO_PUBLICKEYBYTES + CRYPTO_SECRETKEYBYTES];
    for (int i = 0; i < 2; i++)
        assert(!crypto_dh_keypair(keys[i], secrets[i]));
    assert(!crypto_dh(shared, keys[0], secrets[1]));
    memcpy(both, keys[1], sizeof keys[1]);
    assert(!crypto_dh(both, both, secrets[0]) && !memcmp(both, shared, sizeof shared));
    memcpy(both, secrets[0], sizeof secrets[0]);
    assert(!crypto_dh(both, keys[1], both) && !memcmp(both, shared, sizeof shared));
    for (int i = 0; i < 2; i++) {
        show(secrets[i], sizeof secrets[i]);
        show(keys[i], sizeof keys[i]);
    }
    show(shared, sizeof shared);
    return 0;
}
