/* All the formulae up to MAX_GENUS, compiled for one kind of field (see field/values.h) and
 * exported as TABLE. CMakeLists.txt lists the kinds. */
#include "field/values.h"
#include "formulas/index.h"

#include "formulas/all.inc"
