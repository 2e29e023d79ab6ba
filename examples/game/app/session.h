/* A game in progress: its world and its past, and what the player can do to them as a whole. */
#ifndef GAME_SESSION_H
#define GAME_SESSION_H

#include "history.h"
#include "view/view.h"

#include <ecsgen/inspector.h>

typedef struct {
    int threads;
    uint64_t seed;
    const char *save_path, *enemies_path;
} Settings;

typedef struct {
    Settings settings;
    eg_world *world;
    eg_inspector *inspector; /* may be NULL */
    History history;
    Controls controls; /* for the next step */
    Status status;
    int steps, notice_ticks;
    bool quit;
    Canvas scenery, canvas;
} Session;

/* An empty world that knows the game's types, or NULL. */
eg_world *new_world(int threads);

/* NULL if there is no memory, or if the enemies cannot be read. */
Session *session_new(Settings settings);
void session_free(Session *session);

/* Lets the time of one step pass: forward, backward or not at all. */
void session_tick(Session *session);

/* Draws on `canvas`. */
void session_draw(Session *session);

/* Each leaves the game as it was if it fails. */
void session_restart(Session *session);
void session_save(Session *session);
void session_load(Session *session);
void session_reload_enemies(Session *session);

/* Eases a time in the overlay toward the milliseconds since `start`, a value of SDL's performance counter. */
void note_time(float *ms, uint64_t start);

#endif
