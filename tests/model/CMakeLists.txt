if(NOT UNIX OR NOT TARGET ecsgen_scene)
    message(STATUS "Left out the model test: it needs fork and ecsgen::scene")
    return()
endif()

ecsgen_test(model
    SOURCES check.c choose.c compare.c driver.c facts.c frames.c loops.c main.c naive.c perform.c rows.c rules.c
            shrink.c trace.c transplant.c types.c worlds.c
    HEADERS toy.h
    LIBRARIES test_support ecsgen::scene)
ecsgen_generate(test_model HEADERS spy.h)
