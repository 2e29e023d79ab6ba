# Finds what the product needs, and says what is left out for want of an optional library.

# Windows has threads of its own. With Emscripten the whole program has them or not, by its -pthread flag.
if(ECSGEN_THREADS AND NOT WIN32 AND NOT EMSCRIPTEN)
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)
    set(ECSGEN_THREAD_LIBRARY Threads::Threads)
endif()

# A project whose generated files are checked in builds without the generator, so there its needs are optional.
set(ECSGEN_HAS_GENERATOR ${ECSGEN_GENERATOR})
unset(lacking)
if(ECSGEN_GENERATOR)
    find_program(M4_EXECUTABLE NAMES gm4 m4 NO_CMAKE_FIND_ROOT_PATH
                 HINTS /opt/homebrew/opt/m4/bin /usr/local/opt/m4/bin
                 PATHS /opt/local/bin C:/msys64/usr/bin C:/tools/msys64/usr/bin C:/cygwin64/bin
                       "$ENV{USERPROFILE}/scoop/shims" "$ENV{ProgramData}/chocolatey/bin"
                       "$ENV{ProgramFiles\(x86\)}/GnuWin32/bin")
    if(NOT ECSGEN_TOOL AND NOT CMAKE_CROSSCOMPILING)
        find_package(LibClang QUIET)
        if(NOT LibClang_FOUND)
            set(lacking "libclang 14 or later. Install libclang-dev (Debian, Ubuntu), clang-devel (Fedora) or llvm "
                        "(Homebrew, Windows), or set LibClang_ROOT.")
        endif()
    endif()
    if(NOT M4_EXECUTABLE)
        set(lacking "GNU m4. Install the package m4, or set M4_EXECUTABLE.")
    endif()
    if(DEFINED lacking AND ECSGEN_TOP_LEVEL)
        message(FATAL_ERROR "The generator needs " ${lacking})
    elseif(DEFINED lacking)
        message(STATUS "ecsgen: leaving out the generator and ecsgen::spatial, which need " ${lacking})
        set(ECSGEN_HAS_GENERATOR OFF)
    endif()
endif()

macro(ecsgen_find_optional package debian_package left_out)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
        message(STATUS "ecsgen: ${package} (${debian_package}) was not found; leaving out ${left_out}")
    endif()
endmacro()

ecsgen_find_optional(cglm libcglm-dev "ecsgen::spatial")
ecsgen_find_optional(Jansson libjansson-dev "ecsgen::scene")
ecsgen_find_optional(CivetWeb libcivetweb-dev "ecsgen::inspector")
if(ECSGEN_BUILD_EXAMPLES)
    ecsgen_find_optional(SDL2 libsdl2-dev "the examples that open a window")
endif()
