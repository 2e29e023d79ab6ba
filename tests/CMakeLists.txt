find_package(cmocka QUIET)
if(NOT cmocka_FOUND)
    message(FATAL_ERROR "The tests need cmocka. Install libcmocka-dev, or pass -DECSGEN_BUILD_TESTS=OFF.")
endif()

add_library(ecsgen_cmocka INTERFACE)
target_include_directories(ecsgen_cmocka SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIR})
target_include_directories(ecsgen_cmocka INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ecsgen_cmocka INTERFACE ${CMOCKA_LIBRARIES})

# ecsgen_test(NAME SOURCES ... [MODULE name] [HEADERS ...] [LIBRARIES ...] [DEFINITIONS ...]
#             [LABELS ...] [ARGS ...])
# Builds the cmocka program test_NAME and runs it as the test NAME.
function(ecsgen_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" MODULE "SOURCES;HEADERS;LIBRARIES;DEFINITIONS;LABELS;ARGS")
    ecsgen_program(test_${name} SOURCES ${arg_SOURCES} MODULE ${arg_MODULE} HEADERS ${arg_HEADERS}
                   LIBRARIES ecsgen_cmocka ${arg_LIBRARIES} DEFINITIONS ${arg_DEFINITIONS})
    add_test(NAME ${name} COMMAND test_${name} ${arg_ARGS})
    ecsgen_label(${name} test_${name} ${arg_LABELS})
endfunction()

ecsgen_add_subfolders(EXCEPT bench)
