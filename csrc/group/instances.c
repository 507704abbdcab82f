/* Choosing among the compiled instances of the formulae. */
#include "group/instance.h"

const formula_info formula_infos[FORMULA_COUNT] = {
#include "formulas/infos.inc"
};

/* instances.inc comes from CMakeLists.txt. The more particular ones are listed first. */
#define INLINED(name, backend, limbs, genus, kind, reduction) extern const formula_instance name;
#include "instances.inc"
#undef INLINED
extern const formula_instance formulas_table_lazy, formulas_table_eager;
extern const formula_instance formulas_gmp_lazy, formulas_gmp_eager;

#define SUITS_SPECIAL(F) (F)->fold.c
#define SUITS_SPARE(F) (F)->spare
#define SUITS_GENERAL(F) !(F)->fold.c
#define SUITS_LAZY(F) !(F)->options.eager
#define SUITS_EAGER(F) (F)->options.eager
#define FOR_REDUCTION(name) (F->options.eager ? &name##_eager : &name##_lazy)

const formula_instance *instance_for(const hecc_field *F, size_t genus) {
    (void)genus; /* in a build that inlines nothing */
#ifdef HECC_HAVE_GMP
    if (F->options.backend == HECC_GMP)
        return FOR_REDUCTION(formulas_gmp);
#endif
#define INLINED(name, its_backend, its_limbs, max_genus, kind, reduction)                   \
    if (F->options.backend == its_backend && F->limbs == its_limbs && genus <= max_genus && \
        SUITS_##kind(F) && SUITS_##reduction(F))                                            \
        return &name;
    if (F->inlinable) {
#include "instances.inc"
    }
    return FOR_REDUCTION(formulas_table);
}

const char *hecc_formulas_inlined_for(const hecc_field *F, int genus) {
    return instance_for(F, (size_t)genus)->inlined_for;
}
