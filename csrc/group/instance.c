/* Built-in suites, compiled for one kind of field (see field/values/values.h) and exported as
 * TABLE. CMakeLists.txt lists the kinds. With LIMBS it has only the suites that a default uses, up
 * to MAX_GENUS. */
#include "field/values/values.h"
#include "group/suite.h"

#include "field/values/probes.inc"

#if defined(SPARE_1) /* the build writes these three */
#include "corrected/formulas_SPARE_1.inc"
#elif defined(SPARE)
#include "corrected/formulas_SPARE.inc"
#elif defined(LOOSE)
#include "corrected/formulas_LOOSE.inc"
#else
#include "generated/all.inc"
#endif

static const hecc_suite *const suites[] = {
#include "generated/suites.inc"
    NULL};

const formula_instance TABLE = {
    .suites = suites,
    .probes = {[HECC_ADD] = probe_add,
               [HECC_SUB] = probe_sub,
               [HECC_WIDE_SQR] = probe_wide_sqr,
               [HECC_MUL] = probe_mul,
               [HECC_SQR] = probe_sqr,
               [HECC_INV] = probe_inv,
               [HECC_WIDE_MUL] = probe_wide_mul,
               [HECC_REDUCE] = probe_reduce},
};
