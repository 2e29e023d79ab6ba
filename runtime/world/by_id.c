/* The calls by id that only find the type, and leave the rest to its typed call. */
#include "world/loops.h"

static const eg_type *type_with_data(const eg_world *world, eg_entity id, eg_role role) {
    const eg_type *type = eg_type_of(world, id);
    return type && type->role == role && type->size ? type : NULL;
}

static bool has_full_name(const eg_type *type, const char *name) {
    size_t length = strlen(type->module);
    return strncmp(name, type->module, length) == 0 && name[length] == '.' &&
           strcmp(name + length + 1, type->name) == 0;
}

const eg_type *eg_type_named(const eg_world *world, const char *name) {
    const eg_type *found = NULL;
    for (uint32_t i = 0; world && name && i < world->storage.types.count; i++) {
        const eg_type *type = world->storage.types.items[i]->type;
        if (has_full_name(type, name)) return type;
        if (strcmp(type->name, name) != 0) continue;
        if (found) return NULL;
        found = type;
    }
    return found;
}

eg_status eg_default(const eg_world *world, eg_entity id, void *value) {
    eg_call call = EG_CALL("default");
    if (!world) return eg_fail_no_world(call);
    const eg_type *type = eg_type_of(world, id);
    if (!type)
        return eg_fail(world, EG_ERR_INVALID, call, "%s is not a registered type",
                       eg_label_of(world, id).text);
    if (!type->size) return EG_OK;
    if (!value) return eg_fail(world, EG_ERR_INVALID, call, "the place for the %s is NULL", type->name);
    eg_value_initialize(type, value);
    return EG_OK;
}

void *eg_mut(eg_world *world, eg_entity entity, eg_entity id) {
    const eg_type *type = type_with_data(world, id, EG_ROLE_COMPONENT);
    if (!type) return NULL;
    eg_note_pointer(world, type, true);
    return type->internal.sparse ? eg_sparse_mut(world, entity, type)
                                 : eg_inline_mut(world, entity, type, id, type->size);
}

eg_status eg_enable(eg_world *world, eg_entity entity, eg_entity id, bool on) {
    eg_call call = EG_CALL("enable");
    if (!world) return eg_fail_no_world(call);
    const eg_type *type = NULL;
    eg_status status = eg_require_id(world, call, id, EG_ROLE_COMPONENT, &type);
    if (status) return status;
    if (!type || !(type->options & EG_OPTION_TOGGLE))
        return eg_fail(world, EG_ERR_INVALID, call, "%s is not declared with `toggle`",
                       eg_label_of(world, id).text);
    return eg_component_enable(world, entity, type, on);
}

bool eg_enabled(const eg_world *world, eg_entity entity, eg_entity id) {
    const eg_type *type = eg_type_of(world, id);
    if (type && type->options & EG_OPTION_TOGGLE) return eg_component_enabled(world, entity, type);
    return eg_has(world, entity, id);
}

const void *eg_resource(const eg_world *world, eg_entity id) {
    const eg_type *type = type_with_data(world, id, EG_ROLE_RESOURCE);
    return type ? eg_resource_get(world, type) : NULL;
}

void *eg_resource_mut(eg_world *world, eg_entity id) {
    const eg_type *type = type_with_data(world, id, EG_ROLE_RESOURCE);
    return type ? eg_resource_get_mut(world, type) : NULL;
}

const void *eg_pair_get(const eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    const eg_type *type = type_with_data(world, relation, EG_ROLE_RELATION);
    return type ? eg_relation_get(world, type, from, to) : NULL;
}

void *eg_pair_mut(eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    const eg_type *type = type_with_data(world, relation, EG_ROLE_RELATION);
    return type ? eg_relation_mut(world, type, from, to) : NULL;
}

static eg_status require_observable(const eg_world *world, eg_call call, const eg_type *type, eg_entity id) {
    if (!world) return eg_fail_no_world(call);
    if (type && (type->role == EG_ROLE_COMPONENT || type->role == EG_ROLE_RELATION)) return EG_OK;
    return eg_fail(world, EG_ERR_INVALID, call, "%s is not a component, tag or relation type",
                   eg_label_of(world, id).text);
}

/* An observer is added through the descriptor whose `notify` calls it. */
typedef void any_observer(eg_world *world, const eg_any_event *event, void *context);

static void notify_by_id(void (*observer)(void), eg_world *world, const eg_event *event, void *context) {
    eg_any_event any = {event->kind, event->type, event->from, event->to, event->previous, event->value};
    ((any_observer *)observer)(world, &any, context);
}

eg_status eg_observe(eg_world *world, eg_entity id, any_observer *observer, void *context) {
    const eg_type *type = eg_type_of(world, id);
    eg_status status = require_observable(world, EG_CALL("observe"), type, id);
    if (status) return status;
    eg_type untyped = *type;
    untyped.internal.notify = notify_by_id;
    return eg_type_observe(world, &untyped, (void (*)(void))observer, context);
}

eg_status eg_unobserve(eg_world *world, eg_entity id, any_observer *observer, void *context) {
    const eg_type *type = eg_type_of(world, id);
    eg_status status = require_observable(world, EG_CALL("unobserve"), type, id);
    return status ? status : eg_type_unobserve(world, type, (void (*)(void))observer, context);
}

eg_iterator *eg_iterate_entities(eg_world *world) {
    return eg_open_entities(world);
}

eg_iterator *eg_iterate_components(eg_world *world, eg_entity entity) {
    return eg_open_components(world, entity);
}

eg_iterator *eg_iterate_pairs(eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    return eg_open_pairs(world, from, relation, to);
}

size_t eg_iterator_next(eg_iterator *iterator, const void **items) {
    size_t count = iterator && iterator->fill && items ? iterator->fill(iterator) : 0;
    if (items) *items = count ? iterator->items : NULL;
    return count;
}

void eg_iterator_close(eg_iterator *iterator) {
    if (iterator) eg_close_cursor(iterator);
}
