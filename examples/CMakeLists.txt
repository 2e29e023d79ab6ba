# ecsgen_example(NAME SOURCES ... [MODULE name] [HEADERS ...] [LIBRARIES ...] [DEFINITIONS ...]
#                [LABELS ...] [ARGS ...])
# Builds the target example_NAME, unless one of its libraries was left out. The test of the same name
# runs it with ARGS, and compares what it prints with expected.txt if its folder has one.
function(ecsgen_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" MODULE "SOURCES;HEADERS;LIBRARIES;DEFINITIONS;LABELS;ARGS")
    ecsgen_have_libraries(complete "the example ${name}" ${arg_LIBRARIES})
    if(NOT complete)
        return()
    endif()
    ecsgen_program(example_${name} SOURCES ${arg_SOURCES} MODULE ${arg_MODULE} HEADERS ${arg_HEADERS}
                   LIBRARIES ${arg_LIBRARIES} DEFINITIONS ${arg_DEFINITIONS})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    if(ECSGEN_BUILD_TESTS)
        ecsgen_output_test(example_${name} "${CMAKE_CURRENT_SOURCE_DIR}/expected.txt" ${arg_ARGS})
        ecsgen_label(example_${name} example_${name} examples ${arg_LABELS})
    endif()
endfunction()

ecsgen_add_subfolders()
