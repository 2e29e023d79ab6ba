find_package(Lua 5.4 EXACT QUIET)
if(NOT LUA_FOUND OR CMAKE_CROSSCOMPILING)
    message(STATUS "ecsgen: leaving out the example modding, which needs Lua 5.4 (liblua5.4-dev)")
    return()
endif()

ecsgen_example(modding SOURCES main.c binding.c HEADERS dungeon.h LIBRARIES ecsgen::search ${LUA_LIBRARIES}
               DEFINITIONS "SCRIPT_FILE=\"${CMAKE_CURRENT_SOURCE_DIR}/poison.lua\"")
target_include_directories(example_modding SYSTEM PRIVATE "${LUA_INCLUDE_DIR}")
