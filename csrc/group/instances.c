/* Choosing among the compiled instances of the formulae. */
#include "group/group.h"

/* instances.inc comes from CMakeLists.txt. Each line is INLINED(name, backend, limbs, genus). */
#define DECLARE(name) \
    extern formula_fn *const name##_lazy[FORMULA_COUNT], *const name##_eager[FORMULA_COUNT];
#define INLINED(name, backend, limbs, genus) DECLARE(name)
#include "instances.inc"
#undef INLINED
DECLARE(formulas_table)

formula_fn *const *compiled_formulas(const hecc_field *F, size_t genus) {
#define INLINED(name, its_backend, its_limbs, max_genus)                                  \
    if (F->options.backend == its_backend && F->limbs == its_limbs && genus <= max_genus) \
        return F->options.eager ? name##_eager : name##_lazy;
#include "instances.inc"
    return F->options.eager ? formulas_table_eager : formulas_table_lazy;
}
