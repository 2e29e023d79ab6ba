#include "world/guards.h"

#include "storage/types.h"

typedef struct {
    const eg_type *type;
    void *value;
} guarded_value;

static void drop_value(eg_world *world, void *data) {
    (void)world;
    const guarded_value *guarded = data;
    eg_value_drop(guarded->type, guarded->value);
}

bool eg_guard_value(eg_world *world, const eg_type *type, const void *value) {
    const eg_allocator *allocator = &world->workspace.allocator;
    guarded_value *guarded = eg_allocate(allocator, sizeof *guarded, _Alignof(guarded_value));
    void *copy = guarded ? eg_allocate(allocator, type->size, type->alignment) : NULL;
    if (!copy) return false;
    *guarded = (guarded_value){type, memcpy(copy, value, type->size)};
    eg_guard_begin(world, drop_value, guarded);
    return true;
}

void eg_guard_value_end(eg_world *world) {
    eg_guard_end(world);
    eg_workspace_clear(&world->workspace);
}
