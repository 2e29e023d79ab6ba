/* The last few seconds, as a ring of exact copies of the world. */
#ifndef GAME_HISTORY_H
#define GAME_HISTORY_H

#include <ecsgen/runtime.h>

enum { HISTORY_LENGTH = 150 };

/* All zeros is an empty one. */
typedef struct {
    eg_world *copies[HISTORY_LENGTH]; /* made on first use, and reused from then on */
    int next, count;
} History;

void history_push(History *history, eg_world *world);

/* Takes the world back to the newest copy, if there is one. */
void history_pop(History *history, eg_world *world);

void history_free(History *history);

#endif
