/* Making GF(p^n): its base field, its modulus, and the routines for both. */
#include "field/extension/extension.h"

#include <stdlib.h>

/* Up to here a table of n^2 coefficients makes the Frobenius map cheap. Above, it is a power. */
#define LARGEST_TABULATED_DEGREE 128
/* Up to here w times a sum is a few additions. */
#define LARGEST_SMALL_W 64

/* extensions.inc comes from CMakeLists.txt. */
#define EXTENSION(name, backend, limbs, roomy, degree) extern const extension_routines name;
#include "extensions.inc"
#undef EXTENSION
extern const extension_routines extension_ops_table;

/* Whether a coefficient of a product, as a sum of so many products, stays below p B. */
static bool is_roomy(const hecc_field *F) {
    const extension_constants *E = &F->extension;
    const size_t terms = (size_t)(E->w > 2 ? E->w : 2) * E->degree;
    return E->base->limbs == 1 && E->w >= 0 && E->base->p[0] <= ~(limb)0 / terms;
}

/* NULL if there are none for that degree. Degree 0 is any. */
static const extension_routines *routines_for(const hecc_field *F, size_t degree) {
    const hecc_field *K = F->extension.base;
#define EXTENSION(name, its_backend, its_limbs, roomy, its_degree)                            \
    if (K->options.backend == its_backend && K->limbs == its_limbs && is_roomy(F) == roomy && \
        degree == its_degree)                                                                 \
        return &name;
    if (K->inlinable) {
#include "extensions.inc"
    }
    return degree ? NULL : &extension_ops_table;
}

static bool has_closed_form(const hecc_field *F) {
    return modulus_is_binomial(F) && F->extension.degree <= 3;
}

/* Both choices follow the tables that `hecc reproduce lim-hwang` measures (AMD Zen 4, gcc 12). */
static hecc_inversion fastest_inversion(const hecc_field *F) {
    if (has_closed_form(F))
        return HECC_CLOSED_FORM;
    if (F->extension.base->inverses)
        return HECC_IP;
    return F->extension.w && F->extension.degree > 4 ? HECC_BAILEY_PAAR : HECC_IM;
}

/* Timed in turn on an AMD Zen 4, for n from 2 to 6: it loses by 2 to 30% up to 12 limbs, is level
 * at 16, and gains 4 to 8% at 32. */
static bool karatsuba_pays(const hecc_field *F) {
    return F->extension.base->limbs > 16;
}

/* Whether it is the field of values/quadratic.h. */
static bool is_inlinable(const hecc_field *F) {
    const hecc_field *K = F->extension.base;
    return K->inlinable && K->limbs == 2 && K->fold.c && F->extension.degree == 2 &&
           F->extension.w == -1 && F->options.extension_product == HECC_EXTENSION_FASTEST;
}

void extension_choose_routines(hecc_field *F) {
    const extension_routines *general = routines_for(F, 0);
    const extension_routines *unrolled =
        F->extension.w ? routines_for(F, F->extension.degree) : NULL;
    const extension_routines *routines = unrolled ? unrolled : general;
    const hecc_field_options *options = &F->options;
    F->ops = routines->ops;
    F->inlinable = is_inlinable(F);
    F->ops.inv_fixed_time = general->inv_fixed_time;
    F->ops.inv =
        general
            ->inversions[options->inversion >= HECC_IE ? options->inversion : fastest_inversion(F)];
    if (options->extension_product == HECC_EXTENSION_KARATSUBA ||
        (options->extension_product == HECC_EXTENSION_FASTEST && karatsuba_pays(F))) {
        F->ops.mul = routines->karatsuba.mul;
        F->ops.wide_mul = routines->karatsuba.wide_mul;
    }
}

/* w if the plain coefficient -w is small either way, else 0. */
static int64_t small_w(const limb *minus_w, const hecc_field *K) {
    limb w[HECC_MAX_PRIME_LIMBS];
    K->ops.neg(w, minus_w, K);
    if (w[0] <= LARGEST_SMALL_W && limbs_are_zero(w + 1, K->limbs - 1))
        return (int64_t)w[0];
    if (minus_w[0] <= LARGEST_SMALL_W && limbs_are_zero(minus_w + 1, K->limbs - 1))
        return -(int64_t)minus_w[0];
    return 0;
}

static void set_modulus(hecc_field *F, limb *tail, const limb *modulus) {
    extension_constants *E = &F->extension;
    const hecc_field *K = E->base;
    hecc_field_import(K, tail, modulus, E->degree);
    for (size_t i = 0; i < E->degree; i++) {
        K->ops.neg(tail + i * K->limbs, tail + i * K->limbs, K);
        if (!field_is_zero(K, tail + i * K->limbs))
            E->tail_length = i + 1;
    }
    E->tail = tail;
    E->w = modulus_is_binomial(F) ? small_w(modulus, K) : 0;
}

/* p^n has no more limbs than an element. */
static void set_order(hecc_field *F, limb *order) {
    const hecc_field *K = F->extension.base;
    limb before[F->limbs];
    order[0] = F->order_limbs = 1;
    for (size_t i = 0; i < F->extension.degree; i++) {
        const size_t length = F->order_limbs, room = smaller(length + K->limbs, F->limbs);
        limbs_copy(before, order, length);
        limbs_zero(order, room);
        limbs_add_product(order, room, K->p, K->limbs, before, length);
        F->order_limbs = (limbs_bit_length(order, room) + LIMB_BITS - 1) / LIMB_BITS;
    }
    F->order = order;
}

hecc_status hecc_extension_field_new(hecc_field **field, const limb *p, size_t limbs,
                                     const limb *modulus, size_t degree,
                                     const hecc_field_options *options) {
    if (degree < 2 || options->backend == HECC_GMP)
        return HECC_UNSUPPORTED;
    hecc_field_options base_options = *options;
    if (options->inversion >= HECC_IE)
        base_options.inversion = HECC_FASTEST_INVERSION;
    hecc_field *K;
    const hecc_status status = hecc_prime_field_new(&K, p, limbs, &base_options);
    if (status != HECC_OK)
        return status;

    const size_t size = degree * limbs, rows = degree <= LARGEST_TABULATED_DEGREE ? degree : 0;
    hecc_field *F = field_allocate(size, options);
    limb *storage = F ? calloc((2 + rows) * size, sizeof(limb)) : NULL;
    if (!storage) {
        hecc_field_free(F);
        hecc_field_free(K);
        return HECC_NO_MEMORY;
    }
    F->owned = storage;
    F->extension = (extension_constants){.base = K, .degree = degree};
    limbs_copy(F->one, K->one, limbs);
    set_modulus(F, storage, modulus);
    set_order(F, storage + size);
    if (options->inversion == HECC_CLOSED_FORM && !has_closed_form(F)) {
        hecc_field_free(F);
        return HECC_UNSUPPORTED;
    }
    extension_choose_routines(F);
    if (rows)
        extension_tabulate_frobenius(F, storage + 2 * size);
    *field = F;
    return HECC_OK;
}
