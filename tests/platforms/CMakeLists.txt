# Programs that need no cmocka, so that tests/cross can run them on every platform.

# platform_test(NAME ...): the program NAME/main.c, which must print NAME/expected.txt.
function(platform_test name)
    ecsgen_program(platform_${name} SOURCES ${name}/main.c ${ARGN})
    set_target_properties(platform_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    if(ECSGEN_BUILD_TESTS)
        ecsgen_output_test(platform_${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}/expected.txt")
    endif()
endfunction()

platform_test(threads HEADERS threads/swarm.h)
if(TARGET ecsgen::scene)
    platform_test(exchange HEADERS exchange/convoy.h LIBRARIES ecsgen::scene ecsgen::delta ecsgen::search)
endif()

# A module in a shared library, which generates the module that it shares with the program once more.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT EMSCRIPTEN AND (WIN32 OR NOT CMAKE_EXE_LINKER_FLAGS MATCHES -static))
    add_library(platform_plugin SHARED modules/plugin.c)
    ecsgen_generate(platform_plugin HEADERS modules/stock.h)
    ecsgen_generate(platform_plugin HEADERS modules/plugin.h)
    ecsgen_warnings(platform_plugin)
    set_target_properties(platform_plugin PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules")
    platform_test(modules HEADERS modules/stock.h LIBRARIES platform_plugin)
    if(ECSGEN_BUILD_TESTS)
        # Both define the module's descriptors, on purpose.
        set_tests_properties(platform_modules PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_odr_violation=1)
    endif()
endif()

# The generator's layer over the system. Under qemu a program cannot start itself.
if(WIN32 OR APPLE OR NOT CMAKE_CROSSCOMPILING)
    set(base "${PROJECT_SOURCE_DIR}/ecsgen/base")
    platform_test(tool_os "${base}/file.c" "${base}/list.c" "${base}/memory.c" "${base}/text.c"
                  "${base}/os_$<IF:$<BOOL:${WIN32}>,windows,posix>.c" LIBRARIES $<$<BOOL:${WIN32}>:shell32>)
    target_include_directories(platform_tool_os PRIVATE "${PROJECT_SOURCE_DIR}/ecsgen")
    target_compile_options(platform_tool_os PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)
endif()
