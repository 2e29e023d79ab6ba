if(NOT TARGET CivetWeb::CivetWeb)
    return()
endif()

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT page.c
    COMMAND ${CMAKE_COMMAND} -P "${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake" page.c ${page}
    DEPENDS Embed.cmake ${page}
    COMMENT "Embedding the inspector's page"
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ecsgen_inspector ${sources} "${CMAKE_CURRENT_BINARY_DIR}/page.c")
target_include_directories(ecsgen_inspector PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_definitions(ecsgen_inspector PRIVATE _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_link_libraries(ecsgen_inspector PUBLIC ecsgen_runtime PRIVATE ecsgen_search CivetWeb::CivetWeb)
ecsgen_warnings(ecsgen_inspector)
