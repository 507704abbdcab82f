add_executable(test_core test_core.c)
target_link_libraries(test_core PRIVATE hecc hecc_settings)
add_test(NAME core COMMAND test_core)
