/* What keys give: a shared secret, and the two integers of a signature. A product of a plain
 * integer and one in the scalars' form is plain. */
#include "multiply/secret/secret.h"

__attribute__((noinline)) static void respond(const hecc_field *L, limb *s, const limb *nonce,
                                              const limb *key, const limb *r, const limb *digest) {
    limb t[HECC_MAX_PRIME_LIMBS], inverse[HECC_MAX_PRIME_LIMBS];
    hecc_field_import(L, t, nonce, 1);
    L->ops.inv_fixed_time(inverse, t, L);
    hecc_field_import(L, t, r, 1);
    L->ops.mul(t, t, key, L);
    L->ops.add(t, t, digest, L);
    L->ops.mul(s, t, inverse, L);
}

void hecc_secret_respond(const hecc_field *L, limb *s, const limb *nonce, const limb *key,
                         const limb *r, const limb *digest) {
    respond(L, s, nonce, key, r, digest);
    secret_wipe_stack(L);
}

/* The product is not wiped: whoever verifies the signature computes it too. */
hecc_status hecc_secret_sign(const hecc_secret_kernel *K, limb *signature, const limb *nonce,
                             const limb *factor, const limb *key, const limb *digest,
                             const limb *q) {
    const hecc_field *L = K->plan.scalars;
    const size_t n = K->group->field->limbs, genus = K->group->genus;
    limb u[genus * n], term[HECC_MAX_PRIME_LIMBS], radix[HECC_MAX_PRIME_LIMBS];
    limb *r = signature, *s = r + L->limbs, *exceptional = s + L->limbs;
    const hecc_status status =
        hecc_secret_mul(K, &(hecc_secret_result){.u = u, .exceptional = exceptional},
                        &(hecc_secret_product){.k = nonce, .factor = factor});
    if (status != HECC_OK)
        return status;
    hecc_field_import(L, radix, q, 1);
    limbs_zero(r, L->limbs);
    for (size_t i = genus; i-- > 0;) {
        scalar_reduce(L, term, u + i * n, n);
        L->ops.mul(r, r, radix, L);
        L->ops.add(r, r, term, L);
    }
    hecc_secret_respond(L, s, nonce, key, r, digest);
    return HECC_OK;
}

hecc_status hecc_secret_exchange(const hecc_secret_kernel *K, limb *shared, size_t width,
                                 const limb *k, const limb *factor, const void *base,
                                 const limb *mask) {
    const size_t n = K->group->field->limbs, genus = K->group->genus;
    limb u[genus * n];
    const hecc_status status = hecc_secret_mul(
        K, &(hecc_secret_result){.u = u, .exceptional = shared},
        &(hecc_secret_product){.k = k, .factor = factor, .base = base, .mask = mask});
    uint8_t *bytes = (uint8_t *)(shared + 1);
    for (size_t i = 0; i < genus && status == HECC_OK; i++)
        for (size_t j = width; j-- > 0;)
            *bytes++ = (uint8_t)(u[i * n + j / sizeof(limb)] >> j % sizeof(limb) * 8);
    hecc_wipe(u, sizeof u);
    return status;
}
