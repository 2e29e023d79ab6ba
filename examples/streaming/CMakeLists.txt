ecsgen_example(streaming SOURCES main.c HEADERS camp.h LIBRARIES ecsgen::scene Threads::Threads LABELS threads
               DEFINITIONS "LEVEL_FILE=\"${CMAKE_CURRENT_SOURCE_DIR}/level.json\"")
