cmake_minimum_required(VERSION 3.26)
if(WIN32) # before the search for a compiler, which would fail with a less useful message
  message(FATAL_ERROR "hecc does not run on Windows. Use the Windows Subsystem for Linux (WSL).")
endif()
project(hecc LANGUAGES C)

if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  if(SKBUILD_SABI_COMPONENT) # free-threaded Python has no stable ABI, and gets a wheel of its own
    set(stable_abi USE_SABI 3.11)
  endif()
endif()

add_subdirectory(csrc)

if(SKBUILD)
  add_custom_command(
    OUTPUT core.c
    COMMAND Python::Interpreter "${PROJECT_SOURCE_DIR}/csrc/python/generate_binding.py"
            core.c "${PROJECT_SOURCE_DIR}/csrc" hecc.h lanes/programs.h bench/measuring.h
    DEPENDS csrc/hecc.h csrc/lanes/programs.h csrc/bench/measuring.h csrc/python/generate_binding.py)
  python_add_library(_core MODULE core.c ${stable_abi} WITH_SOABI)
  target_link_libraries(_core PRIVATE hecc)
  set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON) # for a GMP in an odd place
  install(TARGETS _core DESTINATION hecc)

  # What suites are compiled from on demand, and what an export is made of.
  install(DIRECTORY csrc/base csrc/export csrc/field csrc/flags DESTINATION hecc/_include
          FILES_MATCHING PATTERN "*.h" PATTERN "*.txt")
  install(DIRECTORY csrc/generated DESTINATION hecc/_include)
  install(FILES csrc/multiply/secret/lookup.h DESTINATION hecc/_include/multiply/secret)
  install(FILES csrc/group/suite.h DESTINATION hecc/_include/group)
  install(FILES csrc/hecc.h "${PROJECT_BINARY_DIR}/csrc/limbs/limbs_x86_64.h"
          DESTINATION hecc/_include OPTIONAL)
endif()
