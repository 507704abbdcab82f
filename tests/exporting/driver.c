/* Runs exported code on records of a secret, a peer's key and random bytes. It answers each with
 * three statuses, a public key and a shared secret. With an argument it plants a leak. */
#include "mine.h"

#include <stdio.h>

#ifdef VALGRIND
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_UNDEFINED(address, size)
#define VALGRIND_MAKE_MEM_DEFINED(address, size)
#endif

int main(int count, char **arguments) {
    static mine_peer peer;
    struct {
        uint8_t key[MINE_PUBLIC_BYTES], secret[MINE_SECRET_BYTES], random[8];
    } given;
    struct {
        uint8_t failed[3], key[MINE_PUBLIC_BYTES], shared[MINE_SHARED_BYTES];
    } answer;
    _Static_assert(MINE_RANDOM_BYTES <= sizeof given.random, "the record is too short");
    while (fread(&given, sizeof given, 1, stdin)) {
        VALGRIND_MAKE_MEM_UNDEFINED(given.secret, sizeof given - sizeof given.key);
        answer.failed[0] = -mine_public(answer.key, given.secret);
        answer.failed[1] = -mine_load_peer(&peer, given.key);
        answer.failed[2] = -mine_exchange(answer.shared, given.secret, &peer, given.random);
        if (count > 1 && answer.shared[0] & 1)
            puts(arguments[1]);
        VALGRIND_MAKE_MEM_DEFINED(&answer, sizeof answer);
        fwrite(&answer, sizeof answer, 1, stdout);
    }
    return 0;
}
