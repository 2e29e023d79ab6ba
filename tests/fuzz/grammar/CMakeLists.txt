if(NOT TARGET ecsgen_tool)
    return()
endif()

ecsgen_test(grammar_cases SOURCES cases.c target.c LIBRARIES ecsgen_tool
            DEFINITIONS "CASES_FILE=\"${CMAKE_CURRENT_SOURCE_DIR}/cases.txt\"")

# Compiles the tool's sources again, because libFuzzer must see their branches.
if(ECSGEN_FUZZ)
    set(tool "${PROJECT_SOURCE_DIR}/ecsgen")
    file(GLOB sources ${tool}/base/*.c ${tool}/model/*.c ${tool}/grammar/*.c ${tool}/resolve/*.c ${tool}/emit/*.c
         ${tool}/emit/code/layout.c)
    add_executable(fuzz_grammar target.c ${sources})
    target_include_directories(fuzz_grammar PRIVATE "${tool}")
    target_compile_definitions(fuzz_grammar PRIVATE _XOPEN_SOURCE=700)
    target_compile_options(fuzz_grammar PRIVATE -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_link_options(fuzz_grammar PRIVATE -fsanitize=fuzzer,address,undefined)
endif()
