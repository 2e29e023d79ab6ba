cmake_minimum_required(VERSION 3.20)
project(waiting C)
find_package(ecsgen REQUIRED)

# Slowly, so that a generator which does not wait comes too early.
function(build_header name)
    file(WRITE "${CMAKE_BINARY_DIR}/${name}.in" "enum { ${name} = 2 };\n")
    add_custom_command(OUTPUT ${name}.h COMMAND "${CMAKE_COMMAND}" -E sleep 0.3
                       COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_BINARY_DIR}/${name}.in" ${name}.h VERBATIM)
endfunction()

add_executable(game main.c)
ecsgen_generate(game HEADERS game.h)
target_include_directories(game PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

build_header(by_target)
add_custom_target(by_target DEPENDS by_target.h)
add_dependencies(game by_target)

build_header(among_sources)
target_sources(game PRIVATE among_sources.h)

add_subdirectory(maker)
target_link_libraries(game PRIVATE maker)
