if(NOT TARGET ecsgen_scene OR NOT ECSGEN_FUZZ)
    return()
endif()

# Compiles the scene library's sources again, because libFuzzer must see their branches.
file(GLOB sources "${PROJECT_SOURCE_DIR}/runtime/scene/*.c")
add_executable(fuzz_scene target.c ${sources})
target_include_directories(fuzz_scene PRIVATE "${PROJECT_SOURCE_DIR}/runtime")
target_link_libraries(fuzz_scene PRIVATE scene_schema Jansson::Jansson m)
target_compile_options(fuzz_scene PRIVATE -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(fuzz_scene PRIVATE -fsanitize=fuzzer,address,undefined)
