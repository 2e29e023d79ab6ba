if(NOT TARGET Jansson::Jansson)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ecsgen_scene ${sources})
target_include_directories(ecsgen_scene PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_definitions(ecsgen_scene PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(ecsgen_scene PUBLIC ecsgen_runtime PRIVATE Jansson::Jansson $<$<BOOL:${UNIX}>:m>)
# Every float must come back bit for bit, also in a project that is built with -ffast-math.
if(CMAKE_C_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC" OR MSVC)
    target_compile_options(ecsgen_scene PRIVATE /fp:precise)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(ecsgen_scene PRIVATE
        -fno-fast-math -fno-finite-math-only -fno-associative-math -fno-reciprocal-math -fsigned-zeros)
endif()
ecsgen_warnings(ecsgen_scene)
