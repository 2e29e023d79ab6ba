add_library(tracking_army STATIC army.c)
target_link_libraries(tracking_army PUBLIC test_support)
target_compile_options(tracking_army PUBLIC -UNDEBUG) # so that access is checked
ecsgen_generate(tracking_army HEADERS army.h)
ecsgen_warnings(tracking_army)

ecsgen_test(tracking SOURCES keys.c recovery.c tracked.c watched.c LIBRARIES tracking_army LABELS threads)
ecsgen_test(tracking_model SOURCES model.c LIBRARIES tracking_army LABELS threads)
if(TARGET ecsgen::scene)
    ecsgen_test(tracking_arrivals SOURCES arrivals.c LIBRARIES tracking_army ecsgen::scene ecsgen::delta)
endif()
