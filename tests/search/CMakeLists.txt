ecsgen_test(search SOURCES search.c HEADERS farm.h LIBRARIES ecsgen::search test_support)
