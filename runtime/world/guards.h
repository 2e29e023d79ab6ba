/* An observer may leave by longjmp or an exception, and the stack is then gone. So a change that has
 * something to undo or free while it tells observers keeps that in the world, under a guard that eg_unwind
 * runs. */
#ifndef EG_WORLD_GUARDS_H
#define EG_WORLD_GUARDS_H

#include "world/state.h"

/* `data` is not on the stack. Changes never nest, so there is room for the two that one may need. */
static inline void eg_guard_begin(eg_world *world, void (*run)(eg_world *world, void *data), void *data) {
    world->guards[world->guard_count++] = (eg_guard){run, data};
}

/* Takes back the newest guard without running it. */
static inline void eg_guard_end(eg_world *world) {
    world->guard_count--;
}

/* Begins a guard that drops a copy of the value. False if memory runs out. */
bool eg_guard_value(eg_world *world, const eg_type *type, const void *value);

/* Ends it, once the world holds the value. */
void eg_guard_value_end(eg_world *world);

#endif
