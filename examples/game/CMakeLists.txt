set(libraries ecsgen::spatial ecsgen::scene SDL2::SDL2)
ecsgen_have_libraries(complete "the example game" ${libraries})
if(NOT complete)
    return()
endif()

# Everything but main, so that the tests can play too.
add_library(game_parts STATIC
    rules/collisions.c rules/damage.c rules/effects.c rules/enemies.c rules/inventory.c rules/motion.c
    rules/ship.c rules/turrets.c
    view/canvas.c view/font.c view/overlay.c view/scenery.c view/shapes.c view/things.c
    app/autopilot.c app/history.c app/keys.c app/screenshot.c app/session.c app/window.c ../png_file.c)
target_include_directories(game_parts PUBLIC .)
target_link_libraries(game_parts PUBLIC ${libraries} $<$<BOOL:${UNIX}>:m>)
if(TARGET ecsgen::inspector)
    target_link_libraries(game_parts PUBLIC ecsgen::inspector)
else()
    target_sources(game_parts PRIVATE app/no_inspector.c)
endif()
ecsgen_warnings(game_parts)
ecsgen_generate(game_parts MODULE game HEADERS components.h queries.h systems.h)

# The game reads the file where it is edited. A page has no such folder, so it carries a copy.
set(enemies "${CMAKE_CURRENT_SOURCE_DIR}/enemies.json")
ecsgen_example(game SOURCES main.c LIBRARIES game_parts LABELS threads ARGS --frames 600
               DEFINITIONS "ENEMIES_FILE=\"$<IF:$<BOOL:${EMSCRIPTEN}>,/enemies.json,${enemies}>\"")
if(EMSCRIPTEN)
    set_target_properties(example_game PROPERTIES SUFFIX .html LINK_DEPENDS "${enemies}")
    string(REPLACE "@" "@@" enemies "${enemies}")
    target_link_options(example_game PRIVATE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME=0
                        "SHELL:--shell-file \"${CMAKE_CURRENT_SOURCE_DIR}/app/page.html\""
                        "SHELL:--embed-file \"${enemies}@/enemies.json\"")
endif()
