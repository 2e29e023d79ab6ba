/* Adding, setting, removing and reading components and tags. `id` is the key, and `type` is NULL for an
 * entity that serves as a tag. A command is the entity, and for a set its value. */
#include "world/components.h"

#include "storage/rows.h"
#include "world/loops.h"
#include "world/observers.h"
#include "world/queue.h"

eg_status eg_refuse_component(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                              eg_entity entity, const void *value) {
    eg_drop_refused(type, value);
    eg_call call = eg_call_of(kind, type);
    eg_status status = type ? eg_require_type(world, call, type, true) : EG_OK;
    if (!status) status = eg_require_alive(world, call, entity);
    return status ? status : eg_fail_memory(world, call, entity);
}

/* A program mostly makes the same change to many entities in a row, so an archetype remembers the edges that
 * were last taken. An edge is made only for a registered type. These give NULL otherwise, or without memory.
 */

EG_NOINLINE static const eg_edge *find_adding(eg_world *world, eg_archetype *from, const eg_type *type,
                                              eg_entity id) {
    if (!type) eg_record_at(&world->storage, eg_index_of(id))->flags |= EG_FLAG_IN_KEYS;
    eg_edge *edge = eg_map_pointer(&from->adding, id);
    if (!edge && (!type || eg_is_registered(world, type)))
        edge = eg_edge_make_adding(&world->storage, from, id);
    return from->last_adding = edge;
}

EG_NOINLINE static const eg_edge *find_removing(eg_world *world, eg_archetype *from, eg_entity id) {
    return from->last_removing = eg_edge_removing(&world->storage, from, id);
}

/* Without a value this is `add`. */
EG_INLINE eg_status set_component(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                  eg_entity id, eg_entity entity, const void *value) {
    eg_storage *storage = &world->storage;
    eg_place place = eg_record_at(storage, eg_index_of(entity))->place;
    eg_archetype *archetype = eg_archetype_at(storage, place.archetype);
    const eg_edge *edge = archetype->last_adding;
    if (!edge || edge->key != id) {
        eg_column *column = eg_column_of(archetype, id);
        if (column) {
            if (!value) return EG_OK;
            eg_row_replace(storage, column, place.row, entity, value);
            if (EG_UNLIKELY(archetype->observed))
                eg_notify_column(world, EG_SET, column, eg_index_of(entity));
            return EG_OK;
        }
        edge = find_adding(world, archetype, type, id);
    }
    if (EG_UNLIKELY(!edge || !eg_archetype_reserve(storage, edge->to, 1) ||
                    !eg_edge_reserve_sparse(storage, edge, 1)))
        return eg_refuse_component(world, kind, type, entity, value);
    eg_row_give(edge->column, edge->to->count, value);
    eg_row_move_inline(storage, edge, place.row);
    if (EG_UNLIKELY(edge->to->observed || edge->sparse_count)) {
        eg_edge_give_sparse(storage, edge, eg_index_of(entity), NULL);
        eg_notify_gained(world, edge, eg_index_of(entity));
    }
    return EG_OK;
}

eg_status eg_require_unneeded(const eg_world *world, const eg_change_kind *kind,
                              const eg_registered *registered, eg_entity entity) {
    const eg_type *type = registered->type;
    const eg_type *required_by = eg_requirer_of(&world->storage, eg_index_of(entity), type->id);
    for (uint32_t i = registered->required_by.count; i-- > 0;)
        if (eg_is_on_side(registered->required_by.items[i], EG_SOURCE, eg_index_of(entity)))
            required_by = registered->required_by.items[i]->type;
    if (!required_by) return EG_OK;
    return eg_fail(world, EG_ERR_REQUIRED, eg_call_of(kind, type), "%s still has %s, which requires %s",
                   eg_label_of(world, entity).text, required_by->name, type->name);
}

EG_INLINE eg_status remove_component(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                     eg_entity id, eg_entity entity) {
    eg_storage *storage = &world->storage;
    eg_place place = eg_record_at(storage, eg_index_of(entity))->place;
    eg_archetype *archetype = eg_archetype_at(storage, place.archetype);
    const eg_edge *edge = archetype->last_removing;
    if (!edge || edge->key != id) {
        if (!eg_column_of(archetype, id))
            return !type || eg_is_registered(world, type)
                       ? EG_OK
                       : eg_refuse_component(world, kind, type, entity, NULL);
        edge = find_removing(world, archetype, id);
        if (EG_UNLIKELY(!edge)) return eg_refuse_component(world, kind, type, entity, NULL);
    }
    eg_registered *registered = edge->column->registered;
    if (EG_UNLIKELY(type && (edge->required_by || registered->is_required))) {
        eg_status status = eg_require_unneeded(world, kind, registered, entity);
        if (status) return status;
    }
    if (EG_UNLIKELY(!eg_archetype_reserve(storage, edge->to, 1)))
        return eg_refuse_component(world, kind, type, entity, NULL);
    if (EG_UNLIKELY(archetype->observed))
        eg_notify_column(world, EG_REMOVED, edge->column, eg_index_of(entity));
    if (type) registered->removals++;
    eg_row_move_inline(storage, edge, place.row);
    return EG_OK;
}

/* Whether the command's entity and tag are still alive. */
EG_INLINE bool begin_command(const eg_storage *storage, const eg_batch *batch, eg_entity entity) {
    const eg_entity *ahead = eg_scattered_ahead(batch, entity, EG_NEAR_AHEAD);
    if (ahead) eg_prefetch_row(storage, *ahead);
    return eg_has_survived(storage, batch, entity) && (batch->type || eg_record_of(storage, batch->id));
}

/* NULL unless the type is sparse. */
EG_INLINE const struct eg_sparse_calls *sparse_calls(const eg_type *type) {
    return type && EG_UNLIKELY(type->internal.sparse) ? type->internal.sparse() : NULL;
}

static void apply_sets(eg_world *world, eg_batch *batch) {
    if (sparse_calls(batch->type)) sparse_calls(batch->type)->apply_sets(world, batch);
    for (const eg_entity *entity; (entity = eg_take_command(batch)); eg_reclaim(&world->storage)) {
        const void *value = eg_command_value(batch, entity);
        if (EG_LIKELY(begin_command(&world->storage, batch, *entity)))
            set_component(world, batch->kind, batch->type, batch->id, *entity, value);
        else
            eg_drop_refused(batch->type, value);
    }
}

static void apply_removes(eg_world *world, eg_batch *batch) {
    if (sparse_calls(batch->type)) sparse_calls(batch->type)->apply_removes(world, batch);
    for (const eg_entity *entity; (entity = eg_take_command(batch)); eg_reclaim(&world->storage))
        if (EG_LIKELY(begin_command(&world->storage, batch, *entity)))
            remove_component(world, batch->kind, batch->type, batch->id, *entity);
}

const eg_change_kind eg_add_kind = {"add", apply_sets, NULL, false};
const eg_change_kind eg_set_kind = {"set", apply_sets, eg_discard_value, false};
const eg_change_kind eg_remove_kind = {"remove", apply_removes, NULL, false};
static const eg_change_kind add_id_kind = {"add", apply_sets, NULL, true};
static const eg_change_kind set_id_kind = {"set", apply_sets, eg_discard_value, true};
static const eg_change_kind remove_id_kind = {"remove", apply_removes, NULL, true};

EG_NOINLINE static eg_status enqueue(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                     eg_entity id, eg_entity entity, const void *value) {
    if (type && !eg_is_registered(world, type)) return eg_refuse_component(world, kind, type, entity, value);
    if (type) eg_note_access(world, type, true);
    eg_entity *command = eg_enqueue(world, eg_typed_request(kind, type, id, sizeof entity, value));
    if (!command) return eg_refuse_component(world, kind, type, entity, value);
    *command = entity;
    return EG_OK;
}

EG_INLINE eg_status enqueue_typed(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                  eg_entity entity, const void *value) {
    eg_queue *queue = eg_likely_queue(world);
    eg_entity *command = eg_join_batch(queue, kind, type);
    if (!command) return enqueue(world, kind, type, type->id, entity, value);
    *command = entity;
    if (value) eg_put_value(queue, command, value, type->size);
    return EG_OK;
}

EG_NOINLINE static eg_status set_in_archetype(eg_world *world, eg_entity entity, const eg_type *type,
                                              const void *value, const eg_change_kind *kind, eg_entity id) {
    return eg_finish_call(world, set_component(world, kind, type, id, entity, value));
}

EG_NOINLINE static eg_status remove_in_archetype(eg_world *world, eg_entity entity, const eg_type *type,
                                                 const eg_change_kind *kind, eg_entity id) {
    return eg_finish_call(world, remove_component(world, kind, type, id, entity));
}

EG_INLINE eg_status set_now(eg_world *world, eg_entity entity, const eg_type *type, const void *value,
                            const eg_change_kind *kind, eg_entity id) {
    return sparse_calls(type) ? sparse_calls(type)->set(world, entity, type, value, kind)
                              : set_in_archetype(world, entity, type, value, kind, id);
}

EG_INLINE eg_status remove_now(eg_world *world, eg_entity entity, const eg_type *type,
                               const eg_change_kind *kind, eg_entity id) {
    return sparse_calls(type) ? sparse_calls(type)->remove(world, entity, type, kind)
                              : remove_in_archetype(world, entity, type, kind, id);
}

eg_status eg_component_add(eg_world *world, eg_entity entity, const eg_type *type) {
    if (!eg_is_alive(world, entity)) return eg_refuse_component(world, &eg_add_kind, type, entity, NULL);
    return world->main.depth ? enqueue_typed(world, &eg_add_kind, type, entity, NULL)
                             : set_now(world, entity, type, NULL, &eg_add_kind, type->id);
}

eg_status eg_component_set(eg_world *world, eg_entity entity, const eg_type *type, void *value) {
    if (!eg_is_alive(world, entity)) return eg_refuse_component(world, &eg_set_kind, type, entity, value);
    return world->main.depth ? enqueue_typed(world, &eg_set_kind, type, entity, value)
                             : set_now(world, entity, type, value, &eg_set_kind, type->id);
}

eg_status eg_component_remove(eg_world *world, eg_entity entity, const eg_type *type) {
    if (!eg_is_alive(world, entity)) return eg_refuse_component(world, &eg_remove_kind, type, entity, NULL);
    return world->main.depth ? enqueue_typed(world, &eg_remove_kind, type, entity, NULL)
                             : remove_now(world, entity, type, &eg_remove_kind, type->id);
}

static eg_status change_by_id(eg_world *world, const eg_change_kind *kind, eg_entity entity, eg_entity id,
                              const void *value) {
    eg_call call = EG_CALL(kind->verb);
    const eg_type *type = NULL;
    if (!world) return eg_fail_no_world(call);
    eg_status status = eg_require_id(world, call, id, EG_ROLE_COMPONENT, &type);
    if (status) return status;
    if (!type || !type->size)
        value = NULL;
    else if (kind == &set_id_kind && !value)
        return eg_fail(world, EG_ERR_INVALID, call, "the value of %s is NULL", type->name);

    if (!eg_is_alive(world, entity)) return eg_refuse_component(world, kind, type, entity, value);
    if (world->main.depth) return enqueue(world, kind, type, id, entity, value);
    if (kind == &remove_id_kind) return remove_now(world, entity, type, kind, id);
    eg_value_buffer room;
    const void *copy = value ? eg_stash_value(world, type, value, &room) : NULL;
    return value && !copy ? eg_refuse_component(world, kind, type, entity, value)
                          : set_now(world, entity, type, copy, kind, id);
}

eg_status eg_add(eg_world *world, eg_entity entity, eg_entity id) {
    return change_by_id(world, &add_id_kind, entity, id, NULL);
}

eg_status eg_set(eg_world *world, eg_entity entity, eg_entity id, const void *value) {
    return change_by_id(world, &set_id_kind, entity, id, value);
}

eg_status eg_remove(eg_world *world, eg_entity entity, eg_entity id) {
    return change_by_id(world, &remove_id_kind, entity, id, NULL);
}

/* No id reaches the keys that are internal. */
static bool find_by_id(const eg_world *world, eg_entity entity, eg_entity id, eg_component *component) {
    if (!world || (!eg_is_type_id(id) && !eg_is_entity_key(id))) return false;
    const eg_type *checked = world->storage.head.checks_access ? eg_type_of(world, id) : NULL;
    if (checked) eg_check_access(world, checked, false);
    return eg_is_alive(world, entity) &&
           eg_find_component(&world->storage, eg_index_of(entity), id, component);
}

bool eg_has(const eg_world *world, eg_entity entity, eg_entity id) {
    eg_component component;
    return find_by_id(world, entity, id, &component);
}

const void *eg_get(const eg_world *world, eg_entity entity, eg_entity id) {
    eg_component component;
    return find_by_id(world, entity, id, &component) ? component.value : NULL;
}

EG_NOINLINE static void note_shared_write(eg_world *world, eg_column *column, uint32_t row, uint32_t entity) {
    const eg_context *context = eg_current(world);
    eg_track_pointer(context, column->registered, entity);
    eg_column_stamp(column, row, row + 1, *context->clock);
}

/* With few instructions for each write, the cache misses of several overlap. */
void eg_note_write(eg_world *world, const eg_slot *slot, uint32_t row, eg_entity entity) {
    if (EG_UNLIKELY(world->overlapping || eg_is_share(world->current))) {
        note_shared_write(world, slot->column, row, eg_index_of(entity));
        return;
    }
    eg_column_stamp_alone(slot->column, row, *world->current->clock);
    eg_track_value(slot->column->registered, eg_index_of(entity));
}
