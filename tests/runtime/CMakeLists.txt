add_library(test_cast STATIC cast.c)
ecsgen_warnings(test_cast)
target_link_libraries(test_cast PUBLIC test_support)

add_library(test_zoo STATIC zoo.c)
ecsgen_warnings(test_zoo)
ecsgen_generate(test_zoo HEADERS zoo.h)
target_link_libraries(test_zoo PUBLIC test_cast)

ecsgen_test(runtime HEADERS crowd.h LIBRARIES test_zoo Threads::Threads
    SOURCES bundles.c components.c crowd.c damage.c dumps.c entities.c folklore.c frames.c handlers.c
            limits.c main.c memory.c misuse.c observers.c queue.c registration.c sizes.c
            symmetric.c toggles.c trees.c wildcards.c)
ecsgen_generate(test_runtime HEADERS sizes.h)
set_source_files_properties(damage.c PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/runtime")

ecsgen_test(dense_relations SOURCES dense.c HEADERS dense.h LIBRARIES test_support)
ecsgen_test(scattered_relations SOURCES scattered.c HEADERS scattered.h LIBRARIES test_support)

# The same tests over each way of storing a relation.
add_subdirectory(stores stores/sparse)
set(FRAGMENTING ON)
add_subdirectory(stores stores/fragmenting)
