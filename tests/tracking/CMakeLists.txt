foreach(name tracking tracking_sparse)
    add_library(${name}_army STATIC army.c)
    target_link_libraries(${name}_army PUBLIC test_support)
    target_compile_options(${name}_army PUBLIC -UNDEBUG) # so that access is checked
    ecsgen_generate(${name}_army HEADERS army.h)
    ecsgen_warnings(${name}_army)

    ecsgen_test(${name} SOURCES keys.c recovery.c tracked.c watched.c LIBRARIES ${name}_army LABELS threads)
    ecsgen_test(${name}_model SOURCES model.c LIBRARIES ${name}_army LABELS threads)
endforeach()
target_compile_definitions(tracking_sparse_army PUBLIC ARMY_IS_SPARSE)

if(TARGET ecsgen::scene)
    ecsgen_test(tracking_arrivals SOURCES arrivals.c LIBRARIES tracking_army ecsgen::scene ecsgen::delta)
endif()
