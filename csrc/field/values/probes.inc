/* Formulae that repeat one field operation, so that it can be timed as real formulae run it:
 * inlined where they are inlined. The repeats are independent, so this measures throughput. */

#define PROBE(name, refresh, keep, operation) \
    FORMULA(name) { \
        fe_context start = fe_begin(env); \
        fe a = fe_load(&start, first, 0), b = fe_load(&start, second, 0); \
        __attribute__((unused)) wide w = wide_mul(&start, a, b); \
        _Pragma("GCC unroll 2") for (int i = 0; i < PROBE_REPEATS; i++) { \
            __attribute__((unused)) fe_context ctx = start; \
            refresh; \
            (void)keep(operation); \
        } \
        fe_store(&start, out, 0, a); \
        return true; \
    }

PROBE(probe_add, a = fe_opaque(a), fe_opaque, fe_add(&ctx, a, b))
PROBE(probe_sub, a = fe_opaque(a), fe_opaque, fe_sub(&ctx, a, b))
PROBE(probe_mul, (a = fe_opaque(a), b = fe_opaque(b)), fe_opaque, fe_mul(&ctx, a, b))
PROBE(probe_sqr, a = fe_opaque(a), fe_opaque, fe_sqr(&ctx, a))
PROBE(probe_wide_mul, (a = fe_opaque(a), b = fe_opaque(b)), wide_opaque, wide_mul(&ctx, a, b))
PROBE(probe_wide_sqr, a = fe_opaque(a), wide_opaque, wide_sqr(&ctx, a))
PROBE(probe_reduce, w = wide_opaque(w), fe_opaque, fe_reduce(&ctx, w))

/* Once, and on a new value each time: a gcd that is repeated gets its branches learnt. */
FORMULA(probe_inv) {
    fe_context ctx = fe_begin(env);
    const fe a = fe_load(&ctx, first, 0);
    fe_store(&ctx, out, 0, fe_is_zero(&ctx, a) ? a : fe_inv(&ctx, a));
    env->field->ops.add(out, out, second, env->field);
    return true;
}
