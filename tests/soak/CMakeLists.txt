ecsgen_test(soak SOURCES soak.c LIBRARIES test_zoo Threads::Threads)
ecsgen_test(server SOURCES server.c HEADERS server.h LIBRARIES test_support)
