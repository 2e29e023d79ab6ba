#include "history.h"

#include "session.h"

void history_push(History *history, eg_world *world) {
    eg_world **copy = &history->copies[history->next];
    if (!*copy) *copy = new_world(1);
    if (!*copy || eg_world_copy(*copy, world) != EG_OK) return;
    history->next = (history->next + 1) % HISTORY_LENGTH;
    if (history->count < HISTORY_LENGTH) history->count++;
}

void history_pop(History *history, eg_world *world) {
    if (!history->count) return;
    history->count--;
    history->next = (history->next + HISTORY_LENGTH - 1) % HISTORY_LENGTH;
    eg_world_copy(world, history->copies[history->next]);
}

void history_free(History *history) {
    for (int i = 0; i < HISTORY_LENGTH; i++) eg_world_free(history->copies[i]);
    *history = (History){0};
}
