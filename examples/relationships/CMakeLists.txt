ecsgen_example(relationships SOURCES main.c HEADERS village.h)
