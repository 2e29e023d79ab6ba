/* Naming entities and finding them by name. In a change, `count` is the size of the name, or 0 for none. */
#include "world/queue.h"

static bool lies_in_text(const eg_names *names, const char *name) {
    return (uintptr_t)name - (uintptr_t)names->text.items < names->text.count;
}

static eg_status apply_name(eg_world *world, const eg_change *change) {
    eg_names *names = &world->names;
    uint32_t entity = eg_living_index(&world->storage, change->entity);
    const char *name = change->value;
    const char *old = eg_name(world, change->entity);
    if (!entity || (name && old && strcmp(name, old) == 0)) return EG_OK;
    if (name && (!eg_pages_reserve(eg_allocator_of(world), &names->entries, entity) ||
                 !eg_names_reserve(eg_allocator_of(world), names, 1, change->count)))
        return eg_fail_memory(world, change->call, change->entity);
    eg_names_remove(names, &world->storage, entity);
    if (name) eg_names_add(names, &world->storage, entity, name);
    return EG_OK;
}

static const eg_change_kind name_kind = {apply_name, NULL};

eg_status eg_set_name(eg_world *world, eg_entity entity, const char *name) {
    eg_change change = {.kind = &name_kind, .call = EG_CALL("set_name"), .entity = entity, .value = name};
    eg_status status = world ? eg_require_alive(world, change.call, entity) : eg_fail_no_world(change.call);
    if (status) return status;
    if (name) change.count = strnlen(name, EG_MAX_NAME_LENGTH + 1) + 1;
    if (change.count > EG_MAX_NAME_LENGTH + 1)
        return eg_fail(world, EG_ERR_LIMIT, change.call, "the name for %s is longer than %u bytes",
                       eg_label_of(world, entity).text, EG_MAX_NAME_LENGTH);
    if (!name || world->main.depth || !lies_in_text(&world->names, name))
        return eg_submit(world, &change, change.count, 1);

    /* Making room may move the name, so it goes through the queue, which copies it. */
    if (!eg_enqueue(&world->main, &change, change.count, 1)) return eg_refuse_for_memory(world, &change);
    return eg_settle(world);
}

const char *eg_name(const eg_world *world, eg_entity id) {
    const eg_type *type = eg_type_of(world, id);
    if (type || !world) return type ? type->name : NULL;
    const eg_record *record = eg_record_of(&world->storage, id);
    return record && record->flags & EG_FLAG_NAMED ? eg_names_text(&world->names, eg_index_of(id)) : NULL;
}

eg_entity eg_lookup(const eg_world *world, const char *name) {
    return world && name ? eg_entity_at(&world->storage, eg_names_find(&world->names, name)) : EG_NONE;
}
