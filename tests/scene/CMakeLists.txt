if(NOT TARGET ecsgen_scene)
    return()
endif()

add_library(scene_schema STATIC quest_hooks.c)
foreach(module saga overlaps prefabs quests)
    ecsgen_generate(scene_schema MODULE ${module} HEADERS ${module}.h)
endforeach()

ecsgen_test(scenes
    SOURCES main.c by_name.c edited.c evolution.c failures.c files.c instances.c memory.c numbers.c other_module.c
            quests.c random_worlds.c unions.c values.c version_1.c worlds.c
    HEADERS extra.h
    LIBRARIES scene_schema ecsgen_scene test_support Jansson::Jansson
    DEFINITIONS "SCENE_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
if(TARGET ecsgen_spatial)
    target_sources(test_scenes PRIVATE transforms.c)
    target_link_libraries(test_scenes PRIVATE ecsgen_spatial)
endif()

find_program(Python3_EXECUTABLE python3 REQUIRED)
set(made "${CMAKE_CURRENT_BINARY_DIR}/made")
set(ECSGEN_TYPE_SEED 1 CACHE STRING "The seed of the types that test_random_types makes up")
add_custom_command(OUTPUT "${made}/made.h" "${made}/made_marks.inc" DEPENDS make_types.py VERBATIM
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/make_types.py" "${made}" ${ECSGEN_TYPE_SEED} 150)
ecsgen_test(random_types SOURCES random_types.c "${made}/made_marks.inc" MODULE made HEADERS "${made}/made.h"
            LIBRARIES ecsgen_scene test_support)

# Locales with other decimal points, made here because few machines have them.
find_program(LOCALEDEF_EXECUTABLE localedef)
if(LOCALEDEF_EXECUTABLE AND EXISTS /usr/share/i18n/locales/ps_AF AND NOT CMAKE_CROSSCOMPILING)
    foreach(name de_DE ps_AF)
        set(folder "${CMAKE_CURRENT_BINARY_DIR}/locales/${name}")
        add_custom_command(OUTPUT "${folder}/LC_NUMERIC"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND "${LOCALEDEF_EXECUTABLE}" -i ${name} -f UTF-8 "${folder}" VERBATIM)
        target_sources(test_scenes PRIVATE "${folder}/LC_NUMERIC")
    endforeach()
    target_compile_definitions(test_scenes PRIVATE "LOCALE_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}/locales\"")
endif()
