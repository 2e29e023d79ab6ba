# It uses POSIX sockets.
if(UNIX AND NOT EMSCRIPTEN)
    ecsgen_example(network SOURCES main.c wire.c HEADERS herd.h LIBRARIES ecsgen::delta)
endif()
