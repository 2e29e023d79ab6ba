add_library(worlds_schema STATIC hooks.c)
ecsgen_generate(worlds_schema MODULE town HEADERS town.h)
ecsgen_generate(worlds_schema MODULE extra HEADERS extra.h)
target_link_libraries(worlds_schema PUBLIC test_support)
ecsgen_warnings(worlds_schema)

ecsgen_test(worlds LIBRARIES worlds_schema
    SOURCES main.c names.c active.c clone.c merge.c copy.c hash.c inspect.c clear.c footprint.c)
ecsgen_test(worlds_random LIBRARIES worlds_schema
    SOURCES main.c play.c observe.c compare.c properties.c out_of_memory.c)
