# It starts a thread of its own, through POSIX.
find_package(Threads QUIET)
if(CMAKE_USE_PTHREADS_INIT AND NOT EMSCRIPTEN)
    ecsgen_example(streaming SOURCES main.c HEADERS camp.h LIBRARIES ecsgen::scene Threads::Threads LABELS threads
                   DEFINITIONS "LEVEL_FILE=\"${CMAKE_CURRENT_SOURCE_DIR}/level.json\"")
endif()
