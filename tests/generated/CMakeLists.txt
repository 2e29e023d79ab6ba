# What the templates write, compiled and run.

ecsgen_test(generated_program SOURCES program/test_program.c MODULE game HEADERS program/game.h)
ecsgen_test(generated_reflection SOURCES reflection/test_reflection.c MODULE shapes HEADERS reflection/shapes.h
            LIBRARIES test_support)
