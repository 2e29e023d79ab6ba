# Defines ecsgen::ecsgen where this build cannot, or need not, compile the generator itself.

add_executable(ecsgen::ecsgen IMPORTED GLOBAL)

if(ECSGEN_TOOL)
    if(NOT EXISTS "${ECSGEN_TOOL}")
        message(FATAL_ERROR "ECSGEN_TOOL is ${ECSGEN_TOOL}, which does not exist.")
    endif()
    set_target_properties(ecsgen::ecsgen PROPERTIES IMPORTED_LOCATION "${ECSGEN_TOOL}")
    return()
endif()

# Cross-compiling: build it once more with the host's compiler, away from the target's settings.
set(host_build "${PROJECT_BINARY_DIR}/host")
set(host_tool "${host_build}/bin/ecsgen")
if(CMAKE_HOST_WIN32)
    string(APPEND host_tool .exe)
endif()

include(ExternalProject)
ExternalProject_Add(ecsgen_host_tool
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${host_build}"
    CONFIGURE_COMMAND "${CMAKE_COMMAND}" -E env --unset=CC --unset=CFLAGS --unset=LDFLAGS
        --unset=CMAKE_TOOLCHAIN_FILE "${CMAKE_COMMAND}" -S <SOURCE_DIR> -B <BINARY_DIR> -G "${CMAKE_GENERATOR}"
        "-DM4_EXECUTABLE=${M4_EXECUTABLE}" -DECSGEN_BUILD_TESTS=OFF -DECSGEN_BUILD_EXAMPLES=OFF
    BUILD_COMMAND "${CMAKE_COMMAND}" --build <BINARY_DIR> --target ecsgen --config Release
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS "${host_tool}"
    INSTALL_COMMAND "")
set_target_properties(ecsgen::ecsgen PROPERTIES IMPORTED_LOCATION "${host_tool}")
add_dependencies(ecsgen::ecsgen ecsgen_host_tool)
