find_package(ecsgen REQUIRED)
add_library(physics STATIC)
ecsgen_generate(physics HEADERS bodies.h)
