/* The window, and the loop that keeps the steps in time with the clock. */
#include "app.h"
#include "keys.h"

#include <stdio.h>
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

/* After a longer stall the game slows down, and does not jump. */
enum { MOST_TICKS_A_FRAME = 6 };

static void show(SDL_Renderer *renderer, SDL_Texture *texture, const Canvas *canvas) {
    SDL_UpdateTexture(texture, NULL, canvas->pixels, sizeof canvas->pixels[0]);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
}

typedef struct {
    Session *session;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Keys keys;
    uint64_t played, shown; /* by SDL's performance counter */
} Play;

/* Takes the steps that are due and shows the result. False if none is due yet. */
static bool play_frame(Play *play) {
    const uint64_t tick = SDL_GetPerformanceFrequency() / STEPS_PER_SECOND;
    Session *session = play->session;
    read_keys(&play->keys, session);
    uint64_t due = (SDL_GetPerformanceCounter() - play->played) / tick;
    if (!due) return false;
    play->played += due * tick;
    for (uint64_t i = 0; i < due && i < MOST_TICKS_A_FRAME; i++)
        if (eg_inspector_poll(session->inspector)) session_tick(session);
    session_draw(session);
    show(play->renderer, play->texture, &session->canvas);
    note_time(&session->status.frame_ms, play->shown);
    play->shown = SDL_GetPerformanceCounter();
    return true;
}

#ifdef __EMSCRIPTEN__
static void play_browser_frame(void *play) {
    play_frame(play);
}
#endif

static void loop(Session *session, SDL_Renderer *renderer, SDL_Texture *texture) {
    static Play play; /* a browser leaves this function, and then calls for each frame */
    play = (Play){.session = session, .renderer = renderer, .texture = texture};
    play.played = play.shown = SDL_GetPerformanceCounter();
#ifdef __EMSCRIPTEN__
    emscripten_set_main_loop_arg(play_browser_frame, &play, 0, true);
#endif
    while (!session->quit)
        if (!play_frame(&play)) SDL_Delay(1);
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
