/* The loops that work through a scalar. Each takes the steps of any kernel: on elements, across the
 * vector lanes, with one element in each lane, or on secrets. They are inlined, so a step costs no
 * call. The only other loops are the lockstep in batch/many.c, and the buckets in batch/sums.c. */
#ifndef HECC_MULTIPLY_LOOPS_H
#define HECC_MULTIPLY_LOOPS_H

#include "base/limb.h"

/* ---- Terms, by Horner's rule ---- */

/* The term 2^position 3^threes times the addend. In a list, neither exponent ever rises. */
typedef struct {
    const limb *addend;
    uint32_t position, threes;
} placed_addend;

typedef struct {
    bool (*start)(void *sum, const limb *addend);
    /* Triples and doubles so many times, and then adds unless the addend is NULL. `before_double`
     * promises that the result is only doubled, or is the last. */
    bool (*advance)(void *sum, size_t triplings, size_t doublings, const limb *addend,
                    bool before_double);
} term_steps;

/* There is at least one term. False as soon as a step returns false. */
INLINE bool loop_over_terms(term_steps steps, void *sum, const placed_addend *terms, size_t count) {
    if (!steps.start(sum, terms->addend))
        return false;
    const placed_addend *const last = terms + count - 1;
    for (const placed_addend *t = terms + 1; t <= last; t++) {
        const bool before_double =
            t == last ? !t->threes : t[1].position != t->position && t[1].threes == t->threes;
        if (!steps.advance(sum, t[-1].threes - t->threes, t[-1].position - t->position, t->addend,
                           before_double))
            return false;
    }
    return steps.advance(sum, last->threes, last->position, NULL, true);
}

/* ---- Fixed windows ----
 *
 * Each row is an odd scalar with one odd digit in each column (Joye and Tunstall 2009). So the
 * steps do not depend on the scalars. Column 0 is the lowest. */

typedef struct {
    void (*start)(void *sum, size_t column); /* with the digit of row 0 */
    void (*twice)(void *sum, bool before_double);
    void (*add)(void *sum, size_t row, size_t column, bool before_double);
    /* Takes off the 1 that made the row's scalar odd, where that was even. */
    void (*correct)(void *sum, size_t row);
    bool (*is_hopeless)(void *sum); /* may be NULL */
} window_steps;

INLINE void loop_over_windows(window_steps steps, void *sum, size_t rows, size_t columns,
                              size_t window) {
    steps.start(sum, columns - 1);
    for (size_t column = columns; column-- > 0 && !(steps.is_hopeless && steps.is_hopeless(sum));) {
        const bool is_first = column + 1 == columns;
        for (size_t i = 1; !is_first && i <= window; i++)
            steps.twice(sum, i < window);
        for (size_t row = is_first; row < rows; row++)
            steps.add(sum, row, column, column > 0 && row + 1 == rows);
    }
    for (size_t row = 0; row < rows; row++)
        steps.correct(sum, row);
}

/* ---- The ladder of Montgomery (1987) ----
 *
 * The state is a pair of points whose difference is the base. Masks have one bit for each ladder.
 */

typedef struct {
    limb (*bits_at)(void *pair, size_t position);
    /* Exchanges the points where the mask says so. It then doubles the first, and adds both. */
    void (*step)(void *pair, limb exchanged);
    void (*exchange)(void *pair, limb exchanged);
} ladder_steps;

INLINE void loop_over_bits(ladder_steps steps, void *pair, size_t bits) {
    limb exchanged = 0;
    for (size_t i = bits; i-- > 0;) {
        const limb ones = steps.bits_at(pair, i);
        steps.step(pair, exchanged ^ ones);
        exchanged = ones;
    }
    steps.exchange(pair, exchanged);
}

#endif
