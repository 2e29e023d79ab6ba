/* Spawning an entity and relating it, in one change. A batch's `id` is the relation. */
#include "world/destroy.h"
#include "world/relate.h"
#include "world/spawn.h"

typedef struct {
    eg_entity child, parent;
} child_command;

static eg_call call_of(const eg_bundle *bundle) {
    return (eg_call){bundle->name, "spawn_child"};
}

/* `store` is the relation's, and a constant for a tree. */
EG_INLINE eg_status relate_child(eg_world *world, const eg_edge *edge, eg_relation *relation, eg_store store,
                                 uint32_t child, uint32_t parent, const void *value) {
    eg_pair_ref ref = eg_pair_ref_in(relation, store, child, parent);
    eg_pair_effects effects;
    eg_status status = eg_make_pair(world, &ref, NULL, &effects);
    if (EG_UNLIKELY(status)) {
        eg_row_forget(&world->storage, edge->to, edge->to->count - 1);
        return status;
    }
    eg_edge_give_sparse(&world->storage, edge, child, value);
    if (eg_has_observed(&world->storage, child)) eg_notify_components(world, EG_ADDED, child);
    effects.edges[EG_SOURCE] = NULL;
    eg_announce_pair(world, &ref, &effects);
    return EG_OK;
}

EG_NOINLINE static eg_status relate_in_any_store(eg_world *world, const eg_edge *edge, eg_relation *relation,
                                                 eg_entity child, eg_entity parent, const void *value) {
    return relate_child(world, edge, relation, relation->store, eg_index_of(child), eg_index_of(parent),
                        value);
}

/* The child has an id and no row, and there is room for one. If this fails, it still has none. */
EG_INLINE eg_status spawn_child(eg_world *world, const eg_edge *edge, eg_relation *relation, eg_entity child,
                                eg_entity parent, const void *value) {
    eg_place_bundle(&world->storage, edge, child, value);
    if (relation->store != EG_STORE_TREE)
        return relate_in_any_store(world, edge, relation, child, parent, value);
    return relate_child(world, edge, relation, EG_STORE_TREE, eg_index_of(child), eg_index_of(parent), value);
}

static void destroy_orphan(eg_world *world, void *command) {
    eg_destroy_now(world, EG_CALL("destroy"), eg_index_of(((const child_command *)command)->child), NULL);
}

/* The parent or the kind of relation has died since the call. */
static void spawn_orphan(eg_world *world, const eg_batch *batch, const eg_edge *edge,
                         const child_command *command) {
    eg_place_bundle(&world->storage, edge, command->child, eg_command_value(batch, command));
    const eg_type *type = eg_type_of(world, batch->id);
    bool cascades = type && type->options & EG_OPTION_CASCADE;
    if (cascades) eg_guard_begin(world, destroy_orphan, (void *)command);
    eg_edge_give_sparse(&world->storage, edge, eg_index_of(command->child), eg_command_value(batch, command));
    eg_notify_components(world, EG_ADDED, eg_index_of(command->child));
    if (!cascades) return;
    eg_guard_end(world);
    eg_destroy_now(world, call_of(batch->bundle), eg_index_of(command->child), NULL);
}

EG_COLD static void fail_command(eg_world *world, const eg_batch *batch, const child_command *command,
                                 eg_status status) {
    eg_discard_spawn(world, batch, command);
    eg_fail_pair(world, status, call_of(batch->bundle), command->child, batch->id, command->parent);
}

static void apply_children(eg_world *world, eg_batch *batch) {
    bool is_orphaned = !eg_is_type_id(batch->id) && !eg_is_alive(world, batch->id);
    eg_relation *relation = is_orphaned ? NULL : eg_relation_for(world, batch->id);
    const eg_edge *edge = NULL;
    for (const child_command *command; (command = eg_take_command(batch));) {
        if (!eg_spawn_edge_lasts(edge)) edge = eg_spawn_edge(world, batch->bundle);
        eg_status status = EG_OK;
        if (EG_UNLIKELY(edge && (is_orphaned || !eg_has_survived(&world->storage, batch, command->parent)))) {
            spawn_orphan(world, batch, edge, command);
            edge = NULL; /* a destroy may free archetypes */
        } else if (EG_UNLIKELY(!edge || !relation)) {
            status = EG_ERR_MEMORY;
        } else {
            status = spawn_child(world, edge, relation, command->child, command->parent,
                                 eg_command_value(batch, command));
        }
        if (EG_UNLIKELY(status)) fail_command(world, batch, command, status);
    }
}

static const eg_change_kind child_kind = {"spawn_child", apply_children, eg_discard_spawn, false};

EG_COLD static eg_entity refuse(eg_world *world, const eg_bundle *bundle, eg_entity relation,
                                eg_entity parent, const void *value) {
    eg_call call = call_of(bundle);
    const eg_type *type = NULL;
    if (eg_refuse_bundle(world, call, bundle, value, 1) ||
        eg_require_id(world, call, relation, EG_ROLE_RELATION, &type) ||
        eg_require_alive(world, call, parent))
        return EG_NONE;
    return eg_fail_spawn(world, call);
}

EG_INLINE bool is_relation(const eg_world *world, eg_entity id) {
    return eg_relation_declared(&world->relations, id) || eg_is_alive(world, id);
}

EG_NOINLINE static eg_entity spawn_now(eg_world *world, const eg_bundle *bundle, eg_entity id,
                                       eg_entity parent, const void *value) {
    eg_relation *relation = eg_relation_declared(&world->relations, id);
    if (!relation && eg_is_alive(world, id)) relation = eg_relation_for(world, id);
    const eg_edge *edge =
        relation && !eg_records_reserve(&world->storage, 1) ? eg_spawn_edge(world, bundle) : NULL;
    if (EG_UNLIKELY(!edge)) return refuse(world, bundle, id, parent, value);
    eg_entity child = eg_record_new(&world->storage);
    eg_status status = spawn_child(world, edge, relation, child, parent, value);
    if (EG_UNLIKELY(status)) {
        eg_bundle_drop(bundle, value, 1);
        eg_record_undo(&world->storage, eg_index_of(child));
        eg_fail_pair(world, status, call_of(bundle), child, id, parent);
        return EG_NONE;
    }
    eg_finish_call(world, EG_OK);
    return child;
}

EG_NOINLINE static eg_entity enqueue(eg_world *world, const eg_bundle *bundle, eg_entity relation,
                                     eg_entity parent, const void *value) {
    child_command *command =
        eg_knows_bundle(world, bundle) && is_relation(world, relation) &&
                eg_reserve_id(world, eg_current(world))
            ? eg_enqueue(world, eg_bundle_request(&child_kind, bundle, relation, sizeof *command, value))
            : NULL;
    if (!command) return refuse(world, bundle, relation, parent, value);
    *command = (child_command){eg_record_new(&world->storage), parent};
    return command->child;
}

eg_entity eg_bundle_spawn_child(eg_world *world, const eg_bundle *bundle, eg_entity relation,
                                eg_entity parent, void *value) {
    if (!eg_is_alive(world, parent)) return refuse(world, bundle, relation, parent, value);
    if (!world->main.depth) return spawn_now(world, bundle, relation, parent, value);
    eg_queue *queue = eg_likely_queue(world);
    child_command *command =
        eg_has_spare_record(&world->storage) && queue->open.kind && queue->last->id == relation
            ? eg_join_batch(queue, &child_kind, bundle)
            : NULL;
    if (!command) return enqueue(world, bundle, relation, parent, value);
    eg_put_value(queue, command, value, bundle->size);
    command->parent = parent;
    return command->child = eg_record_new(&world->storage);
}
