if(NOT TARGET ecsgen_scene)
    return()
endif()

add_library(scene_schema STATIC)
ecsgen_generate(scene_schema MODULE saga HEADERS saga.h)

ecsgen_test(scenes
    SOURCES main.c edited.c evolution.c failures.c files.c memory.c numbers.c other_module.c random_worlds.c values.c
            version_1.c worlds.c
    HEADERS extra.h
    LIBRARIES scene_schema ecsgen_scene test_support Jansson::Jansson
    DEFINITIONS "SCENE_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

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
