add_library(systems_probes STATIC probes.c)
target_link_libraries(systems_probes PUBLIC test_support)
target_compile_options(systems_probes PUBLIC -UNDEBUG) # so that access is checked
foreach(module crew annex yard)
    ecsgen_generate(systems_probes HEADERS ${module}.h)
endforeach()
ecsgen_warnings(systems_probes)

foreach(name order misuse ticks threads)
    ecsgen_test(systems_${name} SOURCES ${name}.c LIBRARIES systems_probes LABELS threads)
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS)
    ecsgen_test(systems_refused_threads SOURCES refused_threads.c LIBRARIES systems_probes)
    target_link_options(test_systems_refused_threads PRIVATE LINKER:--wrap=pthread_create)
endif()
ecsgen_test(systems_colony SOURCES colony.c HEADERS colony.h LIBRARIES test_support LABELS threads)
ecsgen_test(systems_turns SOURCES turns.c HEADERS turns.h LIBRARIES test_support)
target_compile_options(test_systems_turns PRIVATE -UNDEBUG)

if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME systems_explained
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/same-stages" $<TARGET_FILE:ecsgen::ecsgen>
                     "${CMAKE_CURRENT_SOURCE_DIR}/crew.h" $<TARGET_FILE:systems_stages>)
    ecsgen_program(systems_stages SOURCES stages.c LIBRARIES systems_probes)
endif()
