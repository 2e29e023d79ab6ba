# Today's core workloads, built with another version of ecsgen: the source tree that BASELINE names.
cmake_minimum_required(VERSION 3.20)
project(bench_baseline LANGUAGES C)
add_subdirectory("${BASELINE}" ecsgen)

include(../ecsgen/Core.cmake)
add_executable(bench_baseline ../harness/harness.c ../harness/inputs.c ../harness/main.c)
target_include_directories(bench_baseline PRIVATE ..)
target_link_libraries(bench_baseline PRIVATE m)
include(../harness/Alignment.cmake)
align_code(bench_baseline)
add_core_workloads(bench_baseline)
