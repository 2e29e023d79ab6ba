# Finds libclang's C API and defines LibClang::LibClang. Set LibClang_ROOT to choose an LLVM.

if(NOT LibClang_INCLUDE_DIR)
    # Distributions keep each LLVM in a prefix of its own: take the default one, else the newest.
    file(GLOB _llvm_prefixes /usr/lib/llvm-* /usr/lib/llvm/* /usr/lib64/llvm* /usr/local/llvm*)
    list(SORT _llvm_prefixes COMPARE NATURAL ORDER DESCENDING)
    find_program(LibClang_LLVM_CONFIG llvm-config)
    if(LibClang_LLVM_CONFIG)
        execute_process(COMMAND "${LibClang_LLVM_CONFIG}" --prefix
                        OUTPUT_VARIABLE _llvm_default OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        list(PREPEND _llvm_prefixes ${_llvm_default})
    endif()
    find_path(LibClang_INCLUDE_DIR clang-c/Index.h
              PATHS ${_llvm_prefixes} /opt/homebrew/opt/llvm /usr/local/opt/llvm "$ENV{ProgramW6432}/LLVM"
                    C:/msys64/ucrt64 C:/msys64/clang64 C:/msys64/mingw64 PATH_SUFFIXES include)
endif()

if(LibClang_INCLUDE_DIR)
    get_filename_component(_llvm_prefix "${LibClang_INCLUDE_DIR}" DIRECTORY)
    find_library(LibClang_LIBRARY NAMES clang libclang HINTS "${_llvm_prefix}" PATH_SUFFIXES lib lib64)
    if(WIN32 AND EXISTS "${_llvm_prefix}/bin/libclang.dll")
        set(LibClang_DLL "${_llvm_prefix}/bin/libclang.dll")
    endif()
endif()
mark_as_advanced(LibClang_INCLUDE_DIR LibClang_LIBRARY LibClang_LLVM_CONFIG)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibClang REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR)

if(LibClang_FOUND AND NOT TARGET LibClang::LibClang)
    # The folder of this libclang's builtin headers; empty unless there is exactly one.
    file(GLOB _llvm_builtins "${_llvm_prefix}/lib/clang/*/include/stdbool.h")
    list(TRANSFORM _llvm_builtins REPLACE "/include/stdbool.h$" "")
    if(_llvm_builtins MATCHES ";")
        set(_llvm_builtins "")
    endif()

    add_library(LibClang::LibClang UNKNOWN IMPORTED)
    set_target_properties(LibClang::LibClang PROPERTIES
        IMPORTED_LOCATION "${LibClang_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${LibClang_INCLUDE_DIR}"
        INTERFACE_COMPILE_DEFINITIONS "LIBCLANG_RESOURCE_DIR=\"${_llvm_builtins}\"")
endif()
