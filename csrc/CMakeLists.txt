# The static library `hecc`. It needs a C compiler, and Python 3.11 to write the code for x86-64.
cmake_minimum_required(VERSION 3.20)
project(hecc_core LANGUAGES C)

option(HECC_CHECKED "Assert the contracts of the core" OFF)
option(HECC_GMP "Build the GMP back end if GMP is found" ON)
option(HECC_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(HECC_TESTS "Build the C tests" OFF)
option(HECC_WHOLE_PORTABLE "On x86-64, inline as much portable C as other machines do" OFF)
option(HECC_WERROR "Treat warnings as errors" OFF)
set(HECC_INLINED "." CACHE STRING "Inline formulae only for the kinds of field whose names match this")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(hecc_settings INTERFACE)
target_include_directories(hecc_settings INTERFACE "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
# flags/ is also read when a user's formula is compiled. It turns off vectorised copies, memcpy among
# them, which stall when they read limbs that were stored one by one.
function(read_flags variable name)
  file(READ "${PROJECT_SOURCE_DIR}/flags/${name}.txt" text)
  separate_arguments(flags UNIX_COMMAND "${text}")
  set(${variable} ${flags} PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "flags/${name}.txt")
endfunction()
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  read_flags(flags Clang)
  list(APPEND flags -Wno-bitwise-instead-of-logical) # formulae must not branch
else()
  read_flags(flags GNU)
  list(APPEND flags -Wno-clobbered) # after its jump, WORK_RUN reads nothing but the work itself
endif()
read_flags(x86_64_flags x86_64)
read_flags(ifma_flags ifma)
target_compile_options(hecc_settings INTERFACE -Wall -Wextra ${flags} $<$<BOOL:${HECC_WERROR}>:-Werror>)
target_compile_definitions(hecc_settings INTERFACE $<$<BOOL:${HECC_CHECKED}>:HECC_CHECKED>)

add_library(hecc STATIC
  base/machine.c base/work.c
  field/field.c field/frobenius.c field/power.c field/program.c
  field/binary/binary.c field/binary/tables.c field/extension/extension.c field/prime/prime.c
  poly/arithmetic.c poly/division.c poly/gcd.c poly/interface.c poly/product.c
  group/batch.c group/builtin.c group/element.c group/group.c
  group/interpreted.c group/suite.c
  group/mumford/cantor.c group/mumford/genus2.c group/mumford/mumford.c group/mumford/nucomp.c
  group/mumford/pencil.c group/mumford/stored.c
  lanes/additions.c lanes/batch.c lanes/kernels.c lanes/pack.c lanes/probe.c
  multiply/public/by_ladder.c multiply/public/comb.c multiply/public/digits.c
  multiply/public/double_base.c multiply/public/known_base.c multiply/public/ladder.c
  multiply/public/recode.c multiply/public/single.c multiply/public/split.c multiply/public/terms.c
  multiply/batch/lane_ladder.c multiply/batch/lane_sums.c multiply/batch/many.c multiply/batch/sums.c
  multiply/secret/memory.c multiply/secret/multiply.c multiply/secret/scalars.c
  multiply/secret/keys.c multiply/secret/tables.c multiply/secret/windows.c
  search/walkers.c search/points.c search/rho.c search/steps.c
  bench/algorithms.c bench/counting.c bench/cycles.c bench/formula.c bench/scalar.c)
target_link_libraries(hecc PRIVATE $<BUILD_INTERFACE:hecc_settings>)
target_include_directories(hecc PUBLIC "${PROJECT_SOURCE_DIR}")
if(HECC_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(hecc_settings INTERFACE ${sanitizers} -O1 -g1)
  target_link_options(hecc PUBLIC ${sanitizers})
  add_library(hecc_fewer_checks INTERFACE)
  target_compile_options(hecc_fewer_checks INTERFACE -fno-sanitize-address-use-after-scope
                         -fno-sanitize=null,alignment,pointer-overflow,object-size)
endif()

set(backends portable)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" HECC_TARGETS_X86_64)
if(HECC_TARGETS_X86_64)
  list(APPEND backends x86_64)
  target_compile_definitions(hecc_settings INTERFACE HECC_HAVE_X86_64)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
  set(root "${PROJECT_SOURCE_DIR}/..")
  add_custom_command(
    OUTPUT limbs/limbs_x86_64.h
    COMMAND Python::Interpreter -B "${root}/scripts/generate" --limbs limbs
    DEPENDS "${root}/src/hecc/compiler/c/x86_64.py")
  add_custom_target(hecc_x86_64_header DEPENDS limbs/limbs_x86_64.h)
  target_include_directories(hecc_settings BEFORE INTERFACE "${PROJECT_BINARY_DIR}/limbs")
  # The formulae with their corrections, for each kind of field in field/values/unreduced.h, and
  # those for the famous primes.
  file(GLOB_RECURSE compiler CONFIGURE_DEPENDS "${root}/src/hecc/compiler/c/*.py")
  file(GLOB formulae CONFIGURE_DEPENDS generated/*.inc)
  add_custom_command(
    OUTPUT corrected.stamp
    BYPRODUCTS corrected/formulas_SPARE_1.inc corrected/formulas_SPARE.inc corrected/formulas_LOOSE.inc
               corrected/p256.c corrected/p384.c corrected/p521.c
    COMMAND Python::Interpreter -B "${root}/scripts/generate" --corrected corrected
    COMMAND "${CMAKE_COMMAND}" -E touch corrected.stamp
    DEPENDS "${root}/src/hecc/compiler/bounds.py" ${compiler} ${formulae})
  add_custom_target(hecc_corrected DEPENDS corrected.stamp)
endif()

# Results files record these.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(recorded ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${flags} ${sanitizers})
if(HECC_TARGETS_X86_64)
  list(APPEND recorded ${x86_64_flags})
endif()
if(HECC_CHECKED)
  list(APPEND recorded -DHECC_CHECKED)
endif()
list(JOIN recorded " " recorded)
string(REGEX REPLACE "[^-+=_.,:/ A-Za-z0-9]" "" recorded "${recorded}")
set_source_files_properties(bench/cycles.c PROPERTIES COMPILE_DEFINITIONS "HECC_FLAGS=\"${recorded}\"")

# Compiles a template once more, exporting `table`. Further arguments are definitions.
function(instantiate source table backend)
  add_library(${table} OBJECT ${source})
  target_link_libraries(${table} PRIVATE hecc_settings)
  target_compile_definitions(${table} PRIVATE TABLE=${table} ${ARGN})
  if(HECC_SANITIZE) # these checks would make unrolled code compile 15 times as slowly
    target_link_libraries(${table} PRIVATE hecc_fewer_checks)
  endif()
  if(backend STREQUAL x86_64) # only ever entered once the CPU has been asked
    target_compile_options(${table} PRIVATE ${x86_64_flags})
    add_dependencies(${table} hecc_x86_64_header)
  elseif(backend STREQUAL ifma) # likewise
    target_compile_options(${table} PRIVATE ${ifma_flags})
  elseif(backend STREQUAL emulator) # its vectors never pass from one file to another
    target_compile_options(${table} PRIVATE -Wno-psabi)
  endif()
  target_sources(hecc PRIVATE $<TARGET_OBJECTS:${table}>)
endfunction()

# For formulae that are nothing but calls. More optimising would only take longer to compile.
add_library(hecc_only_calls INTERFACE)
target_compile_options(hecc_only_calls INTERFACE -O1)

function(instantiate_formulas name backend)
  instantiate(group/instance.c ${name}_lazy ${backend} ${ARGN})
  instantiate(group/instance.c ${name}_eager ${backend} ${ARGN} EAGER)
  target_link_libraries(${name}_lazy PRIVATE hecc_only_calls)
  target_link_libraries(${name}_eager PRIVATE hecc_only_calls)
endfunction()

# Where field operations are inlined into the formulae, as limbs:highest genus. The build has
# such copies of the suites that a default uses, and measurements compile the others on demand.
# docs/contribute/architecture.md gives the reasons.
set(inlined_GENERAL_x86_64 1:8 2:8 3:3 4:2)
set(inlined_SPARE_1_x86_64 1:8)
set(inlined_SPARE_x86_64 2:8 3:1 4:1)
set(inlined_SPECIAL_x86_64 2:8 3:1 4:1)
set(inlined_LOOSE_x86_64 4:1)
set(inlined_QUADRATIC_x86_64 4:1)
set(inlined_GENERAL_portable 1:8)
if(HECC_WHOLE_PORTABLE OR NOT HECC_TARGETS_X86_64)
  list(APPEND inlined_GENERAL_portable 2:8)
  set(inlined_SPECIAL_portable 2:8)
endif()

# The degrees of GF(p^n) that are unrolled, by kind of coefficient (see field/extension/coefficients.h).
set(degrees_roomy 0 2 3 4 5 6 7 8 9 10 11 12 13)
set(degrees_1 0 2 3 4 5)
set(degrees_2 0 2 3)
set(degrees_4 2) # on x86-64 alone. Isogenies live there.
set(coefficients_portable roomy 1 2)
set(coefficients_x86_64 roomy 1 2 4)

instantiate_formulas(formulas_table portable)
instantiate(field/extension/ops.c extension_ops_table portable DEGREE=0)

instantiate(lanes/moves.c lane_moves_emulator emulator)
instantiate(lanes/stages.c lane_stages_emulator emulator)
instantiate(lanes/levels.c lane_packed_emulator emulator)
if(HECC_TARGETS_X86_64)
  instantiate(lanes/moves.c lane_moves_ifma ifma)
  foreach(limbs RANGE 1 11)
    instantiate(lanes/stages.c lane_stages_ifma_${limbs} ifma LIMBS=${limbs})
  endforeach()
  foreach(limbs RANGE 3 11)
    instantiate(lanes/levels.c lane_packed_ifma_${limbs} ifma LIMBS=${limbs})
    if(limbs LESS 6 AND CMAKE_C_COMPILER_ID STREQUAL GNU) # these wait on latencies, and gain 4%
      target_compile_options(lane_packed_ifma_${limbs} PRIVATE -fschedule-insns -fsched-pressure)
    endif()
  endforeach()
endif()

if(HECC_TARGETS_X86_64)
  foreach(prime p256 p384 p521)
    instantiate("${PROJECT_BINARY_DIR}/corrected/${prime}.c" known_suite_${prime} x86_64)
    add_dependencies(known_suite_${prime} hecc_corrected)
  endforeach()
endif()

if(HECC_GMP)
  find_path(GMP_INCLUDE_DIR gmp.h)
  find_library(GMP_LIBRARY gmp)
endif()
if(HECC_GMP AND GMP_INCLUDE_DIR AND GMP_LIBRARY)
  target_compile_definitions(hecc_settings INTERFACE HECC_HAVE_GMP)
  target_include_directories(hecc_settings SYSTEM INTERFACE "${GMP_INCLUDE_DIR}")
  target_sources(hecc PRIVATE field/prime/gmp.c)
  target_link_libraries(hecc PUBLIC "${GMP_LIBRARY}")
  instantiate_formulas(formulas_gmp gmp BACKEND_GMP)
endif()

set(instances "")
set(extensions "")
foreach(backend IN LISTS backends)
  foreach(limbs RANGE 9)
    instantiate(field/prime/ops.c prime_ops_${backend}_${limbs} ${backend} LIMBS=${limbs})
  endforeach()
  foreach(limbs RANGE 5)
    instantiate(field/binary/ops.c binary_ops_${backend}_${limbs} ${backend} LIMBS=${limbs})
  endforeach()
  string(TOUPPER HECC_${backend} constant)
  foreach(kind QUADRATIC LOOSE SPECIAL SPARE_1 SPARE GENERAL)
    foreach(pair IN LISTS inlined_${kind}_${backend})
      string(REPLACE ":" ";" pair ${pair})
      list(POP_FRONT pair limbs genus)
      string(TOLOWER formulas_${kind}_${backend}_${limbs}_lazy name)
      set(macro LEFT_OUT)
      if(name MATCHES "${HECC_INLINED}")
        instantiate(group/instance.c ${name} ${backend} LIMBS=${limbs} MAX_GENUS=${genus} ${kind})
        set(macro INLINED)
        if(kind MATCHES "SPARE|LOOSE")
          add_dependencies(${name} hecc_corrected)
        endif()
      endif()
      string(APPEND instances "${macro}(${name}, ${constant}, ${limbs}, ${genus}, ${kind})\n")
    endforeach()
  endforeach()
  foreach(kind IN LISTS coefficients_${backend})
    string(COMPARE EQUAL ${kind} roomy roomy)
    string(REPLACE roomy 1 limbs ${kind})
    foreach(degree IN LISTS degrees_${kind})
      set(name extension_ops_${backend}_${kind}_${degree})
      instantiate(field/extension/ops.c ${name} ${backend} LIMBS=${limbs} DEGREE=${degree} $<${roomy}:ROOMY>)
      string(APPEND extensions "EXTENSION(${name}, ${constant}, ${limbs}, ${roomy}, ${degree})\n")
    endforeach()
  endforeach()
endforeach()
file(CONFIGURE OUTPUT instances.inc CONTENT "${instances}")
file(CONFIGURE OUTPUT extensions.inc CONTENT "${extensions}")

if(HECC_TESTS)
  enable_testing()
  add_subdirectory(../tests/c tests)
endif()
