ecsgen_example(collisions SOURCES main.c physics.c ../picture.c ../png_file.c HEADERS bodies.h)
