/* Adding, setting, removing and reading components and tags. In a change, `id` is the key, and `type` is NULL
 * for an entity that serves as a tag. */
#include "storage/move.h"
#include "world/observers.h"
#include "world/queue.h"

/* The entity's record, or NULL if it or its tag has died. */
static eg_record *record_for(const eg_world *world, const eg_change *change) {
    if (!change->type && !eg_record_of(&world->storage, change->id)) return NULL;
    return eg_record_of(&world->storage, change->entity);
}

/* Without a value this is `add`. */
static eg_status apply_set(eg_world *world, const eg_change *change) {
    eg_storage *storage = &world->storage;
    const eg_record *record = record_for(world, change);
    if (!record) {
        eg_discard_value(world, change);
        return EG_OK;
    }
    uint32_t entity = eg_index_of(change->entity);
    eg_archetype *archetype = eg_archetype_at(storage, record->place.archetype);
    eg_column *column = eg_column_of(archetype, change->id);
    if (column) {
        if (!change->value) return EG_OK;
        eg_row_replace(storage, column, record->place.row, change->value);
        if (world->observer_count) eg_tell_column(world, EG_SET, column, entity);
        return EG_OK;
    }

    if (!change->type) eg_record_at(storage, eg_index_of(change->id))->flags |= EG_FLAG_IN_KEYS;
    const eg_edge *edge = eg_edge_adding(storage, archetype, change->id);
    if (!edge || !eg_archetype_reserve(storage, edge->to, 1)) return eg_refuse_for_memory(world, change);
    eg_row_give(edge->column, eg_row_move(storage, edge, record->place.row), change->value);
    if (world->observer_count) eg_tell_gained(world, edge, entity);
    return EG_OK;
}

/* A relation of which the entity is a source and that requires the column's component, or NULL. */
static const eg_type *relation_requiring(const eg_column *column, uint32_t entity) {
    for (uint32_t i = 0; column->registered && i < column->registered->required_by.count; i++) {
        const eg_relation *relation = column->registered->required_by.items[i];
        if (eg_is_on_side(relation, EG_SOURCE, entity)) return relation->type;
    }
    return NULL;
}

static eg_status apply_remove(eg_world *world, const eg_change *change) {
    eg_storage *storage = &world->storage;
    const eg_record *record = record_for(world, change);
    if (!record) return EG_OK;
    eg_place place = record->place;
    eg_archetype *archetype = eg_archetype_at(storage, place.archetype);
    const eg_column *column = eg_column_of(archetype, change->id);
    if (!column) return EG_OK;

    uint32_t entity = eg_index_of(change->entity);
    const eg_type *required_by = relation_requiring(column, entity);
    const eg_edge *edge = required_by ? NULL : eg_edge_removing(storage, archetype, change->id);
    if (edge) required_by = edge->required_by;
    if (required_by)
        return eg_fail(world, EG_ERR_REQUIRED, change->call, "%s still has %s, which requires %s",
                       eg_label_of(world, change->entity).text, required_by->name, change->type->name);
    if (!edge || !eg_archetype_reserve(storage, edge->to, 1)) return eg_refuse_for_memory(world, change);

    if (world->observer_count) eg_tell_column(world, EG_REMOVED, column, entity);
    if (column->registered) column->registered->removals++;
    eg_row_move(storage, edge, place.row);
    return EG_OK;
}

static const eg_change_kind set_kind = {apply_set, eg_discard_value};
static const eg_change_kind remove_kind = {apply_remove, NULL};

EG_NOINLINE static eg_status submit_typed(eg_world *world, const eg_change_kind *kind, const char *verb,
                                          eg_entity entity, const eg_type *type, const void *value) {
    eg_change change = {.kind = kind,
                        .call = {type->name, verb},
                        .entity = entity,
                        .id = type->id,
                        .type = type,
                        .value = value};
    eg_status status = eg_require_type(world, change.call, type, true);
    if (!status) status = eg_require_alive(world, change.call, entity);
    if (!status) return eg_submit_typed(world, &change);
    eg_drop_refused(type, value);
    return status;
}

/* A program mostly makes the same change to many entities in a row. */
static inline eg_edge *cached_edge(const eg_map *cache, eg_edge **last, uint64_t key) {
    return EG_LIKELY(*last && (*last)->key == key) ? *last : (*last = eg_map_pointer(cache, key));
}

/* The usual case, which a cached edge with room at its end shows to be in order. */
EG_INLINE bool set_quietly(eg_world *world, eg_entity entity, eg_entity id, const void *value) {
    if (!eg_is_quiet(world)) return false;
    eg_storage *storage = &world->storage;
    const eg_record *record = eg_record_of(storage, entity);
    if (EG_UNLIKELY(!record)) return false;
    eg_archetype *archetype = eg_archetype_at(storage, record->place.archetype);
    bool is_known_to_lack = archetype->last_adding && archetype->last_adding->key == id;
    eg_column *column = is_known_to_lack ? NULL : eg_column_of(archetype, id);
    if (column) {
        if (value) eg_row_replace(storage, column, record->place.row, value);
        return true;
    }
    const eg_edge *edge = cached_edge(&archetype->adding, &archetype->last_adding, id);
    if (EG_UNLIKELY(!edge || edge->to->count == edge->to->capacity)) return false;
    eg_row_give(edge->column, edge->to->count, value);
    eg_row_move_inline(storage, edge, record->place.row);
    return true;
}

eg_status eg_component_add(eg_world *world, eg_entity entity, const eg_type *type) {
    return set_quietly(world, entity, type->id, NULL)
               ? EG_OK
               : submit_typed(world, &set_kind, "add", entity, type, NULL);
}

eg_status eg_component_set(eg_world *world, eg_entity entity, const eg_type *type, void *value) {
    return set_quietly(world, entity, type->id, value)
               ? EG_OK
               : submit_typed(world, &set_kind, "set", entity, type, value);
}

eg_status eg_component_remove(eg_world *world, eg_entity entity, const eg_type *type) {
    const eg_record *record = eg_is_quiet(world) ? eg_record_of(&world->storage, entity) : NULL;
    eg_archetype *archetype = record ? eg_archetype_at(&world->storage, record->place.archetype) : NULL;
    const eg_edge *edge =
        archetype ? cached_edge(&archetype->removing, &archetype->last_removing, type->id) : NULL;
    if (EG_UNLIKELY(!edge || edge->required_by || edge->column->registered->required_by.count ||
                    edge->to->count == edge->to->capacity))
        return submit_typed(world, &remove_kind, "remove", entity, type, NULL);
    edge->column->registered->removals++;
    eg_row_move_inline(&world->storage, edge, record->place.row);
    return EG_OK;
}

static eg_status submit_by_id(eg_world *world, eg_change change, bool needs_value) {
    if (!world) return eg_fail_no_world(change.call);
    eg_status status = eg_require_id(world, change.call, change.id, EG_ROLE_COMPONENT, &change.type);
    if (status) return status;
    if (change.type) eg_note_access(world, change.type, true);
    if (!change.type || !change.type->size)
        change.value = NULL;
    else if (needs_value && !change.value)
        return eg_fail(world, EG_ERR_INVALID, change.call, "the value of %s is NULL", change.type->name);

    status = eg_require_alive(world, change.call, change.entity);
    if (!status) return eg_submit_copy(world, change);
    eg_discard_value(world, &change);
    return status;
}

eg_status eg_add(eg_world *world, eg_entity entity, eg_entity id) {
    return submit_by_id(
        world, (eg_change){.kind = &set_kind, .call = EG_CALL("add"), .entity = entity, .id = id}, false);
}

eg_status eg_set(eg_world *world, eg_entity entity, eg_entity id, const void *value) {
    return submit_by_id(
        world,
        (eg_change){.kind = &set_kind, .call = EG_CALL("set"), .entity = entity, .id = id, .value = value},
        true);
}

eg_status eg_remove(eg_world *world, eg_entity entity, eg_entity id) {
    return submit_by_id(
        world, (eg_change){.kind = &remove_kind, .call = EG_CALL("remove"), .entity = entity, .id = id},
        false);
}

/* No id reaches the keys that are internal. */
static const eg_slot *slot_by_id(const eg_world *world, eg_entity entity, eg_entity id, uint32_t *row) {
    if (!world || (!eg_is_type_id(id) && !eg_is_entity_key(id))) return NULL;
    const eg_type *checked = world->storage.head.checks_access ? eg_type_of(world, id) : NULL;
    if (checked) eg_check_access(world, checked, false);
    return eg_slot_of(world, entity, id, row);
}

bool eg_has(const eg_world *world, eg_entity entity, eg_entity id) {
    uint32_t row = 0;
    return slot_by_id(world, entity, id, &row) != NULL;
}

const void *eg_get(const eg_world *world, eg_entity entity, eg_entity id) {
    uint32_t row = 0;
    const eg_slot *slot = slot_by_id(world, entity, id, &row);
    return slot && slot->data ? eg_column_value(slot->column, row) : NULL;
}

void eg_note_write(eg_world *world, const eg_slot *slot, uint32_t row) {
    eg_column_stamp(slot->column, row, row + 1, *eg_current(world)->clock);
}
