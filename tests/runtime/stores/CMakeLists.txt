set(store sparse)
if(FRAGMENTING)
    set(store fragmenting)
endif()
ecsgen_test(${store}_relations SOURCES pairs.c queries.c HEADERS bonds.h LIBRARIES test_cast
            DEFINITIONS $<$<BOOL:${FRAGMENTING}>:FRAGMENTING>)
