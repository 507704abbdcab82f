/* Secret integers modulo the order. */
#include "multiply/public/split.h"
#include "multiply/secret/secret.h"

bool hecc_secret_import(const hecc_field *L, limb *r, const void *data, size_t shift) {
    const size_t n = L->limbs, length = (limbs_bit_length(L->p, n) + 7) / 8;
    const uint8_t *bytes = data;
    limbs_zero(r, n);
    for (size_t i = 0; i < length; i++)
        r[i / 8] |= (limb)bytes[length - 1 - i] << i % 8 * 8;
    limb any = 0, borrow = 0;
    for (size_t i = 0; i < n; i++) {
        r[i] = r[i] >> shift | (i + 1 < n ? r[i + 1] << 1 << (LIMB_BITS - 1 - shift) : 0);
        any |= r[i];
        borrow = (limb)(((double_limb)r[i] - L->p[i] - borrow) >> LIMB_BITS) & 1;
    }
    return borrow & (any | -any) >> (LIMB_BITS - 1);
}

/* Limb j of the digit that has `width` bits of a, from bit `start` on. */
static limb digit_limb(const limb *a, size_t n, size_t start, size_t width, size_t j) {
    const size_t i = start / LIMB_BITS + j, skipped = j * LIMB_BITS;
    if (i >= n || skipped >= width)
        return 0;
    const double_limb pair = (double_limb)(i + 1 < n ? a[i + 1] : 0) << LIMB_BITS | a[i];
    const size_t excess = LIMB_BITS - smaller(width - skipped, LIMB_BITS);
    return (limb)(pair >> start % LIMB_BITS) << excess >> excess;
}

/* By Horner's rule, on digits one bit shorter than the order and so below it. */
void scalar_reduce(const hecc_field *L, limb *r, const limb *a, size_t n) {
    const size_t width = limbs_bit_length(L->p, L->limbs) - 1;
    limb digit[HECC_MAX_PRIME_LIMBS], radix[HECC_MAX_PRIME_LIMBS];
    limbs_zero(digit, L->limbs);
    digit[width / LIMB_BITS] = (limb)1 << width % LIMB_BITS;
    hecc_field_import(L, radix, digit, 1);
    limbs_zero(r, L->limbs);
    for (size_t i = (n * LIMB_BITS + width - 1) / width; i-- > 0;) {
        for (size_t j = 0; j < L->limbs; j++)
            digit[j] = digit_limb(a, n, i * width, width, j);
        L->ops.mul(r, r, radix, L);
        L->ops.add(r, r, digit, L);
    }
}

__attribute__((noinline)) static void reduce(work *W, limb *r, const limb *k, size_t n) {
    const hecc_field *L = W->field;
    limb *size = work_take(W, n), opposite[HECC_MAX_PRIME_LIMBS];
    const limb negative = take_magnitude(size, k, n);
    scalar_reduce(L, r, size, n);
    L->ops.neg(opposite, r, L);
    limbs_select(r, negative, opposite, r, L->limbs);
    hecc_wipe(size, n * sizeof(limb));
}

hecc_status hecc_secret_reduce(const hecc_field *L, limb *r, const limb *k, size_t k_limbs) {
    WORK_RUN(L, NULL, (reduce(W, r, k, k_limbs), secret_wipe_stack(L)));
}
