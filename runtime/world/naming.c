/* Naming entities and finding them by name. */
#include "world/queue.h"

typedef struct {
    eg_entity entity;
    const char *name; /* NULL for none */
} name_command;

static bool lies_in_text(const eg_names *names, const char *name) {
    return (uintptr_t)name - (uintptr_t)names->text.items < names->text.count;
}

static eg_status set_name(eg_world *world, eg_entity entity, const char *name) {
    eg_names *names = &world->names;
    uint32_t index = eg_living_index(&world->storage, entity);
    const char *old = eg_name(world, entity);
    if (!index || (name && old && strcmp(name, old) == 0)) return EG_OK;
    if (name && (!eg_pages_reserve(eg_allocator_of(world), &names->entries, index) ||
                 !eg_names_reserve(eg_allocator_of(world), names, 1, strlen(name) + 1)))
        return eg_fail_memory(world, EG_CALL("set_name"), entity);
    eg_names_remove(names, &world->storage, index);
    if (name) eg_names_add(names, &world->storage, index, name);
    return EG_OK;
}

static void apply_names(eg_world *world, eg_batch *batch) {
    for (const name_command *command; (command = eg_take_command(batch));)
        set_name(world, command->entity, command->name);
}

static const eg_change_kind name_kind = {"set_name", apply_names, NULL, true};

eg_status eg_set_name(eg_world *world, eg_entity entity, const char *name) {
    eg_call call = EG_CALL("set_name");
    eg_status status = world ? eg_require_alive(world, call, entity) : eg_fail_no_world(call);
    if (status) return status;
    size_t length = name ? strnlen(name, EG_MAX_NAME_LENGTH + 1) : 0;
    if (length > EG_MAX_NAME_LENGTH)
        return eg_fail(world, EG_ERR_LIMIT, call, "the name for %s is longer than %u bytes",
                       eg_label_of(world, entity).text, EG_MAX_NAME_LENGTH);
    /* Making room may move a name that lies in the world, so that too goes through the queue. */
    if (!world->main.depth && !lies_in_text(&world->names, name)) return set_name(world, entity, name);

    char *copy = name ? eg_queue_allocate(world, length + 1, 1) : NULL;
    name_command *command =
        name && !copy ? NULL : eg_enqueue(world, (eg_request){.kind = &name_kind, .size = sizeof *command});
    if (!command) return eg_fail_memory(world, call, entity);
    *command = (name_command){entity, name ? memcpy(copy, name, length + 1) : NULL};
    return eg_flush(world);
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
