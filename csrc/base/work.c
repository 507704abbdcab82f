#include "base/work.h"

#include <stdlib.h>

/* Some tens of milliseconds: rare enough to cost nothing, often enough for Ctrl-C. */
#define EFFORT_BETWEEN_POLLS (1 << 24)
#define SMALLEST_CHUNK_LIMBS (1 << 13)

struct work_chunk {
    work_chunk *following;
    size_t limbs;
    limb data[];
};

void work_begin(work *W, const hecc_field *field, const hecc_stop *stop) {
    W->field = field;
    W->top = (work_mark){W->first, W->first + sizeof W->first / sizeof(limb), &W->chunks};
    W->chunks = NULL;
    W->stop = stop;
    W->effort_left = EFFORT_BETWEEN_POLLS;
    W->status = HECC_OK;
    W->reserved = false;
    W->clean_up = NULL;
}

hecc_status work_end(work *W) {
    if (W->clean_up)
        W->clean_up(W->to_clean_up);
    while (W->chunks) {
        work_chunk *chunk = W->chunks;
        W->chunks = chunk->following;
        free(chunk);
    }
    return W->status;
}

void work_fail(work *W, hecc_status status) {
    W->status = status;
    siglongjmp(W->escape, 1);
}

/* The first chunk from the current one on that has `limbs`; a new one gets `room`. */
static work_chunk *chunk_with(work *W, size_t limbs, size_t room) {
    work_chunk **link = W->top.following;
    while (*link && (*link)->limbs < limbs)
        link = &(*link)->following;
    if (!*link) {
        REQUIRE(!W->reserved);
        work_chunk *fresh = malloc(sizeof *fresh + room * sizeof(limb));
        if (!fresh)
            work_fail(W, HECC_NO_MEMORY);
        fresh->following = NULL;
        fresh->limbs = room;
        *link = fresh;
    }
    return *link;
}

void work_grow(work *W, size_t limbs) {
    /* Room for several such requests, since operands come in like sizes. */
    work_chunk *chunk = chunk_with(W, limbs, larger(4 * limbs, SMALLEST_CHUNK_LIMBS));
    W->top = (work_mark){chunk->data, chunk->data + chunk->limbs, &chunk->following};
}

void work_reserve(work *W, size_t limbs) {
    if ((size_t)(W->top.end - W->top.next) < limbs)
        chunk_with(W, limbs, limbs);
    W->reserved = true;
}

void work_poll(work *W) {
    W->effort_left = EFFORT_BETWEEN_POLLS;
    if (W->stop && W->stop->requested(W->stop->argument))
        work_fail(W, HECC_STOPPED);
}
