# One driver for each contender. tests/bench/run builds and compares them.

add_library(bench_harness OBJECT harness/harness.c harness/inputs.c harness/main.c)
target_include_directories(bench_harness PUBLIC .)
ecsgen_warnings(bench_harness)

# bench_driver(NAME ...): the program bench_NAME; the rest is as for ecsgen_program.
function(bench_driver name)
    ecsgen_program(bench_${name} ${ARGN} LIBRARIES bench_harness)
endfunction()

bench_driver(arrays SOURCES arrays/eaters.c arrays/entities.c arrays/joins.c arrays/pairs.c arrays/trees.c)

include(ecsgen/Core.cmake)
bench_driver(ecsgen SOURCES ecsgen/systems.c ecsgen/worlds.c)
add_core_workloads(bench_ecsgen)
ecsgen_generate(bench_ecsgen HEADERS ecsgen/jobs.h)
target_sources(bench_ecsgen PRIVATE ecsgen/messages.c)
ecsgen_generate(bench_ecsgen HEADERS ecsgen/messages.h)
target_sources(bench_ecsgen PRIVATE ecsgen/prefabs.c)
ecsgen_generate(bench_ecsgen HEADERS ecsgen/horde.h)
if(TARGET ecsgen::spatial)
    target_sources(bench_ecsgen PRIVATE ecsgen/spatial.c)
    target_link_libraries(bench_ecsgen PRIVATE ecsgen::spatial)
endif()
if(TARGET ecsgen::scene)
    target_sources(bench_ecsgen PRIVATE ecsgen/scenes.c)
    target_link_libraries(bench_ecsgen PRIVATE ecsgen::scene)
endif()

find_package(flecs QUIET)
if(TARGET flecs::flecs_static)
    bench_driver(flecs LIBRARIES flecs::flecs_static SOURCES
        flecs/addons.c flecs/driver.c flecs/eaters.c flecs/entities.c flecs/game.c flecs/pairs.c flecs/trees.c)
    # flecs's idiom is descriptors with most members left out.
    target_compile_options(bench_flecs PRIVATE -Wno-missing-field-initializers -Wno-missing-braces)
else()
    message(STATUS "ecsgen: a static flecs was not found; leaving it out of the benchmark")
endif()

find_package(EnTT QUIET)
if(EnTT_FOUND)
    enable_language(CXX)
    include(CheckSourceCompiles)
    set(CMAKE_REQUIRED_LIBRARIES EnTT::EnTT)
    check_source_compiles(CXX "#include <entt/core/type_traits.hpp>\nint main() {}" ECSGEN_ENTT_COMPILES)
endif()
if(EnTT_FOUND AND ECSGEN_ENTT_COMPILES)
    bench_driver(entt LIBRARIES EnTT::EnTT SOURCES entt/eaters.cpp entt/entities.cpp entt/pairs.cpp entt/trees.cpp)
    file(GENERATE OUTPUT entt-include.txt CONTENT "$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>")
else()
    message(STATUS "ecsgen: no EnTT was found that this compiler accepts; leaving it out of the benchmark")
endif()
