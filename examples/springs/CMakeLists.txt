ecsgen_example(springs SOURCES main.c ../picture.c ../png_file.c HEADERS cloth.h)
