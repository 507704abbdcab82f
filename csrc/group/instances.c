/* Choosing among the compiled instances of the formulae. */
#include "group/instance.h"

const formula_info formula_infos[FORMULA_COUNT] = {
#include "formulas/infos.inc"
};

/* instances.inc comes from CMakeLists.txt. The more particular ones are listed first. */
#define DECLARE(name) extern const formula_instance name##_lazy, name##_eager;
#define INLINED(name, backend, limbs, genus, kind) DECLARE(name)
#include "instances.inc"
#undef INLINED
DECLARE(formulas_table)
DECLARE(formulas_gmp)

#define SUITS_SPECIAL(F) (F)->fold.c
#define SUITS_SPARE(F) (F)->spare
#define SUITS_GENERAL(F) !(F)->fold.c
#define FOR_REDUCTION(name) (F->options.eager ? &name##_eager : &name##_lazy)

const formula_instance *instance_for(const hecc_field *F, size_t genus) {
#ifdef HECC_HAVE_GMP
    if (F->options.backend == HECC_GMP)
        return FOR_REDUCTION(formulas_gmp);
#endif
#define INLINED(name, its_backend, its_limbs, max_genus, kind)                              \
    if (F->options.backend == its_backend && F->limbs == its_limbs && genus <= max_genus && \
        SUITS_##kind(F))                                                                    \
        return FOR_REDUCTION(name);
    if (F->inlinable) {
#include "instances.inc"
    }
    return FOR_REDUCTION(formulas_table);
}

const char *hecc_formulas_inlined_for(const hecc_field *F, int genus) {
    return instance_for(F, (size_t)genus)->inlined_for;
}
