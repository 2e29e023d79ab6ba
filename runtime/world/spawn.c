/* Making entities one at a time. A command is the new entity, and then the bundle's value. */
#include "world/spawn.h"

#include "world/observers.h"

eg_entity eg_fail_spawn(eg_world *world, eg_call call) {
    if (eg_require_creates(world, call)) return EG_NONE;
    const eg_storage *storage = &world->storage;
    bool is_full = !storage->free_count && storage->head.record_count > EG_MAX_ENTITIES;
    eg_fail_new_entities(world, is_full ? EG_ERR_LIMIT : EG_ERR_MEMORY, call, 1);
    return EG_NONE;
}

void eg_discard_spawn(eg_world *world, const eg_batch *batch, const void *command) {
    if (batch->bundle) eg_bundle_drop(batch->bundle, eg_command_value(batch, command), 1);
    eg_record_free(&world->storage, eg_index_of(*(const eg_entity *)command));
}

EG_COLD static void fail_command(eg_world *world, const eg_batch *batch, const eg_entity *command) {
    eg_discard_spawn(world, batch, command);
    eg_call call = {batch->bundle ? batch->bundle->name : "eg", batch->kind->verb};
    eg_fail_new_entities(world, EG_ERR_MEMORY, call, 1);
}

static void apply_creates(eg_world *world, eg_batch *batch) {
    eg_archetype *bare = eg_archetype_at(&world->storage, EG_BARE);
    for (const eg_entity *entity; (entity = eg_take_command(batch));)
        if (eg_archetype_reserve(&world->storage, bare, 1))
            eg_row_append(&world->storage, bare, *entity);
        else
            fail_command(world, batch, entity);
}

static const eg_change_kind create_kind = {"create", apply_creates, eg_discard_spawn, true};

eg_entity eg_create(eg_world *world) {
    eg_call call = EG_CALL("create");
    if (!world) {
        eg_fail_no_world(call);
        return EG_NONE;
    }
    eg_storage *storage = &world->storage;
    eg_context *context = eg_current(world);
    if (!eg_reserve_id(world, context)) return eg_fail_spawn(world, call);
    if (world->main.depth) {
        eg_entity *command = eg_join_batch(&context->queue, &create_kind, NULL);
        if (!command)
            command = eg_enqueue(world, (eg_request){.kind = &create_kind, .size = sizeof *command});
        return command ? (*command = eg_record_new(storage)) : eg_fail_spawn(world, call);
    }
    eg_archetype *bare = eg_archetype_at(storage, EG_BARE);
    if (!eg_archetype_reserve(storage, bare, 1)) return eg_fail_spawn(world, call);
    eg_entity entity = eg_record_new(storage);
    eg_row_append(storage, bare, entity);
    return entity;
}

EG_INLINE void spawn(eg_world *world, const eg_edge *edge, eg_entity entity, const void *value) {
    eg_place_bundle(&world->storage, edge, entity, value);
    if (EG_LIKELY(!edge->to->observed && !edge->sparse_count)) return;
    eg_edge_give_sparse(&world->storage, edge, eg_index_of(entity), value);
    if (eg_has_observed(&world->storage, eg_index_of(entity)))
        eg_notify_components(world, EG_ADDED, eg_index_of(entity));
}

static void apply_spawns(eg_world *world, eg_batch *batch) {
    const eg_edge *edge = NULL;
    for (const eg_entity *entity; (entity = eg_take_command(batch));) {
        if (!eg_spawn_edge_lasts(edge)) edge = eg_spawn_edge(world, batch->bundle);
        if (EG_LIKELY(edge))
            spawn(world, edge, *entity, (const char *)entity + batch->value_offset);
        else
            fail_command(world, batch, entity);
    }
}

static const eg_change_kind spawn_kind = {"spawn", apply_spawns, eg_discard_spawn, false};

EG_COLD static eg_entity refuse(eg_world *world, const eg_bundle *bundle, const void *value) {
    eg_call call = {bundle->name, spawn_kind.verb};
    return eg_refuse_bundle(world, call, bundle, value, 1) ? EG_NONE : eg_fail_spawn(world, call);
}

EG_NOINLINE static eg_entity spawn_now(eg_world *world, const eg_bundle *bundle, const void *value) {
    const eg_edge *edge = eg_records_reserve(&world->storage, 1) ? NULL : eg_spawn_edge(world, bundle);
    if (EG_UNLIKELY(!edge)) return refuse(world, bundle, value);
    eg_entity entity = eg_record_new(&world->storage);
    spawn(world, edge, entity, value);
    eg_finish_call(world, EG_OK);
    return entity;
}

EG_NOINLINE static eg_entity enqueue(eg_world *world, const eg_bundle *bundle, const void *value) {
    if (!eg_knows_bundle(world, bundle) || !eg_reserve_id(world, eg_current(world)))
        return refuse(world, bundle, value);
    eg_entity *command = eg_enqueue(world, eg_bundle_request(&spawn_kind, bundle, 0, sizeof *command, value));
    return command ? (*command = eg_record_new(&world->storage)) : refuse(world, bundle, value);
}

eg_entity eg_bundle_spawn(eg_world *world, const eg_bundle *bundle, void *value) {
    if (EG_UNLIKELY(!world)) return refuse(world, bundle, value);
    if (!world->main.depth) return spawn_now(world, bundle, value);
    eg_storage *storage = &world->storage;
    eg_queue *queue = eg_likely_queue(world);
    eg_entity *command = eg_has_spare_record(storage) ? eg_join_batch(queue, &spawn_kind, bundle) : NULL;
    if (!command) return enqueue(world, bundle, value);
    eg_put_value(queue, command, value, bundle->size);
    return *command = eg_record_new(storage);
}
