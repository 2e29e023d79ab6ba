add_library(delta_schema STATIC arena.c)
ecsgen_generate(delta_schema HEADERS arena.h)
target_link_libraries(delta_schema PUBLIC ecsgen::delta test_support)
ecsgen_warnings(delta_schema)

ecsgen_test(deltas SOURCES behaviour.c properties.c LIBRARIES delta_schema)
