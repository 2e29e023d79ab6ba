/* Memory for the lists of one call. It is kept for the next, so that a steady frame allocates nothing. */
#ifndef EG_BASE_WORKSPACE_H
#define EG_BASE_WORKSPACE_H

#include "base/arena.h"

typedef struct {
    eg_allocator allocator; /* hands out the arena's memory; releasing does nothing */
    const eg_allocator *source;
    eg_arena arena;
} eg_workspace;

/* The workspace must not move afterwards. */
void eg_workspace_init(eg_workspace *workspace, const eg_allocator *source);

/* Takes back all that it has handed out. What an unusually large call needed goes back to the source. */
void eg_workspace_clear(eg_workspace *workspace);

#endif
