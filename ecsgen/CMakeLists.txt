# All but main() is a library, so that tests can run the tool in their own process.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c model/*.c grammar/*.c parse/*.c resolve/*.c emit/*.c cli/*.c)
add_library(ecsgen_tool STATIC ${sources})
target_include_directories(ecsgen_tool PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(ecsgen_tool PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(ecsgen_tool PRIVATE LibClang::LibClang)
ecsgen_warnings(ecsgen_tool)

# An installed tool finds its files by these paths from its own folder, so the prefix can move.
file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH to_templates "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/ecsgen/templates")
set_property(SOURCE cli/install.c PROPERTY COMPILE_DEFINITIONS
    "ECSGEN_BIN_TO_INCLUDE=\"${to_include}\""
    "ECSGEN_BIN_TO_TEMPLATES=\"${to_templates}\""
    "ECSGEN_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
set_property(SOURCE cli/run.c PROPERTY COMPILE_DEFINITIONS "ECSGEN_VERSION=\"${PROJECT_VERSION}\"")

add_executable(ecsgen main.c)
add_executable(ecsgen::ecsgen ALIAS ecsgen)
target_link_libraries(ecsgen PRIVATE ecsgen_tool)
ecsgen_warnings(ecsgen)
