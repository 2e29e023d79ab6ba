# The build's options, and the compiler flags that follow from them.
# Inside another project we build only the product, with that project's flags.

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" ECSGEN_TOP_LEVEL)

option(ECSGEN_BUILD_TESTS "Build the tests (needs cmocka and Python)" ${ECSGEN_TOP_LEVEL})
option(ECSGEN_BUILD_EXAMPLES "Build the examples" ${ECSGEN_TOP_LEVEL})
option(ECSGEN_BUILD_BENCHMARK "Build the benchmark's drivers" OFF)
option(ECSGEN_BUILD_PLATFORM_TESTS "Build the tests that need no cmocka, even without the others" OFF)
option(ECSGEN_GENERATOR "Build or use the generator; without it, generated files must be checked in" ON)
option(ECSGEN_THREADS "Run systems on threads; without it the runtime needs only libc" ON)
option(ECSGEN_INSTALL "Add the install rules" ${ECSGEN_TOP_LEVEL})
option(ECSGEN_WERROR "Treat warnings in our own code as errors" OFF)
option(ECSGEN_COVERAGE "Record which branches run" OFF)
set(ECSGEN_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")
set(ECSGEN_TOOL "" CACHE FILEPATH "A generator that is already built, to use in place of building one")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)

# Whatever a parent project chooses for itself: our files use POSIX, and each has static names of its own.
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_UNITY_BUILD OFF)
if(NOT ECSGEN_TOP_LEVEL AND NOT WIN32)
    add_compile_definitions(_DEFAULT_SOURCE)
endif()

if(ECSGEN_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
endif()

if(MSVC)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()

if(ECSGEN_SANITIZE)
    add_compile_options(-fsanitize=${ECSGEN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ECSGEN_SANITIZE})
endif()

# The runtime's checks of itself, which abort; see runtime/base/assert.h.
if(ECSGEN_SANITIZE AND ECSGEN_TOP_LEVEL AND ECSGEN_BUILD_TESTS)
    add_compile_definitions(EG_ASSERTIONS)
endif()

if(ECSGEN_COVERAGE)
    add_compile_options(--coverage -fprofile-update=atomic)
    add_link_options(--coverage)
endif()

# ecsgen_warnings(TARGET): the warnings that all of our code is free of.
function(ecsgen_warnings target)
    if(NOT ECSGEN_TOP_LEVEL OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()
    # To clang-cl, -Wall means every warning that there is. -Wpsabi tells only of gcc before 4.6.
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/W4,-Wall> -Wextra -Wpedantic -Wshadow -Wno-psabi
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${ECSGEN_WERROR}>:-Werror>)
endfunction()
