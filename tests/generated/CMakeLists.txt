# What the templates write, compiled and run.

ecsgen_test(generated_program SOURCES program/test_program.c MODULE game HEADERS program/game.h)
ecsgen_test(generated_reflection SOURCES reflection/test_reflection.c MODULE shapes HEADERS reflection/shapes.h
            LIBRARIES test_support)

set(awkward_output "${CMAKE_CURRENT_BINARY_DIR}/test_generated_awkward.ecsgen")
ecsgen_test(generated_awkward SOURCES awkward/test_awkward.c MODULE awkward HEADERS awkward/awkward.h
            LIBRARIES test_support DEFINITIONS "GENERATED_HEADER=\"${awkward_output}/awkward.ecs.h\"")

add_test(NAME generated_version_guard COMMAND "${CMAKE_C_COMPILER}" -fsyntax-only
         "-I$<JOIN:$<TARGET_PROPERTY:test_generated_awkward,INCLUDE_DIRECTORIES>,;-I>"
         "${CMAKE_CURRENT_SOURCE_DIR}/awkward/other_version.c" COMMAND_EXPAND_LISTS)
set_tests_properties(generated_version_guard PROPERTIES
                     PASS_REGULAR_EXPRESSION "awkward.ecs.h does not fit this runtime: generate it again")

ecsgen_test(generated_modules SOURCES modules/test_modules.c modules/rival.c MODULE top HEADERS modules/top.h
            LIBRARIES test_support)
ecsgen_generate(test_generated_modules MODULE base HEADERS modules/base.h)
ecsgen_generate(test_generated_modules MODULE rival_games HEADERS modules/rival.h)

ecsgen_test(generated_loops SOURCES loops/test_loops.c MODULE loops HEADERS loops/loops.h LIBRARIES test_support)
set_target_properties(test_generated_loops PROPERTIES C_EXTENSIONS OFF)

ecsgen_test(generated_loops_portable SOURCES loops/test_loops.c MODULE loops HEADERS loops/loops.h
            LIBRARIES test_support DEFINITIONS EG_PORTABLE)
set_target_properties(test_generated_loops_portable PROPERTIES C_EXTENSIONS OFF)

ecsgen_test(generated_defaults SOURCES defaults/test_defaults.c HEADERS defaults/defaults.h LIBRARIES test_support)
ecsgen_test(generated_engine SOURCES engine/test_engine.c HEADERS engine/engine.h LIBRARIES test_support)
target_compile_options(test_generated_engine PRIVATE "-isystem${CMAKE_CURRENT_SOURCE_DIR}/engine/sdk/clang")

# Strict C11 would rename members of libc's structs.
ecsgen_test(generated_libc SOURCES libc/test_libc.c MODULE libc HEADERS libc/libc.h LIBRARIES test_support)
set_target_properties(test_generated_libc PROPERTIES C_EXTENSIONS OFF)

ecsgen_test(generated_words SOURCES words/test_words.c MODULE words HEADERS words/words.h LIBRARIES test_support)
ecsgen_test(generated_early SOURCES early/test_early.c MODULE early HEADERS early/early.h early/later.h
            LIBRARIES test_support)

set(explained "${CMAKE_CURRENT_BINARY_DIR}/stages.txt")
add_custom_command(OUTPUT "${explained}" DEPENDS ecsgen::ecsgen stages/stages.h VERBATIM
    COMMAND "$<TARGET_FILE:ecsgen::ecsgen>" --explain "${CMAKE_CURRENT_SOURCE_DIR}/stages/stages.h" > "${explained}")
ecsgen_test(generated_stages SOURCES stages/test_stages.c "${explained}" MODULE stages HEADERS stages/stages.h
            LIBRARIES test_support DEFINITIONS "EXPLAINED=\"${explained}\"")

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
    ecsgen_test(generated_loops_cxx SOURCES loops/test_loops.cpp MODULE loops HEADERS loops/loops.h
                LIBRARIES test_support)
    set_target_properties(test_generated_loops_cxx PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    ecsgen_test(generated_loops_cxx_portable SOURCES loops/test_loops.cpp MODULE loops HEADERS loops/loops.h
                LIBRARIES test_support DEFINITIONS EG_PORTABLE)
    set_target_properties(test_generated_loops_cxx_portable PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_sources(test_generated_words PRIVATE words/in_cxx.cpp)
    target_compile_definitions(test_generated_words PRIVATE HAS_CXX)
    set_target_properties(test_generated_words PROPERTIES CXX_STANDARD 17)
endif()
