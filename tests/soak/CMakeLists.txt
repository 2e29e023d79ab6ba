ecsgen_test(soak SOURCES soak.c LIBRARIES test_zoo Threads::Threads)
