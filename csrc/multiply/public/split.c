#include "multiply/public/split.h"

/* All of this is exact modulo a power of B, and the parts are known to be small, so no sign is ever
 * looked at. */
void split_scalar(limb *parts, limb *quotient, const hecc_splitting *S, const limb *k,
                  size_t k_limbs) {
    const size_t width = S->part_limbs, length = S->fraction_limbs + width;
    limbs_zero(parts, S->parts * width);
    limbs_copy(parts, k, smaller(k_limbs, width));
    for (size_t j = 0; j < S->parts; j++) {
        limbs_zero(quotient, length);
        quotient[S->fraction_limbs - 1] = (limb)1 << (LIMB_BITS - 1);
        limbs_add_product(quotient, length, k, k_limbs, S->fractions + j * length, length);
        for (size_t i = 0; i < S->parts; i++)
            limbs_add_product(parts + i * width, width, quotient + S->fraction_limbs, width,
                              S->relations + (j * S->parts + i) * width, width);
    }
}

static limb *parts_of(work *W, const hecc_splitting *S, const limb *k, size_t k_limbs) {
    limb *parts = work_take(W, S->parts * S->part_limbs);
    split_scalar(parts, work_take(W, S->fraction_limbs + S->part_limbs), S, k, k_limbs);
    return parts;
}

hecc_status hecc_split_scalar(limb *parts, const hecc_splitting *S, const limb *k, size_t k_limbs) {
    WORK_RUN(NULL, NULL, limbs_copy(parts, parts_of(W, S, k, k_limbs), S->parts * S->part_limbs));
}

limb take_magnitude(limb *r, const limb *a, size_t n) {
    const limb negative = opaque(-(a[n - 1] >> (LIMB_BITS - 1)));
    double_limb carry = negative & 1;
    for (size_t j = 0; j < n; j++, carry >>= LIMB_BITS)
        r[j] = (limb)(carry += a[j] ^ negative);
    return negative;
}

static void image_of_divisor(const hecc_group *G, limb *r, const limb *a) {
    const hecc_splitting *S = G->splitting;
    const hecc_field *F = G->field;
    const size_t n = F->limbs, length = G->divisor_limbs - 1, weight = (uint32_t)a[0];
    r[0] = a[0];
    const limb *source = a + 1;
    if (!S->factors || S->conjugates) {
        hecc_field_frobenius(F, r + 1, source, length / n);
        source = r + 1;
    } else if (!weight) {
        limbs_copy(r + 1, source, length);
    }
    for (size_t i = 0; S->factors && weight && i < length; i += n) {
        const limb *factor = S->factors + (weight - 1) * length + i;
        if (field_is_one(F, factor))
            limbs_copy(r + 1 + i, source + i, n);
        else
            F->ops.mul(r + 1 + i, source + i, factor, F);
    }
}

multiples split_terms(const group_work *J, multiples m, size_t length) {
    const hecc_splitting *S = J->G->splitting;
    const size_t size = J->G->divisor_limbs, width = S->part_limbs;
    const size_t padded = (m.count + length - 1) / length * length, count = padded * S->parts;
    limb *divisors = work_take(J->W, count * size), *scalars = work_take(J->W, count * width);
    limb *image = work_take(J->W, size), *next = work_take(J->W, size);
    for (size_t i = 0; i < padded; i++) {
        const work_mark mark = work_save(J->W);
        const multiples own = multiples_from(J->G, m, smaller(i, m.count - 1), 1);
        limb *parts = parts_of(J->W, S, own.scalars, i < m.count ? m.k_limbs : 0);
        limbs_copy(image, own.divisors, size);
        for (size_t j = 0; j < S->parts; j++) {
            const size_t place = (i / length * S->parts + j) * length + i % length;
            if (take_magnitude(parts + j * width, parts + j * width, width))
                divisor_neg(J, divisors + place * size, image);
            else
                limbs_copy(divisors + place * size, image, size);
            limbs_copy(scalars + place * width, parts + j * width, width);
            image_of_divisor(J->G, next, image);
            swap_elements(&image, &next);
        }
        work_release(J->W, mark);
    }
    return (multiples){divisors, scalars, width, count};
}

/* The entries are divisors, or the map is the Frobenius map and commutes with the coordinates. */
static const limb *image_of_table(const group_work *J, const limb *table, size_t entries) {
    const hecc_group *G = J->G;
    const size_t size = G->element_limbs;
    limb *image = elements_take(J, entries);
    for (size_t i = 0; i < entries * size; i += size)
        if (!addends_are_divisors(G) && is_entered(G, table + i)) {
            image[i] = table[i];
            hecc_field_frobenius(G->field, image + i + 1, table + i + 1, G->own.suite->variables);
        } else if (addends_are_divisors(G) && i / size % 2 && !G->h.length) {
            divisor_neg(J, image + i, image + i - size);
        } else {
            image_of_divisor(G, image + i, table + i);
        }
    work_spend(J->W, entries * doubling_effort(G));
    return image;
}

/* The maps take the conjugate of an element. They fail only on points of small order. Zero may
 * stand for such an image, since its part of the scalar is a multiple of all small orders. */
static const limb *mapped(const group_work *J, operation map, const limb *a) {
    const hecc_group *G = J->G;
    limb *conjugate = elements_take(J, 2), *image = conjugate + G->element_limbs;
    if (!is_entered(G, a))
        return a;
    const formula_env env = env_for(&G->maps, J->own);
    hecc_field_frobenius(G->field, conjugate, a + 1, G->own.suite->variables);
    image[0] = G->entered;
    if (!G->maps.formulas[map](image + 1, conjugate, NULL, &env))
        limbs_zero(image, G->element_limbs);
    return image;
}

static void tables_by_maps(const group_work *J, const limb **tables, const limb *a, int largest) {
    limb *base = elements_take(J, 1);
    element_from_divisor(J, base, a);
    const limb *phi = mapped(J, OP_PHI, base);
    const limb *images[] = {base, phi, mapped(J, OP_PSI, base), mapped(J, OP_PSI, phi)};
    for (size_t i = 0; i < J->G->splitting->parts; i++)
        tables[i] = odd_multiples_of_element(J, images[i], largest);
}

void split_tables(const group_work *J, const limb **tables, const limb *a, int largest_digit) {
    const hecc_group *G = J->G;
    if (G->maps.suite) {
        tables_by_maps(J, tables, a, largest_digit);
        return;
    }
    tables[0] = odd_multiples(J, a, largest_digit);
    for (size_t i = 1; i < parts_in(G); i++)
        if (addends_are_divisors(G) || (!G->splitting->factors && !G->law.foreign)) {
            tables[i] = image_of_table(J, tables[i - 1], table_entries(largest_digit));
        } else {
            limb *image = work_take(J->W, G->divisor_limbs);
            image_of_divisor(G, image, a);
            tables[i] = odd_multiples(J, image, largest_digit);
            a = image;
        }
}

int split_digits(const group_work *J, digit_stream *streams, const limb *k, size_t k_limbs,
                 int window) {
    const hecc_splitting *S = J->G->splitting;
    if (!S) {
        *streams = (digit_stream){.scalar = recode(J->W, k, k_limbs, window)};
        return streams->scalar.largest_digit;
    }
    const size_t width = S->part_limbs;
    limb *parts = parts_of(J->W, S, k, k_limbs);
    size_t bits = 0;
    for (size_t i = 0; i < S->parts; i++) {
        streams[i].negated = take_magnitude(parts + i * width, parts + i * width, width);
        bits += limbs_bit_length(parts + i * width, width);
    }
    if (window == HECC_BEST_WINDOW) /* a table is cheap only if it is the image of another */
        window = addends_are_divisors(J->G) || !J->G->law.foreign ? best_window(bits, S->parts)
                                                                  : best_window(bits / S->parts, 1);
    int largest = 1;
    for (size_t i = 0; i < S->parts; i++) {
        streams[i].scalar = recode(J->W, parts + i * width, width, window);
        if (streams[i].scalar.largest_digit > largest)
            largest = streams[i].scalar.largest_digit;
    }
    return largest;
}

void split_streams(const group_work *J, digit_stream *streams, const limb *a, const limb *k,
                   size_t k_limbs, int window) {
    const size_t parts = parts_in(J->G);
    const limb **tables = (const limb **)work_take(J->W, parts);
    split_tables(J, tables, a, split_digits(J, streams, k, k_limbs, window));
    for (size_t i = 0; i < parts; i++)
        streams[i].table = tables[i];
}
