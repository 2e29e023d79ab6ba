ecsgen_example(hierarchy SOURCES main.c HEADERS orbits.h LIBRARIES ecsgen::spatial LABELS threads)
