cmake_minimum_required(VERSION 3.20)
project(game C)

option(WITH_FUEL "Declare the component Fuel" ON)

if(NOT ECSGEN_FROM)
    find_package(ecsgen REQUIRED)
elseif(ECSGEN_FROM STREQUAL "subdirectory")
    add_subdirectory(ecsgen)
else()
    include(FetchContent)
    FetchContent_Declare(ecsgen GIT_REPOSITORY "${ECSGEN_FROM}" GIT_TAG main)
    FetchContent_MakeAvailable(ecsgen)
endif()

add_library(tuning INTERFACE)
target_include_directories(tuning INTERFACE config)
if(WITH_FUEL)
    target_compile_definitions(tuning INTERFACE WITH_FUEL)
endif()

add_executable(game src/main.c)
ecsgen_generate(game MODULE game HEADERS src/game.h config/tuning.h)

# All of this comes after ecsgen_generate, and the parser needs or must survive each line.
target_link_libraries(game tuning)
target_compile_definitions(game PRIVATE "$<$<COMPILE_LANGUAGE:C>:TITLE=\"a b, c\">")
target_compile_options(game PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Werror)
set_target_properties(game PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
