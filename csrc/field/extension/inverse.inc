/* The inversions of Lim and Hwang (2000, section 3.3). Part of the extension/ops.c template. */

/* r = a / denominator, for the first `length` coefficients. */
static void divide_by(limb *r, const limb *a, size_t length, const limb *denominator,
                      field_unary *invert, const hecc_field *K) {
    limb inverse[MAX_WIDTH];
    invert(inverse, denominator, K);
    for (size_t i = 0; i < length; i++)
        co_mul(AT(r, i), AT(a, i), inverse);
}

/* r = a b + c d, or with `minus` a b - c d, in one reduction. */
static void two_products(limb *r, const limb *a, const limb *b, bool minus, const limb *c,
                         const limb *d, const hecc_field *K) {
    limb first[2 * MAX_WIDTH], second[2 * MAX_WIDTH];
    co_wide_mul(first, a, b);
    co_wide_mul(second, c, d);
    if (minus)
        co_wide_sub(first, first, second);
    else
        co_wide_add(first, first, second);
    co_reduce(r, first);
}

/* ---- Euclid's algorithm, with one leading term (IE) or two (IP, IM) cancelled in a step ---- */

typedef struct {
    limb *at; /* zero from `length` up */
    size_t length;
} coefficient_list;

/* The step x = alpha x + (beta t^shift + gamma t^(shift-1)) y. A missing alpha is 1. */
typedef struct {
    limb alpha[MAX_WIDTH], beta[MAX_WIDTH], gamma[MAX_WIDTH];
    bool has_alpha, has_gamma;
    size_t shift;
} euclid_step;

/* `length` is a bound on the result's. */
INLINE void take_step(coefficient_list *x, coefficient_list y, size_t length, const euclid_step *s,
                      const hecc_field *K) {
    for (size_t i = 0; i < length; i++) {
        limb sum[2 * MAX_WIDTH], value[MAX_WIDTH];
        const size_t j = i - s->shift; /* wraps round below the shift */
        const bool by_beta = j < y.length, by_gamma = s->has_gamma && j + 1 < y.length;
        const bool by_alpha = s->has_alpha && i < x->length;
        if (!by_alpha && !by_beta && !by_gamma)
            continue;
        limbs_zero(sum, 2 * WIDTH);
        if (by_beta)
            sum_start(sum, s->beta, AT(y.at, j));
        if (by_gamma)
            sum_add_product(sum, s->gamma, AT(y.at, j + 1), K);
        if (by_alpha)
            sum_add_product(sum, s->alpha, AT(x->at, i), K);
        co_reduce(value, sum);
        if (s->has_alpha)
            co_copy(AT(x->at, i), value, WIDTH);
        else
            co_add(AT(x->at, i), AT(x->at, i), value);
    }
    x->length = length;
}

INLINE void trim(coefficient_list *x, size_t width) {
    while (limbs_are_zero(x->at + (x->length - 1) * width, width))
        x->length--;
}

INLINE void plan_step(euclid_step *s, hecc_inversion method, coefficient_list f, coefficient_list g,
                      const hecc_field *K) {
    const limb *f0 = AT(f.at, f.length - 1), *f1 = f0 - WIDTH;
    const limb *g0 = AT(g.at, g.length - 1), *g1 = g0 - WIDTH;
    s->shift = f.length - g.length;
    s->has_alpha = method == HECC_IM;
    s->has_gamma = method != HECC_IE && s->shift;
    co_neg(s->beta, f0);
    if (method != HECC_IM) {
        limb inverse[MAX_WIDTH];
        K->ops.inv(inverse, g0, K);
        co_mul(s->beta, s->beta, inverse);
        if (s->has_gamma) {
            co_mul(s->gamma, s->beta, g1);
            co_add(s->gamma, s->gamma, f1);
            co_mul(s->gamma, s->gamma, inverse);
            co_neg(s->gamma, s->gamma);
        }
    } else if (s->has_gamma) {
        co_mul(s->alpha, g0, g0);
        co_mul(s->beta, s->beta, g0);
        two_products(s->gamma, f0, g1, true, g0, f1, K);
    } else {
        co_copy(s->alpha, g0, WIDTH);
    }
}

/* Keeps a b = f and a c = g. The modulus is irreducible, so f and g never become zero. */
INLINE void invert_by_euclid(limb *r, const limb *a, hecc_inversion method, const hecc_field *F) {
    const hecc_field *K = F->extension.base;
    const size_t n = F->extension.degree, size = F->limbs + WIDTH;
    limb storage[4 * size];
    limbs_zero(storage, 4 * size);
    coefficient_list f = {storage, n + 1}, g = {storage + size, n};
    coefficient_list b = {storage + 2 * size, 0}, c = {storage + 3 * size, 1};
    for (size_t i = 0; i < F->extension.tail_length; i++)
        co_neg(AT(f.at, i), AT(F->extension.tail, i));
    co_copy(AT(f.at, n), K->one, WIDTH);
    limbs_copy(g.at, a, F->limbs);
    co_copy(c.at, K->one, WIDTH);

    for (trim(&g, WIDTH); g.length > 1;) {
        euclid_step s = {0};
        plan_step(&s, method, f, g, K);
        take_step(&f, g, f.length - 1 - s.has_gamma, &s, K);
        take_step(&b, c, larger(b.length, c.length + s.shift), &s, K);
        trim(&f, WIDTH);
        if (f.length < g.length) {
            const coefficient_list old_f = f, old_b = b;
            f = g, b = c;
            g = old_f, c = old_b;
        }
    }
    limbs_zero(r, F->limbs);
    divide_by(r, c.at, c.length, g.at, K->ops.inv, K);
}

static void invert_ie(limb *r, const limb *a, const hecc_field *F) {
    invert_by_euclid(r, a, HECC_IE, F);
}

static void invert_ip(limb *r, const limb *a, const hecc_field *F) {
    invert_by_euclid(r, a, HECC_IP, F);
}

static void invert_im(limb *r, const limb *a, const hecc_field *F) {
    invert_by_euclid(r, a, HECC_IM, F);
}

/* ---- Through the norm ---- */

/* r = conjugates / (a conjugates), where that product lies in the base field. */
static void divide_by_norm(limb *r, const limb *a, const limb *conjugates, field_unary *invert,
                           const hecc_field *F) {
    const hecc_field *K = F->extension.base;
    const size_t n = F->extension.degree;
    limb norm[F->limbs], sum[2 * MAX_WIDTH], term[2 * MAX_WIDTH];
    if (modulus_is_binomial(F)) {
        co_wide_mul(sum, AT(a, 1), AT(conjugates, n - 1));
        for (size_t i = 2; i < n; i++) {
            co_wide_mul(term, AT(a, i), AT(conjugates, n - i));
            co_wide_add(sum, sum, term);
        }
        co_reduce(norm, sum);
        two_products(norm, a, conjugates, false, norm, F->extension.tail, K);
    } else {
        F->ops.mul(norm, a, conjugates, F);
    }
    divide_by(r, conjugates, n, norm, invert, K);
}

/* The product of the n - 1 other conjugates, by Itoh and Tsujii's chain on the bits of n - 1. */
static void invert_by_chain(limb *r, const limb *a, field_unary *invert, const hecc_field *F) {
    const limb wanted = F->extension.degree - 1;
    limb first[F->limbs], product[F->limbs], image[F->limbs];
    extension_frobenius(first, a, 1, F);
    limbs_copy(product, first, F->limbs);
    for (size_t bit = limbs_bit_length(&wanted, 1) - 1; bit-- > 0;) {
        extension_frobenius(image, product, wanted >> bit >> 1, F);
        F->ops.mul(product, product, image, F);
        if (wanted >> bit & 1) {
            extension_frobenius(image, product, 1, F);
            F->ops.mul(product, first, image, F);
        }
    }
    divide_by_norm(r, a, product, invert, F);
}

static void invert_bailey_paar(limb *r, const limb *a, const hecc_field *F) {
    invert_by_chain(r, a, F->extension.base->ops.inv, F);
}

static void invert_in_fixed_time(limb *r, const limb *a, const hecc_field *F) {
    invert_by_chain(r, a, F->extension.base->ops.inv_fixed_time, F);
}

/* For t^2 = w and t^3 = w. The paper's cubic form divides by a2; this one does not. */
static void invert_in_closed_form(limb *r, const limb *a, const hecc_field *F) {
    const hecc_field *K = F->extension.base;
    const limb *a0 = a, *a1 = AT(a, 1), *a2 = AT(a, 2);
    limb conjugates[3 * MAX_WIDTH], wa2[MAX_WIDTH];
    if (F->extension.degree == 2) {
        co_copy(conjugates, a0, WIDTH);
        co_neg(AT(conjugates, 1), a1);
    } else {
        co_mul(wa2, F->extension.tail, a2);
        two_products(conjugates, a0, a0, true, a1, wa2, K);
        two_products(AT(conjugates, 1), a2, wa2, true, a0, a1, K);
        two_products(AT(conjugates, 2), a1, a1, true, a0, a2, K);
    }
    divide_by_norm(r, a, conjugates, K->ops.inv, F);
}
