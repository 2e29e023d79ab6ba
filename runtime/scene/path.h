/* The way from a type down to one of its fields, for messages. */
#ifndef EG_SCENE_PATH_H
#define EG_SCENE_PATH_H

#include "scene/job.h"
#include "scene/tokens.h"

#include <stdio.h>

/* Each step lies on the stack of the call that took it. */
typedef struct eg_path_step {
    const struct eg_path_step *outer;
    eg_string name; /* without bytes for an array's element */
    size_t index;
} eg_path_step;

typedef struct {
    char text[256];
} eg_spelled;

/* As in C: Inventory.slots[2].count */
static inline void eg_spell_steps(const eg_path_step *step, eg_spelled *spelled) {
    spelled->text[0] = '\0';
    if (step->outer) eg_spell_steps(step->outer, spelled);
    size_t length = strlen(spelled->text);
    char *end = spelled->text + length;
    size_t room = sizeof spelled->text - length;
    if (step->name.bytes)
        snprintf(end, room, "%s%.*s", length ? "." : "",
                 (int)(step->name.length < room ? step->name.length : room), step->name.bytes);
    else
        snprintf(end, room, "[%lu]", (unsigned long)step->index);
}

#endif
