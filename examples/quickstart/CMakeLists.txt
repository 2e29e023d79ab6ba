ecsgen_example(quickstart SOURCES main.c HEADERS road.h)
