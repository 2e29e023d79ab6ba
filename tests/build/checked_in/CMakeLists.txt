cmake_minimum_required(VERSION 3.20)
project(checked_in C)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/ecsgen")
    add_subdirectory(ecsgen)
else()
    find_package(ecsgen REQUIRED)
endif()

add_executable(game main.c)
ecsgen_generate(game HEADERS game.h CHECKED_IN generated)
