ecsgen_have_libraries(complete "the inspector's tests" ecsgen::inspector)
if(complete AND UNIX)
    ecsgen_test(inspector SOURCES client.c guards.c looking.c editing.c HEADERS shop.h
                LIBRARIES test_support ecsgen::inspector Threads::Threads LABELS threads)
    # It mostly waits for servers to stop, so it starts early and runs beside the others.
    set_tests_properties(inspector PROPERTIES COST 1000)
endif()
