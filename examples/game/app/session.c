#include "session.h"

#include "rules/rules.h"

#include <SDL.h>
#include <ecsgen/scene.h>
#include <stdlib.h>

/* A rewind goes back one copy a tick, so it runs this many times as fast as play. */
enum { STEPS_PER_COPY = 2 };

eg_world *new_world(int threads) {
    eg_world *world = eg_world_new(&(eg_world_options){.threads = threads});
    if (world && spatial_register(world) == EG_OK && game_register(world) == EG_OK) return world;
    eg_world_free(world);
    return NULL;
}

static void notify(Session *session, const char *notice) {
    session->status.notice = notice;
    session->notice_ticks = 2 * STEPS_PER_SECOND;
}

/* The session keeps its first world, which an inspector may be showing. */
static void replace_world(Session *session, eg_world *world) {
    if (session->world) {
        eg_world_copy(session->world, world);
        eg_world_free(world);
    } else {
        session->world = world;
    }
    session->history.count = 0;
    session->steps = 0;
}

static void step(Session *session) {
    Controls_set(session->world, session->controls);
    session->controls.use = 0;
    eg_run(session->world);
    eg_frame_end(session->world);
}

/* With `update`, a prefab that the world has already keeps its id, and so its instances. */
static bool read_enemies(Session *session, eg_world *world) {
    eg_status status =
        eg_scene_load(world, session->settings.enemies_path, &(eg_scene_options){.update = true});
    if (status != EG_OK) notify(session, "could not read the enemies");
    return status == EG_OK;
}

void session_reload_enemies(Session *session) {
    if (!read_enemies(session, session->world)) return;
    session->history.count = 0; /* a rewind would bring the old ones back */
    notify(session, "enemies reloaded");
}

void session_restart(Session *session) {
    eg_world *world = new_world(session->settings.threads);
    if (!world) return;
    if (!read_enemies(session, world)) {
        eg_world_free(world);
        return;
    }
    Dice_set(world, (Dice){session->settings.seed++});
    launch_ship(world);
    replace_world(session, world);
    step(session); /* puts everything in its place */
}

void session_save(Session *session) {
    notify(session, eg_scene_save(session->world, session->settings.save_path, NULL) == EG_OK
                        ? "saved"
                        : "could not save");
}

/* Loading adds to a world, so it goes into a new one. */
void session_load(Session *session) {
    eg_world *world = new_world(session->settings.threads);
    if (world && eg_scene_load(world, session->settings.save_path, NULL) == EG_OK &&
        Roster_get(world)->light) {
        replace_world(session, world);
        notify(session, "loaded");
    } else {
        eg_world_free(world);
        notify(session, "could not load");
    }
}

Session *session_new(Settings settings) {
    Session *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    session->settings = settings;
    session->status = (Status){.threads = settings.threads, .statistics = true};
    draw_scenery(&session->scenery);
    session->canvas = session->scenery;
    session_restart(session);
    if (session->world) return session;
    free(session);
    return NULL;
}

void session_free(Session *session) {
    eg_inspector_close(session->inspector);
    history_free(&session->history);
    eg_world_free(session->world);
    free(session);
}

void note_time(float *ms, uint64_t start) {
    float taken = 1000 * (float)(SDL_GetPerformanceCounter() - start) / (float)SDL_GetPerformanceFrequency();
    *ms = *ms == 0 ? taken : glm_lerp(*ms, taken, 0.1F);
}

static void go_forward(Session *session) {
    /* Once the game is lost the history stands still, so that a rewind can always undo the loss. */
    if (!is_lost(session->world) && session->steps++ % STEPS_PER_COPY == 0)
        history_push(&session->history, session->world);
    step(session);
    session->status.best_score = SDL_max(session->status.best_score, Progress_get(session->world)->score);
}

void session_tick(Session *session) {
    uint64_t start = SDL_GetPerformanceCounter();
    if (session->status.rewinding)
        history_pop(&session->history, session->world);
    else if (!session->status.paused)
        go_forward(session);
    note_time(&session->status.step_ms, start);

    session->status.past = (float)session->history.count / HISTORY_LENGTH;
    if (session->status.notice && --session->notice_ticks == 0) session->status.notice = NULL;
}

void session_draw(Session *session) {
    uint64_t start = SDL_GetPerformanceCounter();
    session->canvas = session->scenery;
    draw_things(&session->canvas, session->world);
    draw_overlay(&session->canvas, session->world, &session->status);
    note_time(&session->status.draw_ms, start);
}
