# Finds what the product needs, and says what is left out for want of an optional library.

# Windows has threads of its own. With Emscripten the whole program has them or not, by its -pthread flag.
if(ECSGEN_THREADS AND NOT WIN32 AND NOT EMSCRIPTEN)
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)
    set(ECSGEN_THREAD_LIBRARY Threads::Threads)
endif()

if(NOT ECSGEN_TOOL AND NOT CMAKE_CROSSCOMPILING)
    find_package(LibClang REQUIRED)
endif()

find_program(M4_EXECUTABLE NAMES gm4 m4 NO_CMAKE_FIND_ROOT_PATH)
if(NOT M4_EXECUTABLE)
    message(FATAL_ERROR "ecsgen needs GNU m4, which is not on the PATH. Install the package m4.")
endif()

macro(ecsgen_find_optional package debian_package left_out)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
        message(STATUS "ecsgen: ${package} (${debian_package}) was not found; leaving out ${left_out}")
    endif()
endmacro()

ecsgen_find_optional(cglm libcglm-dev "ecsgen::spatial")
ecsgen_find_optional(Jansson libjansson-dev "ecsgen::scene")
if(ECSGEN_BUILD_EXAMPLES)
    ecsgen_find_optional(SDL2 libsdl2-dev "the examples that open a window")
endif()
