#include "base/workspace.h"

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

void eg_workspace_init(eg_workspace *workspace, const eg_allocator *source) {
    *workspace =
        (eg_workspace){.allocator = {allocate, release, reallocate, workspace, NULL}, .source = source};
}

void eg_workspace_clear(eg_workspace *workspace) {
    if (eg_arena_bytes(&workspace->arena) > MOST_KEPT_BYTES)
        eg_arena_free(workspace->source, &workspace->arena);
    eg_arena_reset(&workspace->arena);
}
