ecsgen_example(inspector SOURCES main.c rules.c stopwatch.c MODULE fleets HEADERS fleets.h
               LIBRARIES ecsgen::inspector ARGS --frames 3)
