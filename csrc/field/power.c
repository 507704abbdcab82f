/* Powers and square roots. */
#include "field/extension/extension.h"

/* A long exponent takes sliding windows of so many bits. */
#define WINDOW 4
#define FEWEST_BITS_FOR_WINDOWS 64

void field_power(work *W, limb *r, const limb *a, const limb *exponent, size_t exponent_limbs,
                 size_t shift) {
    const hecc_field *F = W->field;
    const size_t n = F->limbs, bits = limbs_bit_length(exponent, exponent_limbs);
    const size_t window = bits < FEWEST_BITS_FOR_WINDOWS ? 1 : WINDOW, count = 1 << (window - 1);
    const work_mark mark = work_save(W);
    limb *odd_powers = field_take(W, count);
    limbs_copy(odd_powers, a, n);
    if (count > 1)
        F->ops.sqr(r, a, F);
    for (size_t i = 1; i < count; i++)
        F->ops.mul(odd_powers + i * n, odd_powers + (i - 1) * n, r, F);
    limbs_copy(r, F->one, n);
    for (size_t top = bits; top > shift;) {
        size_t length = limbs_bit(exponent, top - 1) ? smaller(window, top - shift) : 1, digit = 0;
        while (length > 1 && !limbs_bit(exponent, top - length))
            length--;
        for (; length > 0; length--) {
            F->ops.sqr(r, r, F);
            digit = 2 * digit + limbs_bit(exponent, --top);
        }
        if (digit)
            F->ops.mul(r, r, odd_powers + digit / 2 * n, F);
        work_spend(W, 2 * field_effort(F));
    }
    work_release(W, mark);
}

/* Euler's criterion, with zero counted as a square. */
static bool is_square(work *W, const limb *a, limb *scratch) {
    const hecc_field *F = W->field;
    field_power(W, scratch, a, F->order, F->order_limbs, 1);
    return field_is_zero(F, a) || field_is_one(F, scratch);
}

/* Elements with no pattern, from Knuth's congruential generator: a subfield would not do. */
static void next_element(const hecc_field *F, limb *a, limb *state) {
    const hecc_field *K = F->extension.base ? F->extension.base : F;
    for (size_t i = 0; i < F->limbs; i++) {
        *state = *state * 6364136223846793005 + 1442695040888963407;
        const bool top = (i + 1) % K->limbs == 0;
        a[i] = top ? (limb)((double_limb)*state * K->p[K->limbs - 1] >> LIMB_BITS) : *state;
    }
}

/* Cipolla's method, whose cost does not grow with the power of 2 in q - 1. For t with
 * d = t^2 - a no square, (t + sqrt d)^((q+1)/2) is a root of the non-zero square a. */
static void cipolla(work *W, limb *x, const limb *a) {
    const hecc_field *F = W->field;
    const field_ops *op = &F->ops;
    const size_t n = F->limbs;
    limb *t = field_take(W, 1), *d = field_take(W, 1), *y = field_take(W, 1);
    limb *first = field_take(W, 1), *second = field_take(W, 1);

    limb state = 0;
    do {
        next_element(F, t, &state);
        op->sqr(d, t, F);
        op->sub(d, d, a, F);
    } while (is_square(W, d, first));

    /* x + y sqrt d. Here q = 1 mod 4, so (q+1)/2 has the bits of q >> 1 with the last one set. */
    limbs_copy(x, F->one, n);
    limbs_zero(y, n);
    for (size_t bit = limbs_bit_length(F->order, F->order_limbs); bit-- > 1;) {
        op->sqr(first, y, F);
        op->mul(first, first, d, F);
        op->mul(y, x, y, F);
        op->add(y, y, y, F);
        op->sqr(x, x, F);
        op->add(x, x, first, F);
        if (bit == 1 || limbs_bit(F->order, bit)) {
            op->mul(first, y, d, F);
            op->mul(second, y, t, F);
            op->add(y, second, x, F);
            op->mul(x, x, t, F);
            op->add(x, x, first, F);
        }
        work_spend(W, 6 * field_effort(F));
    }
}

static bool square_root(work *W, limb *r, const limb *a);

static bool root_in_base(work *W, limb *r, const limb *a) {
    const hecc_field *F = W->field;
    W->field = F->extension.base;
    const bool found = square_root(W, r, a);
    W->field = F;
    return found;
}

/* Where t^2 = w. If (u + v t)^2 = x + y t, then u^2 - w v^2 is a root s of the norm, and
 * u^2 = (x + s)/2. So it takes up to three roots in GF(p), which are far quicker. */
static bool root_by_norm(work *W, limb *r, const limb *a) {
    const hecc_field *K = W->field->extension.base;
    const field_ops *op = &K->ops;
    const limb *x = a, *y = a + K->limbs, *w = W->field->extension.tail;
    limb *u = r, *v = r + K->limbs, *s = work_take(W, K->limbs), *t = work_take(W, K->limbs);
    if (field_is_zero(K, y)) {
        limbs_zero(v, K->limbs);
        if (root_in_base(W, u, x))
            return true;
        limbs_zero(u, K->limbs);
        op->inv(t, w, K);
        op->mul(t, t, x, K);
        return root_in_base(W, v, t);
    }
    op->sqr(s, y, K);
    op->mul(s, s, w, K);
    op->sqr(t, x, K);
    op->sub(t, t, s, K);
    if (!root_in_base(W, s, t))
        return false;
    op->add(t, x, s, K);
    op->half(t, t, K);
    if (!root_in_base(W, u, t)) { /* the two values of t multiply to w y^2/4, which is no square */
        op->sub(t, t, s, K);
        root_in_base(W, u, t);
    }
    op->add(t, u, u, K);
    op->inv(v, t, K);
    op->mul(v, v, y, K);
    return true;
}

/* False if there is none. r is not a. */
static bool square_root(work *W, limb *r, const limb *a) {
    const hecc_field *F = W->field;
    limb *scratch = field_take(W, 1);
    if (field_is_binary(F)) { /* squaring m times changes nothing */
        limbs_copy(r, a, F->limbs);
        for (unsigned i = 1; i < F->binary.degree; i++) {
            F->ops.sqr(r, r, F);
            work_spend(W, field_effort(F));
        }
    } else if (field_is_zero(F, a)) {
        limbs_zero(r, F->limbs);
    } else if (F->extension.degree == 2 && modulus_is_binomial(F)) {
        return root_by_norm(W, r, a);
    } else if (F->order[0] % 4 == 3) {
        field_power(W, r, a, F->order, F->order_limbs, 2);
        F->ops.mul(r, r, a, F); /* a^((q+1)/4) */
        F->ops.sqr(scratch, r, F);
        return limbs_equal(scratch, a, F->limbs);
    } else if (is_square(W, a, scratch)) {
        cipolla(W, r, a);
    } else {
        return false;
    }
    return true;
}

hecc_status hecc_field_pow(const hecc_field *F, limb *r, const limb *a, const limb *exponent,
                           size_t exponent_limbs, const hecc_stop *stop) {
    WORK_RUN(F, stop, field_power(W, r, a, exponent, exponent_limbs, 0));
}

hecc_status hecc_field_sqrt(const hecc_field *F, limb *r, const limb *a, const hecc_stop *stop) {
    WORK_RUN(F, stop, W->status = square_root(W, r, a) ? HECC_OK : HECC_NO_SOLUTION);
}
