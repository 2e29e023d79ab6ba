ecsgen_test(sparse SOURCES sparse.c HEADERS lab.h LIBRARIES test_support)

# sparse_schema(NAME FOLDER MODULE header... [SOURCES ...] [LIBRARIES ...]): another folder's schema, whose
# types that say EITHER_ are sparse.
function(sparse_schema name folder module)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "SOURCES;LIBRARIES")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ../${folder}/)
    list(TRANSFORM arg_SOURCES PREPEND ../${folder}/)
    if(NOT TARGET sparse_${name})
        add_library(sparse_${name} STATIC ${arg_SOURCES})
        target_compile_definitions(sparse_${name} PUBLIC SPARSE)
        target_link_libraries(sparse_${name} PUBLIC test_support ${arg_LIBRARIES})
        ecsgen_warnings(sparse_${name})
    endif()
    ecsgen_generate(sparse_${name} MODULE ${module} HEADERS ${arg_UNPARSED_ARGUMENTS})
endfunction()

# sparse_test(NAME FOLDER source... [LIBRARIES ...] ...): that folder's tests again, over such a schema.
function(sparse_test name folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LIBRARIES;LABELS;DEFINITIONS")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ../${folder}/)
    ecsgen_test(sparse_${name} SOURCES ${arg_UNPARSED_ARGUMENTS} LIBRARIES ${arg_LIBRARIES} LABELS ${arg_LABELS}
                DEFINITIONS ${arg_DEFINITIONS})
endfunction()

sparse_schema(zoo runtime zoo zoo.h SOURCES zoo.c LIBRARIES test_cast)
sparse_test(runtime runtime main.c bundles.c components.c dumps.c entities.c memory.c observers.c queue.c
            symmetric.c trees.c LIBRARIES sparse_zoo)

sparse_schema(queries query queries types.h changes.h
              cases/single.h cases/pairs.h cases/joins.h cases/optional.h cases/fields.h)
sparse_test(query_property query property.c as_text.c facts.c
            cases/single.c cases/pairs.c cases/joins.c cases/optional.c cases/fields.c
            LIBRARIES sparse_queries ecsgen::search DEFINITIONS "CASES_FOLDER=\"${PROJECT_SOURCE_DIR}/tests/query/cases\"")
sparse_test(query_changed query changed.c LIBRARIES sparse_queries)

sparse_schema(cells systems colony colony.h)
sparse_test(colony systems colony.c LIBRARIES sparse_cells LABELS threads)
sparse_schema(crew systems crew crew.h SOURCES probes.c)
sparse_schema(crew systems annex annex.h)
sparse_schema(crew systems yard yard.h)
target_compile_options(sparse_crew PUBLIC -UNDEBUG) # so that access is checked
sparse_test(ticks systems ticks.c LIBRARIES sparse_crew LABELS threads)
sparse_test(misuse systems misuse.c LIBRARIES sparse_crew)

sparse_schema(town worlds town town.h SOURCES hooks.c)
sparse_schema(town worlds extra extra.h)
sparse_test(worlds worlds main.c active.c clone.c merge.c copy.c hash.c clear.c
            play.c observe.c compare.c properties.c out_of_memory.c LIBRARIES sparse_town)

sparse_schema(arena delta arena arena.h SOURCES arena.c LIBRARIES ecsgen::delta)
sparse_test(deltas delta behaviour.c properties.c LIBRARIES sparse_arena)

foreach(module horde rival stranger)
    sparse_schema(horde prefabs ${module} ${module}.h)
endforeach()
sparse_test(prefabs prefabs instances.c queries.c LIBRARIES sparse_horde)

if(NOT TARGET ecsgen_scene)
    return()
endif()
sparse_schema(saga scene saga saga.h SOURCES quest_hooks.c LIBRARIES ecsgen::scene Jansson::Jansson)
foreach(module overlaps prefabs quests)
    sparse_schema(saga scene ${module} ${module}.h)
endforeach()
sparse_test(scenes scene main.c by_name.c edited.c instances.c memory.c random_worlds.c version_1.c worlds.c
            LIBRARIES sparse_saga DEFINITIONS "SCENE_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/../scene\"")

if(UNIX)
    sparse_schema(toy model toy toy.h LIBRARIES ecsgen::scene)
    sparse_schema(toy model spy spy.h)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/../model" ../model/*.c)
    sparse_test(model model ${sources} LIBRARIES sparse_toy)
endif()
