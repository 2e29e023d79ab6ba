build_header(of_library)
add_library(maker STATIC maker.c of_library.h)
target_include_directories(maker PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
