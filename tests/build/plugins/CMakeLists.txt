cmake_minimum_required(VERSION 3.20)
project(plugins C)
find_package(ecsgen REQUIRED)

add_executable(host host.c)
ecsgen_generate(host HEADERS life.h)
target_link_libraries(host PRIVATE ${CMAKE_DL_LIBS})

# A plugin links nothing of the host's. It generates the module that they share once more.
foreach(plugin healing poison)
    add_library(${plugin} MODULE ${plugin}.c)
    ecsgen_generate(${plugin} HEADERS life.h)
    ecsgen_generate(${plugin} HEADERS ${plugin}.h)
endforeach()
