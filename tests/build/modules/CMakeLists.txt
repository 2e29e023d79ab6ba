cmake_minimum_required(VERSION 3.20)
project(modules C)
find_package(ecsgen REQUIRED)

# A module in a library, named by its header.
add_subdirectory(physics)

# Two modules on one target. One has two headers of the same name, given in two calls.
add_executable(game main.c)
target_link_libraries(game PRIVATE physics)
ecsgen_generate(game MODULE combat HEADERS a/types.h)
ecsgen_generate(game MODULE combat HEADERS b/types.h)
ecsgen_generate(game HEADERS audio.h FLAGS -DONLY_FOR_THE_PARSER)

# One module on a second target, which is from another directory.
add_subdirectory(tools)
ecsgen_generate(editor HEADERS audio.h FLAGS -DONLY_FOR_THE_PARSER)
