# It loads its plugin with dlopen.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

# The plugin before and after an edit.
foreach(version 1 2)
    add_library(example_rockets_${version} MODULE rockets.c)
    target_compile_definitions(example_rockets_${version} PRIVATE VERSION=${version})
    ecsgen_generate(example_rockets_${version} HEADERS rockets.h)
    ecsgen_warnings(example_rockets_${version})
endforeach()

ecsgen_example(reload SOURCES main.c LIBRARIES ecsgen::runtime ${CMAKE_DL_LIBS}
    DEFINITIONS "FIRST_BUILD=\"$<TARGET_FILE:example_rockets_1>\"" "SECOND_BUILD=\"$<TARGET_FILE:example_rockets_2>\"")
add_dependencies(example_reload example_rockets_1 example_rockets_2)
