if(NOT ECSGEN_FUZZ)
    return()
endif()

# Compiles the delta library's sources again, because libFuzzer must see their branches.
file(GLOB sources "${PROJECT_SOURCE_DIR}/runtime/delta/*.c")
add_executable(fuzz_delta target.c ${sources})
target_include_directories(fuzz_delta PRIVATE "${PROJECT_SOURCE_DIR}/runtime")
target_link_libraries(fuzz_delta PRIVATE delta_schema)
target_compile_options(fuzz_delta PRIVATE -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(fuzz_delta PRIVATE -fsanitize=fuzzer,address,undefined)
