#include "base/arena.h"

#include <string.h>

enum { FIRST_CHUNK_SIZE = 4096 };

struct eg_chunk {
    eg_chunk *next;
    size_t size; /* with this header */
};

static void *take(eg_arena *arena, size_t size, size_t alignment) {
    if (!arena->current) return NULL;
    size_t padding = (0 - (uintptr_t)arena->next) & (alignment - 1);
    if (padding + size > (size_t)(arena->end - arena->next)) return NULL;
    char *block = arena->next + padding;
    arena->next = block + size;
    return block;
}

/* Moves on to the first later chunk of at least `needed` bytes, which is added if there is none. */
static bool advance(const eg_allocator *allocator, eg_arena *arena, size_t needed) {
    eg_chunk **link = arena->current ? &arena->current->next : &arena->first;
    size_t size = arena->current ? 2 * arena->current->size : FIRST_CHUNK_SIZE;
    for (; *link && (*link)->size < needed; link = &(*link)->next) size = 2 * (*link)->size;
    if (!*link) {
        if (!allocator) return false;
        if (size < needed) size = needed;
        eg_chunk *chunk = eg_allocate(allocator, size, EG_DEFAULT_ALIGNMENT);
        if (!chunk) return false;
        *chunk = (eg_chunk){.size = size};
        *link = chunk;
    }
    arena->current = *link;
    arena->next = (char *)(arena->current + 1);
    arena->end = (char *)arena->current + arena->current->size;
    return true;
}

void *eg_arena_allocate(const eg_allocator *allocator, eg_arena *arena, size_t size, size_t alignment) {
    if (size > PTRDIFF_MAX / 4 || alignment > PTRDIFF_MAX / 4) return NULL;
    void *block = take(arena, size, alignment);
    if (EG_LIKELY(block)) return block;
    return advance(allocator, arena, sizeof(eg_chunk) + alignment + size) ? take(arena, size, alignment)
                                                                          : NULL;
}

void *eg_arena_resize(const eg_allocator *allocator, eg_arena *arena, void *memory, size_t old_size,
                      size_t size, size_t alignment) {
    char *block = memory;
    bool aligned = block && (uintptr_t)block % alignment == 0;
    if (aligned && (uintptr_t)block + old_size == (uintptr_t)arena->next &&
        size <= (size_t)(arena->end - block)) {
        arena->next = block + size;
        return block;
    }
    if (aligned && size <= old_size) return block;
    void *moved = eg_arena_allocate(allocator, arena, size, alignment);
    if (moved && block) memcpy(moved, block, old_size < size ? old_size : size);
    return moved;
}

void eg_arena_reset(eg_arena *arena) {
    *arena = (eg_arena){.first = arena->first};
}

void eg_arena_trim(const eg_allocator *allocator, eg_arena *arena) {
    eg_chunk **unused = arena->current ? &arena->current->next : &arena->first;
    while (*unused) {
        eg_chunk *chunk = *unused;
        *unused = chunk->next;
        eg_release(allocator, chunk, chunk->size);
    }
}

void eg_arena_adopt(const eg_allocator *allocator, eg_arena *to, eg_arena *from) {
    eg_arena_trim(allocator, to);
    eg_arena_trim(allocator, from);
    if (!to->current) {
        *to = *from;
    } else if (from->current) {
        from->current->next = to->first;
        to->first = from->first;
    }
    *from = (eg_arena){0};
}

void eg_arena_free(const eg_allocator *allocator, eg_arena *arena) {
    eg_arena_reset(arena);
    eg_arena_trim(allocator, arena);
}

static size_t arena_bytes(const eg_arena *arena) {
    size_t bytes = 0;
    for (const eg_chunk *chunk = arena->first; chunk; chunk = chunk->next) bytes += chunk->size;
    return bytes;
}

enum { MOST_KEPT_BYTES = 32 << 20 };

static void *reallocate(void *memory, size_t old_size, size_t size, size_t alignment, void *context) {
    eg_workspace *workspace = context;
    return eg_arena_resize(workspace->source, &workspace->arena, memory, old_size, size, alignment);
}

static void *allocate(size_t size, size_t alignment, void *context) {
    return reallocate(NULL, 0, size, alignment, context);
}

static void release(void *memory, size_t size, void *context) {
    (void)memory, (void)size, (void)context;
}

EG_COLD void eg_workspace_init(eg_workspace *workspace, const eg_allocator *source) {
    *workspace =
        (eg_workspace){.allocator = {allocate, release, reallocate, workspace, NULL}, .source = source};
}

void eg_workspace_clear(eg_workspace *workspace) {
    if (arena_bytes(&workspace->arena) > MOST_KEPT_BYTES) eg_arena_free(workspace->source, &workspace->arena);
    eg_arena_reset(&workspace->arena);
}
