#include "../../png_file.h"
#include "app.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

static bool save_bmp(Canvas *canvas, const char *path) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas->pixels, ARENA_WIDTH, ARENA_HEIGHT, 24, sizeof canvas->pixels[0], SDL_PIXELFORMAT_RGB24);
    bool saved = surface && SDL_SaveBMP(surface, path) == 0;
    if (!saved) fprintf(stderr, "%s: %s\n", path, SDL_GetError());
    SDL_FreeSurface(surface);
    return saved;
}

bool save_screenshot(Canvas *canvas, const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && !SDL_strcasecmp(extension, ".bmp")) return save_bmp(canvas, path);
    return save_png(path, (const uint8_t *)canvas->pixels, ARENA_WIDTH, ARENA_HEIGHT);
}
