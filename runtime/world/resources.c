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

void *eg_resource_mut(eg_world *world, const eg_type *type) {
    return value_of(world, type, true);
}

static eg_status apply_set(eg_world *world, const eg_change *change) {
    void *value = eg_registered_as(&world->storage, change->type->id)->resource;
    eg_value_drop(change->type, value);
    memcpy(value, change->value, change->type->size);
    return EG_OK;
}

static const eg_change_kind set_kind = {apply_set, eg_discard_value};

eg_status eg_resource_set(eg_world *world, const eg_type *type, void *value) {
    eg_change change = {.kind = &set_kind, .call = {type->name, "set"}, .type = type, .value = value};
    eg_status status = eg_require_type(world, change.call, type, true);
    if (!status) return eg_submit_typed(world, &change);
    eg_drop_refused(type, value);
    return status;
}
