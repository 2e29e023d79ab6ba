ecsgen_example(collisions SOURCES main.c physics.c ../picture.c HEADERS bodies.h)
