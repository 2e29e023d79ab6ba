# Users' projects, each built in a temporary folder outside the checkout. `check` holds the steps.
# Two installs serve them all: this build's own, and a shared one that comes out of cpack.

if(CMAKE_CROSSCOMPILING OR NOT ECSGEN_INSTALL OR NOT TARGET ecsgen OR BUILD_SHARED_LIBS OR ECSGEN_COVERAGE
   OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# project_test(NAME CHECK [argument...]): runs check_CHECK, after the installs that it needs.
function(project_test name check)
    add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check" ${check} ${ARGN})
    set(environment "BUILD=${PROJECT_BINARY_DIR}" "CC=${CMAKE_C_COMPILER}" "SANITIZE=${ECSGEN_SANITIZE}")
    set_tests_properties(${name} PROPERTIES LABELS projects TIMEOUT 600 SKIP_RETURN_CODE 77
                         ENVIRONMENT "${environment}")
    if(check MATCHES "^(shared_.*|debian_package|cxx)$")
        set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED "static_install;shared_install")
    elseif(NOT check MATCHES "^(install|clean_up)$")
        set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED static_install)
    endif()
endfunction()

foreach(check install cpack clean_up subdirectory fetch_content early_header modules missing_component
              makefile static_plugins shared_plugins shared_symbols debian_package cxx
              flags built_headers odd_paths vendored checked_in cross_headers unseen versions imports template_words linkage one_file
              same_everywhere)
    project_test(project_${check} ${check})
endforeach()
project_test(project_ninja regenerates Ninja)
project_test(project_make regenerates "Unix Makefiles")
project_test(project_multi_config multi_config)

set_tests_properties(project_install PROPERTIES FIXTURES_SETUP static_install)
set_tests_properties(project_cpack PROPERTIES FIXTURES_SETUP shared_install)
set_tests_properties(project_clean_up PROPERTIES FIXTURES_CLEANUP static_install)
