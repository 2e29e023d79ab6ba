ecsgen_test(by_id SOURCES calls.c new_types.c HEADERS farm.h LIBRARIES test_support ecsgen::scene)
