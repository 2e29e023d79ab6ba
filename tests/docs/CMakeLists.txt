# The code in README.md and docs/, compiled and run.

find_program(Python3_EXECUTABLE python3 REQUIRED)
set(extracted "${CMAKE_CURRENT_BINARY_DIR}/extracted")

function(docs_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg FRAGMENTS MODULE "SOURCES;HEADERS;LIBRARIES")
    ecsgen_have_libraries(complete "the code of ${name}" ${arg_LIBRARIES})
    if(NOT complete)
        return()
    endif()
    list(TRANSFORM arg_SOURCES PREPEND "${extracted}/${name}/")
    list(TRANSFORM arg_HEADERS PREPEND "${extracted}/${name}/")
    ecsgen_program(docs_${name} SOURCES ${arg_SOURCES} MODULE ${arg_MODULE} HEADERS ${arg_HEADERS}
                   LIBRARIES ${arg_LIBRARIES})
    target_compile_options(docs_${name} PRIVATE -UNDEBUG $<$<COMPILE_LANGUAGE:C>:-Wno-missing-prototypes>)
    if(arg_FRAGMENTS)
        # A fragment may show a call without using its result, or declare a name that its context has.
        target_compile_options(docs_${name} PRIVATE -Wno-unused -Wno-unused-parameter -Wno-shadow)
        target_include_directories(docs_${name} PRIVATE .)
    endif()
    ecsgen_output_test(docs_${name} "${extracted}/${name}/expected.txt")
    set_tests_properties(docs_${name} PROPERTIES WORKING_DIRECTORY "${extracted}/${name}")
    ecsgen_label(docs_${name} docs_${name} docs)
endfunction()

function(docs_syntax name)
    add_test(NAME docs_${name} COMMAND "${CMAKE_COMMAND}" -P "${extracted}/${name}/syntax.cmake")
    set_tests_properties(docs_${name} PROPERTIES LABELS docs)
endfunction()

function(docs_project name)
    if(COMMAND project_test)
        project_test(docs_${name} documented "${extracted}/${name}")
    endif()
endfunction()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
file(GLOB own CONFIGURE_DEPENDS *.py *.h *.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${own})
execute_process(COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/extract.py" "${extracted}" ${pages}
                COMMAND_ERROR_IS_FATAL ANY)
include("${extracted}/programs.cmake")
