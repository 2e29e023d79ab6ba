# Shared helpers. Link test_support, and include "support/fixture.h" and so on.
add_library(test_support STATIC allocator.c fixture.c runner.c tokens.c)
ecsgen_warnings(test_support)
target_link_libraries(test_support PUBLIC ecsgen_cmocka ecsgen::runtime)
