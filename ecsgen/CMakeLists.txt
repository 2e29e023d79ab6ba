# All but main() is a library, so that tests can run the tool in their own process.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c model/*.c grammar/*.c parse/*.c resolve/*.c emit/*.c cli/*.c)
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/os_posix.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/os_windows.c$")
endif()
add_library(ecsgen_tool STATIC ${sources})
target_include_directories(ecsgen_tool PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
if(WIN32)
    target_compile_definitions(ecsgen_tool PUBLIC _CRT_SECURE_NO_WARNINGS)
    target_compile_options(ecsgen_tool PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)
    target_link_libraries(ecsgen_tool PRIVATE shell32)
else()
    target_compile_definitions(ecsgen_tool PUBLIC _XOPEN_SOURCE=700)
endif()
target_link_libraries(ecsgen_tool PRIVATE LibClang::LibClang)
ecsgen_warnings(ecsgen_tool)

# An installed tool finds its files by these paths from its own folder, so the prefix can move.
file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH to_templates "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/ecsgen/templates")
set_property(SOURCE cli/install.c PROPERTY COMPILE_DEFINITIONS
    "ECSGEN_BIN_TO_INCLUDE=\"${to_include}\""
    "ECSGEN_BIN_TO_TEMPLATES=\"${to_templates}\""
    "ECSGEN_M4=\"${M4_EXECUTABLE}\""
    "ECSGEN_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
set_property(SOURCE cli/run.c PROPERTY COMPILE_DEFINITIONS "ECSGEN_VERSION=\"${PROJECT_VERSION}\"")

add_executable(ecsgen main.c)
add_executable(ecsgen::ecsgen ALIAS ecsgen)
target_link_libraries(ecsgen PRIVATE ecsgen_tool)
ecsgen_warnings(ecsgen)

# Windows looks for a DLL beside the program.
if(LibClang_DLL)
    add_custom_command(TARGET ecsgen POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${LibClang_DLL}" "$<TARGET_FILE_DIR:ecsgen>")
endif()
