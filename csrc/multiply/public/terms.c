#include "multiply/public/terms.h"
#include "group/batch.h"
#include "lanes/additions.h"
#include "lanes/pack.h"

#define DOUBLINGS_BETWEEN_POLLS 4096

/* Adds up neighbours at one position, all with one inversion, if there are enough of them.
 * The addends are divisors. Returns how many terms are left. */
static size_t pair_up(const group_work *J, placed_addend *terms, size_t count) {
    const size_t size = J->G->divisor_limbs;
    size_t pairs = 0, kept = 0;
    for (size_t i = 0; i + 1 < count; i++)
        if (terms[i].position == terms[i + 1].position) {
            pairs++;
            i++;
        }
    if (pairs < J->G->law.fewest_pairs)
        return count;
    limb *sums = work_take(J->W, pairs * size);
    const limb **others = (const limb **)work_take(J->W, pairs);
    for (size_t i = 0, pair = 0; i < count; i++, kept++) {
        terms[kept] = terms[i];
        if (i + 1 < count && terms[i].position == terms[i + 1].position) {
            limbs_copy(sums + pair * size, terms[i].addend, size);
            others[pair] = terms[++i].addend;
            terms[kept].addend = sums + pair++ * size;
        }
    }
    if (J->G->affine.lanes && pairs >= FEWEST_ADDITIONS_IN_LANES)
        divisors_add_in_lanes(J, sums, others, pairs);
    else
        divisors_add(J, sums, sums, others, pairs);
    return kept;
}

size_t terms_combine(const group_work *J, placed_addend *terms, size_t count) {
    if (!J->G->law.fewest_pairs || !addends_are_divisors(J->G))
        return count;
    size_t before;
    do {
        before = count;
        count = pair_up(J, terms, count);
    } while (count < before);
    return count;
}

/* ---- The running sum across the vector lanes. It gives up at an exceptional operand. ---- */

typedef struct {
    const group_work *J;
    pack total;
} packed_sum;

static bool import_addend(const hecc_group *G, pack *r, const limb *addend) {
    if (is_entered(G, addend))
        pack_import(G->own.packed, G->field, r, addend + 1, NULL, G->own.suite->variables);
    return is_entered(G, addend);
}

static bool start_packed(void *state, const limb *addend) {
    packed_sum *S = state;
    return import_addend(S->J->G, &S->total, addend);
}

static bool advance_packed(void *state, size_t triplings, size_t doublings, const limb *addend,
                           UNUSED bool before_double) {
    packed_sum *S = state;
    const hecc_group *G = S->J->G;
    pack second; /* it is written limb by limb, and read only after the doublings */
    if (triplings || (addend && !import_addend(G, &second, addend)))
        return false;
    for (size_t now; (now = smaller(doublings, DOUBLINGS_BETWEEN_POLLS)); doublings -= now) {
        if (!pack_run(G->own.packed, HECC_PACKED_DOUBLE, &S->total, NULL, NULL, now))
            return false;
        work_spend(S->J->W, now * doubling_effort(G));
    }
    work_spend(S->J->W, doubling_effort(G));
    return !addend || pack_run(G->own.packed, HECC_PACKED_ADD, &S->total, &second, NULL, 1);
}

static void export_sum(const hecc_group *G, limb *r, pack sum) {
    r[0] = G->entered;
    pack_export(G->own.packed, G->field, r + 1, NULL, &sum, G->own.suite->variables);
}

bool progression_across_lanes(const hecc_group *G, limb *elements, size_t count, size_t stride,
                              const limb *difference) {
    pack sum, step;
    if (!G->own.packed || !G->own.packed->makes_tables || !import_addend(G, &sum, elements) ||
        !import_addend(G, &step, difference))
        return false;
    for (size_t i = 1; i < count; i++) {
        if (!pack_run(G->own.packed, HECC_PACKED_ADD, &sum, &step, NULL, 1))
            return false;
        export_sum(G, elements + i * stride, sum);
    }
    return true;
}

static bool sum_packed(const group_work *J, limb *sum, const placed_addend *terms, size_t count) {
    packed_sum S;
    S.J = J;
    if (!loop_over_terms((term_steps){start_packed, advance_packed}, &S, terms, count))
        return false;
    export_sum(J->G, sum, S.total);
    return true;
}

/* ---- The running sum as an element. It takes any operands. ---- */

typedef struct {
    const group_work *J;
    limb *sum, *next, *spare;
    size_t effort;
} element_sum;

INLINE bool start(void *state, const limb *addend) {
    element_sum *S = state;
    element_from_addend(S->J, S->sum, addend);
    scalar_loop_begin(S->J);
    return true;
}

INLINE bool advance(void *state, size_t triplings, size_t doublings, const limb *addend,
                    bool before_double) {
    element_sum *S = state;
    const group_work *J = S->J;
    for (; triplings > 0; triplings--) {
        element_triple(J, S->next, S->sum, S->spare);
        swap_elements(&S->sum, &S->next);
        work_spend(J->W, 2 * S->effort);
    }
    double_before_doubling(J, &S->sum, &S->next, addend && doublings ? doublings - 1 : doublings);
    if (addend && doublings) {
        element_double_and_add(J, S->sum, S->next, addend, before_double);
    } else if (addend) {
        element_add_addend(J, S->next, S->sum, addend, before_double);
        swap_elements(&S->sum, &S->next);
    }
    work_spend(J->W, 2 * S->effort);
    return true;
}

void terms_sum(const group_work *J, limb *r, const placed_addend *terms, size_t count) {
    element_sum S = {J, elements_take(J, 1), elements_take(J, 1), elements_take(J, 1),
                     doubling_effort(J->G)};
    if (!count)
        limbs_zero(S.sum, J->G->divisor_limbs);
    else if (!J->G->own.packed || !sum_packed(J, S.sum, terms, count))
        loop_over_terms((term_steps){start, advance}, &S, terms, count);
    scalar_loop_end(J, r, S.sum);
}
