/* The window, and the loop that keeps the steps in time with the clock. */
#include "app.h"
#include "keys.h"

#include <stdio.h>

/* After a longer stall the game slows down, and does not jump. */
enum { MOST_TICKS_A_FRAME = 6 };

static void show(SDL_Renderer *renderer, SDL_Texture *texture, const Canvas *canvas) {
    SDL_UpdateTexture(texture, NULL, canvas->pixels, sizeof canvas->pixels[0]);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
}

static void loop(Session *session, SDL_Renderer *renderer, SDL_Texture *texture) {
    const uint64_t tick = SDL_GetPerformanceFrequency() / STEPS_PER_SECOND;
    uint64_t played = SDL_GetPerformanceCounter(), shown = played;
    Keys keys = {0};
    while (!session->quit) {
        read_keys(&keys, session);
        uint64_t due = (SDL_GetPerformanceCounter() - played) / tick;
        if (!due) {
            SDL_Delay(1);
            continue;
        }
        played += due * tick;
        for (uint64_t i = 0; i < due && i < MOST_TICKS_A_FRAME; i++) session_tick(session);
        session_draw(session);
        show(renderer, texture, &session->canvas);
        note_time(&session->status.frame_ms, shown);
        shown = SDL_GetPerformanceCounter();
    }
}

/* Where it finds no display, SDL falls back on a driver that shows nothing. */
static bool open_display(void) {
    if (SDL_Init(SDL_INIT_VIDEO)) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_getenv("SDL_VIDEODRIVER") || (SDL_strcmp(driver, "offscreen") && SDL_strcmp(driver, "dummy")))
        return true;
    SDL_SetError("there is no display");
    return false;
}

bool play_in_window(Session *session) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *texture = NULL;
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (open_display() &&
        !SDL_CreateWindowAndRenderer(ARENA_WIDTH, ARENA_HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer))
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING, ARENA_WIDTH,
                                    ARENA_HEIGHT);

    bool opened = texture != NULL;
    if (opened) {
        SDL_SetWindowTitle(window, "Tether");
        SDL_RenderSetLogicalSize(renderer, ARENA_WIDTH, ARENA_HEIGHT);
        loop(session, renderer, texture);
    } else {
        fprintf(stderr, "Cannot open a window: %s.\nWithout one, try --frames 1500 --screenshot game.png\n",
                SDL_GetError());
    }
    if (renderer) SDL_DestroyRenderer(renderer); /* and its texture */
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
    return opened;
}
