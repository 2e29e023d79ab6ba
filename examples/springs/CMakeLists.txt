ecsgen_example(springs SOURCES main.c ../picture.c HEADERS cloth.h)
