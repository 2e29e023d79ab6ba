# Each folder uses only those before it.
file(GLOB sources CONFIGURE_DEPENDS base/*.c storage/*.c relations/*.c query/*.c world/*.c
    transfer/*.c inspect/*.c schedule/*.c)

add_library(ecsgen_runtime ${sources})
target_include_directories(ecsgen_runtime
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ecsgen_runtime PRIVATE Threads::Threads)
ecsgen_warnings(ecsgen_runtime)

add_subdirectory(scene)
