cmake_minimum_required(VERSION 3.20)
project(flags C)
find_package(ecsgen REQUIRED)

add_executable(game main.c)
ecsgen_generate(game HEADERS game.h)
ecsgen_generate(game HEADERS sound.h)

# Each of these gives the component one more field.
target_compile_options(game PRIVATE "SHELL:-D IN_SHELL -D 'QUOTED=\"a, b > c\"'" -D IN_TWO_WORDS
                       -Wp,-DFOR_PREPROCESSOR "SHELL:-Xpreprocessor -DPASSED_ON" -funsigned-char -fno-ident)
string(APPEND CMAKE_C_FLAGS " -D SET_LATE")
target_precompile_headers(game PRIVATE <limits.h> precompiled.h)
set_target_properties(game PROPERTIES COMPILE_FLAGS -DOLD_PROPERTY C_STANDARD 11 C_EXTENSIONS OFF UNITY_BUILD ON)
