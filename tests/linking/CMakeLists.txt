# Only an optimiser drops the branches for other stores, and instrumented code keeps all its tables alive.
if(CMAKE_CROSSCOMPILING OR BUILD_SHARED_LIBS OR ECSGEN_SANITIZE OR ECSGEN_COVERAGE OR CMAKE_INTERPROCEDURAL_OPTIMIZATION
   OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang"
   OR NOT CMAKE_BUILD_TYPE MATCHES "Rel")
    return()
endif()

ecsgen_program(test_linking SOURCES small.c HEADERS small.h)
target_compile_options(test_linking PRIVATE -ffunction-sections -fdata-sections)
target_link_options(test_linking PRIVATE -Wl,--gc-sections)
add_test(NAME linking COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" "${CMAKE_NM}" $<TARGET_FILE:test_linking>
         $<TARGET_FILE:ecsgen_runtime>)
