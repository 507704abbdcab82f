/* A scalar in the bases 2 and 3: take the twos and threes out of k, then add or subtract 1 to reach
 * a multiple of 6. */
#include "multiply/public/digits.h"
#include "multiply/public/terms.h"

typedef struct {
    limb *limbs;
    size_t length; /* with no zero limb at the top */
} natural;

static void trim(natural *k) {
    while (k->length && !k->limbs[k->length - 1])
        k->length--;
}

/* Divides out up to 63 twos, and says how many. */
static unsigned remove_twos(natural *k) {
    const unsigned twos = (unsigned)__builtin_ctzll(k->limbs[0] | (limb)1 << (LIMB_BITS - 1));
    for (size_t i = 0; i < k->length; i++) {
        const limb above = i + 1 < k->length ? k->limbs[i + 1] : 0;
        k->limbs[i] = k->limbs[i] >> twos | above << (LIMB_BITS - twos);
    }
    trim(k);
    return twos;
}

static unsigned mod_3(const natural *k) {
    double_limb sum = 0; /* B = 1 mod 3 */
    for (size_t i = 0; i < k->length; i++)
        sum += k->limbs[i];
    return (unsigned)(((limb)sum % 3 + (limb)(sum >> LIMB_BITS) % 3) % 3);
}

/* Exact division from the bottom up, by the inverse of 3 modulo B. */
static void remove_three(natural *k) {
    limb borrow = 0;
    for (size_t i = 0; i < k->length; i++) {
        const limb underflow = k->limbs[i] < borrow;
        k->limbs[i] = (k->limbs[i] - borrow) * 0xaaaaaaaaaaaaaaab;
        borrow = (limb)((double_limb)k->limbs[i] * 3 >> LIMB_BITS) + underflow;
    }
    trim(k);
}

/* k is odd. Adding 1 cannot overflow, since B^n - 1 is a multiple of 3. */
static void step_to_multiple_of_6(natural *k, bool up) {
    if (up) {
        for (limb *place = k->limbs; !++*place;)
            place++;
    } else {
        k->limbs[0]--;
        trim(k);
    }
}

void multiply_by_double_base(const group_work *J, limb *r, const limb *a, const limb *scalar,
                             size_t limbs) {
    natural k = {work_take(J->W, limbs), limbs};
    limbs_copy(k.limbs, scalar, limbs);
    trim(&k);
    const limb *table = odd_multiples(J, a, 1);
    const size_t most = limbs * LIMB_BITS / 2 + 1; /* each term but the last divides k by 6 */
    placed_addend *const end = terms_take(J, most) + most, *first = end;
    uint32_t twos = 0, threes = 0;
    while (k.length) { /* the product is the terms, plus k 2^twos 3^threes a */
        work_spend(J->W, 4 * k.length);
        if (k.limbs[0] % 2 == 0) {
            twos += remove_twos(&k);
            continue;
        }
        const unsigned residue = mod_3(&k);
        if (residue == 0) {
            remove_three(&k);
            threes++;
        } else {
            step_to_multiple_of_6(&k, residue == 2);
            *--first = (placed_addend){table + (residue == 2) * J->G->element_limbs, twos, threes};
        }
    }
    terms_sum(J, r, first, (size_t)(end - first));
}
