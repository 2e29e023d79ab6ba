#include "world/observers.h"

#include "storage/id_index.h"
#include "world/errors.h"

void eg_close_up_observers(eg_registered *registered) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < registered->observers.count; i++)
        if (registered->observers.items[i].function)
            registered->observers.items[kept++] = registered->observers.items[i];
    registered->observers.count = kept;
    registered->has_lost_observers = false;
}

void eg_notify(eg_world *world, eg_registered *registered, const eg_event *event) {
    eg_notify_inline(world, registered, event);
}

static void notify_value(eg_world *world, eg_event_kind kind, eg_registered *registered, uint32_t entity,
                         const void *value) {
    eg_notify_value(world, kind, registered, eg_entity_at(&world->storage, entity), value);
}

void eg_notify_column(eg_world *world, eg_event_kind kind, const eg_column *column, uint32_t entity) {
    if (!eg_column_is_observed(column)) return;
    uint32_t row = eg_record_at(&world->storage, entity)->place.row;
    notify_value(world, kind, column->registered, entity, column->size ? eg_column_value(column, row) : NULL);
}

void eg_notify_gained(eg_world *world, const eg_edge *edge, uint32_t entity) {
    for (uint32_t i = 0; edge->to->observed && i < edge->gained_count; i++)
        eg_notify_column(world, EG_ADDED, edge->gained[i], entity);
    if (edge->sparse_count) eg_sparse_calls_of(&world->storage)->notify_edge(world, edge, entity, EG_ADDED);
}

bool eg_has_observed_sparse(const eg_storage *storage, uint32_t entity) {
    for (uint32_t i = 0; i < storage->sparse.count; i++)
        if (eg_is_observed(storage->sparse.items[i]->registered) &&
            eg_sparse_holds(storage->sparse.items[i], entity))
            return true;
    return false;
}

void eg_notify_components(eg_world *world, eg_event_kind kind, uint32_t entity) {
    eg_component_walk walk = eg_components_of(&world->storage, entity);
    for (eg_component held; eg_next_component(&walk, &held);)
        if (eg_is_observed(held.registered)) notify_value(world, kind, held.registered, entity, held.value);
}

void eg_notify_pair(eg_world *world, eg_event_kind kind, const eg_relation *relation, eg_found_pair pair) {
    if (!eg_is_observed(relation->registered)) return;
    const eg_storage *storage = &world->storage;
    pair = eg_as_related(relation, pair);
    eg_notify_ends(world, kind, relation, eg_entity_at(storage, pair.from), eg_entity_at(storage, pair.to),
                   pair.value, EG_NONE);
}

void eg_notify_made_pair(eg_world *world, const eg_relation *relation, uint32_t from, uint32_t to,
                         const void *value, uint32_t previous) {
    const eg_storage *storage = &world->storage;
    eg_entity source = eg_entity_at(storage, from), target = eg_entity_at(storage, to);
    eg_notify_ends(world, EG_ADDED, relation, source, target, value, EG_NONE);
    if (previous)
        eg_notify_ends(world, EG_MOVED, relation, source, target, value, eg_entity_at(storage, previous));
}

void eg_notify_new_pair(eg_world *world, const eg_relation *relation, uint32_t from, uint32_t to,
                        uint32_t previous) {
    eg_found_pair pair;
    if (!eg_is_observed(relation->registered) || !eg_pair_find(relation, from, to, &pair)) return;
    pair = eg_as_related(relation, pair);
    eg_notify_made_pair(world, relation, pair.from, pair.to, pair.value, previous);
}

/* Keeps `observed` true to the observers, in the archetypes that have the type. */
static void mark_archetypes(eg_world *world, const eg_type *type) {
    eg_archetype_span archetypes = eg_archetypes_with(&world->storage, type->id);
    for (uint32_t i = 0; i < archetypes.count; i++) {
        eg_archetype *archetype = archetypes.items[i];
        archetype->observed = false;
        for (uint32_t k = 0; k < archetype->column_count; k++)
            archetype->observed |= eg_column_is_observed(&archetype->columns[k]);
    }
}

eg_status eg_type_observe(eg_world *world, const eg_type *type, void (*observer)(void), void *context) {
    eg_call call = eg_typed_call(type, "observe");
    eg_status status = eg_require_registered(world, call, type);
    if (status) return status;
    if (!observer) return eg_fail(world, EG_ERR_INVALID, call, "the observer is NULL");

    eg_registered *registered = eg_registered_as(&world->storage, type->id);
    eg_mutex_lock(&world->lock);
    bool added = eg_array_push(eg_allocator_of(world), &registered->observers,
                               (eg_observer){observer, context, type->internal.notify});
    mark_archetypes(world, type);
    eg_mutex_unlock(&world->lock);
    return added ? EG_OK : eg_fail_memory(world, call, EG_NONE);
}

eg_status eg_type_unobserve(eg_world *world, const eg_type *type, void (*observer)(void), void *context) {
    eg_status status = eg_require_registered(world, eg_typed_call(type, "unobserve"), type);
    if (status || !observer) return status;

    eg_registered *registered = eg_registered_as(&world->storage, type->id);
    eg_mutex_lock(&world->lock);
    for (uint32_t i = 0; i < registered->observers.count; i++) {
        eg_observer *entry = &registered->observers.items[i];
        if (entry->function != observer || entry->context != context) continue;
        entry->function = NULL;
        registered->has_lost_observers = true;
        break;
    }
    if (!world->notifying) eg_close_up_observers(registered);
    mark_archetypes(world, type);
    eg_mutex_unlock(&world->lock);
    return EG_OK;
}
