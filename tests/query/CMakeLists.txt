set(groups single pairs joins optional fields)
list(TRANSFORM groups REPLACE "(.+)" "cases/\\1.h" OUTPUT_VARIABLE case_headers)
list(TRANSFORM groups REPLACE "(.+)" "cases/\\1.c" OUTPUT_VARIABLE case_sources)

add_library(test_queries STATIC)
ecsgen_generate(test_queries MODULE queries HEADERS types.h changes.h ${case_headers})
ecsgen_warnings(test_queries)

ecsgen_test(query_property SOURCES property.c as_text.c facts.c ${case_sources}
            LIBRARIES test_queries test_support ecsgen::search DEFINITIONS "CASES_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/cases\"")
ecsgen_test(query_changed SOURCES changed.c LIBRARIES test_queries test_support)
ecsgen_test(query_walks SOURCES walks.c LIBRARIES test_queries test_support)
ecsgen_test(query_uniform SOURCES uniform.c HEADERS uniform.h LIBRARIES test_support)
ecsgen_test(query_staged SOURCES staged.c HEADERS staged.h LIBRARIES test_support LABELS threads)
ecsgen_test(query_sorted SOURCES sorted.c HEADERS sorted.h LIBRARIES test_support LABELS threads)
ecsgen_test(query_scale SOURCES scale.c HEADERS scale.h LIBRARIES test_support)
target_include_directories(test_query_scale PRIVATE "${PROJECT_SOURCE_DIR}/runtime")
