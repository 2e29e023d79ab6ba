cmake_minimum_required(VERSION 3.20)
project(everything C CXX)
find_package(ecsgen REQUIRED)

add_executable(everything everything.cpp)
ecsgen_generate(everything HEADERS farm.h)
set_target_properties(everything PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_compile_options(everything PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Werror)

if(TARGET ecsgen::spatial AND TARGET ecsgen::scene)
    target_link_libraries(everything PRIVATE ecsgen::spatial ecsgen::scene)
    target_compile_definitions(everything PRIVATE WITH_OPTIONAL_LIBRARIES)
endif()
