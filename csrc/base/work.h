/* The state of one call into the core: its scratch memory, and its way out.
 *
 * Scratch is a stack. It starts inside the struct, so small work never calls malloc, and it grows
 * by heap chunks that are kept until the call ends.
 * When memory runs out or the caller asks to stop, control
 * jumps back to WORK_RUN. Code below that point therefore returns no status, and must own nothing
 * but scratch. */
#ifndef HECC_BASE_WORK_H
#define HECC_BASE_WORK_H

#include "base/limb.h"

#include <setjmp.h>

typedef struct work_chunk work_chunk;

typedef struct {
    limb *next, *end;
    work_chunk **following; /* the link to the chunk after the current one */
} work_mark;

typedef struct {
    const hecc_field *field;
    work_mark top;
    work_chunk *chunks;
    const hecc_stop *stop;
    int64_t effort_left;
    hecc_status status;
    bool reserved;
    void (*clean_up)(void *);
    void *to_clean_up;
    sigjmp_buf escape;
    limb first[3072];
} work;

/* The body of a public function: runs a statement, which may use `work *W`, and returns the status.
 */
#define WORK_RUN(field, stop, ...) \
    work state, *const W = &state; \
    work_begin(W, field, stop);    \
    if (!sigsetjmp(W->escape, 0))  \
        __VA_ARGS__;               \
    return work_end(W)

void work_begin(work *W, const hecc_field *field, const hecc_stop *stop);
hecc_status work_end(work *W);
_Noreturn void work_fail(work *W, hecc_status status);
void work_grow(work *W, size_t limbs);
/* Makes sure that so much more can be taken without allocating. A checked build holds it to that.
 */
void work_reserve(work *W, size_t limbs);
void work_poll(work *W);

/* Registers the one thing that a call may own beside scratch. */
INLINE void work_at_end(work *W, void (*clean_up)(void *), void *argument) {
    REQUIRE(!W->clean_up);
    W->clean_up = clean_up;
    W->to_clean_up = argument;
}

INLINE limb *work_take(work *W, size_t limbs) {
    if ((size_t)(W->top.end - W->top.next) < limbs)
        work_grow(W, limbs);
    limb *taken = W->top.next;
    W->top.next += limbs;
    return taken;
}

INLINE work_mark work_save(const work *W) {
    return W->top;
}

/* Gives back all that was taken since the mark. */
INLINE void work_release(work *W, work_mark mark) {
    W->top = mark;
}

/* Accounts for about `effort` limb products, and polls the caller when enough have gone by. */
INLINE void work_spend(work *W, size_t effort) {
    W->effort_left -= (int64_t)effort;
    if (W->effort_left < 0)
        work_poll(W);
}

#endif
