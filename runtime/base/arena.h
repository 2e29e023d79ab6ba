/* Memory that is handed out in order and taken back all at once. Blocks never move, and the chunks are kept,
 * so the same requests after a reset allocate nothing. All zeros is an empty one. */
#ifndef EG_BASE_ARENA_H
#define EG_BASE_ARENA_H

#include "base/allocator.h"

typedef struct eg_chunk eg_chunk;

typedef struct {
    eg_chunk *first, *current; /* `current` is NULL after a reset */
    char *next, *end;
} eg_arena;

/* Without an allocator it uses only the chunks that it has. */
void *eg_arena_allocate(const eg_allocator *allocator, eg_arena *arena, size_t size, size_t alignment);

/* In place if `memory` is the last block and there is room. `memory` may be NULL. */
void *eg_arena_resize(const eg_allocator *allocator, eg_arena *arena, void *memory, size_t old_size,
                      size_t size, size_t alignment);

/* Gives back the chunks past the last block that is out. */
void eg_arena_trim(const eg_allocator *allocator, eg_arena *arena);

/* Moves the blocks that `from` has out to `to`, and leaves it empty. Both are trimmed. */
void eg_arena_adopt(const eg_allocator *allocator, eg_arena *to, eg_arena *from);

void eg_arena_reset(eg_arena *arena);
void eg_arena_free(const eg_allocator *allocator, eg_arena *arena);

/* An arena behind an allocator, for the temporary lists of one call. Its memory is kept for the next, so that
 * a steady frame allocates nothing. */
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
