/* Adding, setting, removing and reading sparse components and tags. components.c checks and queues the calls,
 * and comes here through eg_sparse_store. */
#include "storage/rows.h"
#include "world/components.h"
#include "world/loops.h"
#include "world/observers.h"
#include "world/queue.h"

/* NULL unless the type is registered as the caller knows it. */
EG_INLINE eg_sparse *store_of(const eg_world *world, const eg_type *type) {
    eg_sparse *store = eg_sparse_named(&world->storage, type->id);
    return store && store->size == type->size ? store : NULL;
}

EG_INLINE void notify(eg_world *world, eg_event_kind kind, const eg_sparse *store, eg_entity entity,
                      uint32_t slot) {
    if (eg_is_observed(store->registered))
        eg_notify_value(world, kind, store->registered, entity, eg_sparse_value(store, slot));
}

static void notify_edge(eg_world *world, const eg_edge *edge, uint32_t entity, eg_event_kind kind) {
    for (const eg_sparse_member *member = edge->sparse; member < edge->sparse + edge->sparse_count;
         member++) {
        uint32_t slot = eg_sparse_find(member->store, entity);
        bool gained = eg_bit_test(&member->store->gained, slot);
        if (kind == EG_ADDED ? gained : !gained && member->offset != EG_NO_OFFSET)
            notify(world, kind, member->store, eg_entity_at(&world->storage, entity), slot);
    }
}

/* Gives the entity all that the type requires, and returns the edge that it took; or NULL without memory. */
EG_NOINLINE static const eg_edge *add_required(eg_storage *storage, const eg_type *type, uint32_t entity) {
    const eg_edge *edge = eg_edge_adding(storage, eg_archetype_of(storage, entity), type->id);
    bool moves = edge && edge->to != edge->from;
    if (!edge || !eg_edge_reserve_sparse(storage, edge, 1) ||
        (moves && !eg_archetype_reserve(storage, edge->to, 1)))
        return NULL;
    if (moves) eg_row_move(storage, edge, eg_record_at(storage, entity)->place.row);
    eg_edge_give_sparse(storage, edge, entity, NULL);
    return edge;
}

/* Without a value this is `add`. */
EG_INLINE eg_status set(eg_world *world, const eg_change_kind *kind, const eg_type *type, eg_sparse *store,
                        eg_entity entity, const void *value) {
    eg_storage *storage = &world->storage;
    uint32_t index = eg_index_of(entity);
    uint32_t slot = eg_sparse_find(store, index);
    if (slot != EG_NO_SPARSE_SLOT) {
        if (!value) return EG_OK;
        eg_sparse_replace(storage, store, slot, value);
        notify(world, EG_SET, store, entity, slot);
        return EG_OK;
    }
    const eg_edge *edge = NULL;
    if ((EG_UNLIKELY(!eg_sparse_has_room(store, index)) &&
         !eg_sparse_reserve(&storage->allocator, store, 1, index)) ||
        (EG_UNLIKELY(type->required_count) && !(edge = add_required(storage, type, index))))
        return eg_refuse_component(world, kind, type, entity, value);
    slot = eg_sparse_insert(storage, store, index);
    const void *home = eg_sparse_give(store, slot, value);
    if (EG_UNLIKELY(edge)) eg_notify_gained(world, edge, index);
    if (eg_is_observed(store->registered)) eg_notify_value(world, EG_ADDED, store->registered, entity, home);
    return EG_OK;
}

EG_INLINE eg_status remove_sparse(eg_world *world, const eg_change_kind *kind, eg_sparse *store,
                                  eg_entity entity) {
    eg_registered *registered = store->registered;
    uint32_t slot = eg_sparse_find(store, eg_index_of(entity));
    if (slot == EG_NO_SPARSE_SLOT) return EG_OK;
    eg_status status =
        EG_UNLIKELY(registered->is_required) ? eg_require_unneeded(world, kind, registered, entity) : EG_OK;
    if (status) return status;
    notify(world, EG_REMOVED, store, entity, slot);
    registered->removals++;
    eg_sparse_erase(store, eg_index_of(entity), slot);
    return EG_OK;
}

static eg_status set_now(eg_world *world, eg_entity entity, const eg_type *type, const void *value,
                         const eg_change_kind *kind) {
    eg_sparse *store = store_of(world, type);
    return EG_LIKELY(store) ? eg_finish_call(world, set(world, kind, type, store, entity, value))
                            : eg_refuse_component(world, kind, type, entity, value);
}

static eg_status remove_now(eg_world *world, eg_entity entity, const eg_type *type,
                            const eg_change_kind *kind) {
    eg_sparse *store = store_of(world, type);
    return EG_LIKELY(store) ? eg_finish_call(world, remove_sparse(world, kind, store, entity))
                            : eg_refuse_component(world, kind, type, entity, NULL);
}

/* Whether the command's entity is still alive. */
EG_INLINE bool begin_command(const eg_storage *storage, const eg_sparse *store, const eg_batch *batch,
                             eg_entity entity) {
    const eg_entity *ahead = eg_scattered_ahead(batch, entity, EG_FAR_AHEAD);
    if (ahead && eg_index_of(*ahead) < store->direct.count) {
        eg_prefetch_record(storage, *ahead);
        EG_PREFETCH_TO_WRITE(&store->direct.items[eg_index_of(*ahead)]);
    }
    return eg_has_survived(storage, batch, entity);
}

static void apply_sets(eg_world *world, eg_batch *batch) {
    eg_sparse *store = store_of(world, batch->type);
    for (const eg_entity *entity; (entity = eg_take_command(batch));) {
        const void *value = eg_command_value(batch, entity);
        if (EG_LIKELY(begin_command(&world->storage, store, batch, *entity)))
            set(world, batch->kind, batch->type, store, *entity, value);
        else
            eg_drop_refused(batch->type, value);
    }
}

static void apply_removes(eg_world *world, eg_batch *batch) {
    eg_sparse *store = store_of(world, batch->type);
    for (const eg_entity *entity; (entity = eg_take_command(batch));)
        if (EG_LIKELY(begin_command(&world->storage, store, batch, *entity)))
            remove_sparse(world, batch->kind, store, *entity);
}

const struct eg_sparse_calls *eg_sparse_store(void) {
    static const struct eg_sparse_calls calls = {set_now,
                                                 remove_now,
                                                 apply_sets,
                                                 apply_removes,
                                                 notify_edge,
                                                 eg_sparse_new,
                                                 eg_sparse_list_for_edge,
                                                 eg_sparse_reserve_edge,
                                                 eg_sparse_follow_edge,
                                                 eg_sparse_remove_all_of,
                                                 eg_sparse_free};
    return &calls;
}

EG_INLINE bool is_direct(const eg_world *world, eg_entity entity) {
    return world && !world->main.depth && eg_is_alive(world, entity);
}

eg_status eg_sparse_add(eg_world *world, eg_entity entity, const eg_type *type) {
    return is_direct(world, entity) ? set_now(world, entity, type, NULL, &eg_add_kind)
                                    : eg_component_add(world, entity, type);
}

eg_status eg_sparse_set(eg_world *world, eg_entity entity, const eg_type *type, void *value) {
    return is_direct(world, entity) ? set_now(world, entity, type, value, &eg_set_kind)
                                    : eg_component_set(world, entity, type, value);
}

eg_status eg_sparse_remove(eg_world *world, eg_entity entity, const eg_type *type) {
    return is_direct(world, entity) ? remove_now(world, entity, type, &eg_remove_kind)
                                    : eg_component_remove(world, entity, type);
}

/* The entity's slot, and the store. */
EG_INLINE uint32_t slot_of(const eg_world *world, eg_entity entity, const eg_type *type, eg_sparse **store) {
    *store = eg_is_alive(world, entity) ? store_of(world, type) : NULL;
    return *store ? eg_sparse_find(*store, eg_index_of(entity)) : EG_NO_SPARSE_SLOT;
}

bool eg_sparse_has(const eg_world *world, eg_entity entity, const eg_type *type) {
    eg_sparse *store = NULL;
    return slot_of(world, entity, type, &store) != EG_NO_SPARSE_SLOT;
}

const void *eg_sparse_get(const eg_world *world, eg_entity entity, const eg_type *type) {
    eg_sparse *store = NULL;
    uint32_t slot = slot_of(world, entity, type, &store);
    return slot == EG_NO_SPARSE_SLOT ? NULL : eg_sparse_value(store, slot);
}

void *eg_sparse_mut(eg_world *world, eg_entity entity, const eg_type *type) {
    eg_sparse *store = NULL;
    uint32_t slot = slot_of(world, entity, type, &store);
    if (slot == EG_NO_SPARSE_SLOT) return NULL;
    if (EG_UNLIKELY(store->registered->has_ticks)) {
        const eg_context *context = eg_current(world);
        eg_track_pointer(context, store->registered, eg_index_of(entity));
        eg_sparse_stamp(store, slot, *context->clock);
    }
    return eg_sparse_value(store, slot);
}
