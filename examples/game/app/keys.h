/* Turns SDL's events into the player's wishes. */
#ifndef GAME_KEYS_H
#define GAME_KEYS_H

#include "session.h"

#include <SDL.h>

/* Keys go by their place, so WASD is the same square on any layout. All zeros: none is held. */
typedef struct {
    bool held[SDL_NUM_SCANCODES];
} Keys;

/* Empties SDL's queue of events. */
void read_keys(Keys *keys, Session *session);

#endif
