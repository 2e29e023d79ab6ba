# Plays examples/game.
if(NOT ECSGEN_BUILD_EXAMPLES OR NOT TARGET SDL2::SDL2 OR NOT TARGET ecsgen::spatial OR NOT TARGET ecsgen::scene)
    return()
endif()

ecsgen_test(game SOURCES keys.c LIBRARIES game_parts
            DEFINITIONS "ENEMIES_FILE=\"${PROJECT_SOURCE_DIR}/examples/game/enemies.json\"")
# Only the tests of bad files may be told of an error. Undeclared access by a system is one.
set_tests_properties(game PROPERTIES FAIL_REGULAR_EXPRESSION "EG_ERR_(DEAD|CYCLE|REQUIRED|INVALID)")

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME game_screenshot
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/screenshot.py" $<TARGET_FILE:example_game>)
ecsgen_label(game_screenshot example_game examples)
