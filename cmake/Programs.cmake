# What the tests, the examples and the benchmark use to declare their programs.

# ecsgen_add_subfolders([EXCEPT folder...]): adds every folder below this one that has a CMakeLists.txt.
function(ecsgen_add_subfolders)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" EXCEPT)
    file(GLOB lists RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder "${list}" DIRECTORY)
        if(NOT folder IN_LIST arg_EXCEPT)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

# ecsgen_program(TARGET SOURCES ... [MODULE name] [HEADERS ...] [LIBRARIES ...] [DEFINITIONS ...]):
# what tests, examples and benchmarks have in common.
function(ecsgen_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" MODULE "SOURCES;HEADERS;LIBRARIES;DEFINITIONS")
    add_executable(${target} ${arg_SOURCES})
    ecsgen_warnings(${target})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} $<$<BOOL:${UNIX}>:m>)
    target_compile_definitions(${target} PRIVATE ${arg_DEFINITIONS})
    if(arg_HEADERS)
        ecsgen_generate(${target} MODULE ${arg_MODULE} HEADERS ${arg_HEADERS})
    endif()
endfunction()

# ecsgen_label(TEST TARGET [label...]): labels a test. The target tests_LABEL builds all with that label.
function(ecsgen_label test target)
    set_tests_properties(${test} PROPERTIES LABELS "${ARGN}" TIMEOUT 300)
    foreach(label IN LISTS ARGN)
        if(NOT TARGET tests_${label})
            add_custom_target(tests_${label})
        endif()
        add_dependencies(tests_${label} ${target})
    endforeach()
endfunction()

# ecsgen_output_test(TARGET EXPECTED [argument...]): a test that runs TARGET, and compares what it prints
# with the file EXPECTED if there is one.
function(ecsgen_output_test target expected)
    if(EXISTS "${expected}")
        add_test(NAME ${target} COMMAND "${PROJECT_SOURCE_DIR}/tests/expect-output" "${expected}"
                 ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}> ${ARGN})
    else()
        add_test(NAME ${target} COMMAND ${target} ${ARGN})
    endif()
endfunction()

# ecsgen_have_libraries(RESULT WHAT [library...]): whether none of the libraries was left out of the build.
function(ecsgen_have_libraries result what)
    set(${result} TRUE PARENT_SCOPE)
    foreach(library IN LISTS ARGN)
        if(library MATCHES "::" AND NOT TARGET ${library})
            message(STATUS "ecsgen: leaving out ${what}, which needs ${library}")
            set(${result} FALSE PARENT_SCOPE)
        endif()
    endforeach()
endfunction()
