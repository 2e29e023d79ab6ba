# SDL's video and events for Emscripten, from the source tree that SDL_SOURCE names. It takes SDL's ready-made
# configuration, since SDL's own build spends many minutes probing the compiler.
cmake_minimum_required(VERSION 3.20)
project(sdl_for_browsers LANGUAGES C)

set(sources "")
foreach(folder . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file haptic haptic/dummy hidapi joystick
        joystick/emscripten render render/opengles2 render/software sensor sensor/dummy stdlib thread thread/pthread
        timer timer/unix video video/dummy video/emscripten video/yuv2rgb loadso/dlopen)
    file(GLOB found "${SDL_SOURCE}/src/${folder}/*.c")
    list(APPEND sources ${found})
endforeach()
add_library(SDL2 STATIC ${sources})
target_include_directories(SDL2 PUBLIC "$<BUILD_INTERFACE:${SDL_SOURCE}/include>" "$<INSTALL_INTERFACE:include/SDL2>")
target_compile_options(SDL2 PRIVATE -w)

install(TARGETS SDL2 EXPORT SDL2Config)
install(EXPORT SDL2Config NAMESPACE SDL2:: DESTINATION lib/cmake/SDL2)
install(DIRECTORY "${SDL_SOURCE}/include/" DESTINATION include/SDL2)
