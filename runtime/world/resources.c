/* Resources: one value a world, which never moves. */
#include "world/queue.h"

static void *value_of(const eg_world *world, const eg_type *type, bool writes) {
    if (!world) return NULL;
    eg_note_pointer(world, type, writes);
    const eg_registered *registered = eg_registered_as(&world->storage, type->id);
    return registered ? registered->resource : NULL;
}

const void *eg_resource_get(const eg_world *world, const eg_type *type) {
    return value_of(world, type, false);
}

void *eg_resource_get_mut(eg_world *world, const eg_type *type) {
    return value_of(world, type, true);
}

static void set_resource(eg_world *world, const eg_type *type, const void *value) {
    void *home = eg_registered_as(&world->storage, type->id)->resource;
    eg_value_drop(type, home);
    memcpy(home, value, type->size);
}

static void apply_sets(eg_world *world, eg_batch *batch) {
    for (const void *command; (command = eg_take_command(batch));)
        set_resource(world, batch->type, (const char *)command + batch->value_offset);
}

static const eg_change_kind set_kind = {"set", apply_sets, eg_discard_value, false};

eg_status eg_resource_set(eg_world *world, const eg_type *type, void *value) {
    eg_call call = eg_call_of(&set_kind, type);
    if (!world || !eg_is_registered(world, type)) {
        eg_drop_refused(type, value);
        return eg_require_registered(world, call, type);
    }
    eg_note_access(world, type, true);
    if (!world->main.depth) {
        set_resource(world, type, value);
        return EG_OK;
    }
    /* The command says nothing, but a value cannot start at offset 0. */
    if (eg_enqueue(world, eg_typed_request(&set_kind, type, type->id, 1, value))) return EG_OK;
    eg_drop_refused(type, value);
    return eg_fail_memory(world, call, EG_NONE);
}
