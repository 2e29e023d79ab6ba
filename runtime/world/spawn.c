/* Making entities one at a time. The id is made by the call and placed by its change, in which `bundle` is
 * NULL for eg_create, and `id` and `target` are the relation and the parent of a child. */
#include "storage/rows.h"
#include "world/bundles.h"
#include "world/destroy.h"
#include "world/link.h"
#include "world/observers.h"
#include "world/queue.h"

EG_INLINE void place_bundle(eg_storage *storage, const eg_edge *edge, eg_entity entity, const void *value) {
    uint32_t row = eg_row_append(storage, edge->to, entity);
    if (EG_UNLIKELY(edge->implied_count)) eg_row_initialize(edge, row, edge->implied_count);
    for (const eg_member_column *member = edge->members, *end = member + edge->member_count; member < end;
         member++)
        eg_copy_value(eg_column_value(member->column, row), (const char *)value + member->offset,
                      member->column->size);
}

/* An id that was handed out must stay dead. One that was not is as if it had never been. */
static void discard_spawn(eg_world *world, const eg_change *change) {
    if (change->bundle) eg_bundle_drop(change->bundle, change->value, 1);
    if (change->count)
        eg_record_free(&world->storage, eg_index_of(change->entity));
    else
        eg_record_undo(&world->storage, eg_index_of(change->entity));
}

static eg_status refuse(eg_world *world, const eg_change *change) {
    discard_spawn(world, change);
    return eg_fail_new_entities(world, EG_ERR_MEMORY, change->call, 1);
}

static eg_status apply_create(eg_world *world, const eg_change *change) {
    eg_archetype *bare = eg_archetype_at(&world->storage, EG_BARE);
    if (!eg_archetype_reserve(&world->storage, bare, 1)) return refuse(world, change);
    eg_row_append(&world->storage, bare, change->entity);
    return EG_OK;
}

/* The edge that the entity came by, or NULL if memory runs out. */
static inline const eg_edge *place(eg_storage *storage, const eg_change *change) {
    const eg_edge *edge = eg_bundle_edge(storage, eg_archetype_at(storage, EG_BARE), change->bundle);
    if (!edge || !eg_archetype_reserve(storage, edge->to, 1)) return NULL;
    place_bundle(storage, edge, change->entity, change->value);
    return edge;
}

static eg_status apply_spawn(eg_world *world, const eg_change *change) {
    const eg_edge *edge = place(&world->storage, change);
    if (!edge) return refuse(world, change);
    if (world->observer_count) eg_tell_components(world, EG_ADDED, eg_index_of(change->entity));
    return EG_OK;
}

/* The parent or the kind of relation has died since the call. */
static eg_status spawn_orphan(eg_world *world, const eg_change *change) {
    eg_status status = apply_spawn(world, change);
    const eg_type *type = eg_type_of(world, change->id);
    if (status || !type || !(type->options & EG_OPTION_CASCADE)) return status;
    return eg_destroy_now(world, change->call, eg_index_of(change->entity), NULL);
}

static eg_status apply_spawn_child(eg_world *world, const eg_change *change) {
    eg_storage *storage = &world->storage;
    eg_link_plan plan;
    plan.from = eg_index_of(change->entity);
    plan.to = eg_living_index(storage, change->target);
    if (!plan.to || (!eg_is_type_id(change->id) && !eg_record_of(storage, change->id)))
        return spawn_orphan(world, change);

    plan.relation = eg_relation_for(world, change->id);
    const eg_edge *edge = plan.relation ? place(storage, change) : NULL;
    if (!edge) return refuse(world, change);
    eg_status status = eg_link_prepare(world, &plan);
    if (status) {
        eg_row_forget(storage, edge->to, edge->to->count - 1);
        discard_spawn(world, change);
        return eg_link_fail(world, status, change->call, change->entity, change->id, change->target);
    }
    eg_link_commit(world, &plan, NULL);
    if (!world->observer_count) return EG_OK;
    plan.edges[EG_SOURCE] = NULL;
    eg_tell_components(world, EG_ADDED, plan.from);
    eg_link_announce(world, &plan);
    return EG_OK;
}

static const eg_change_kind create_kind = {apply_create, discard_spawn};
static const eg_change_kind spawn_kind = {apply_spawn, discard_spawn};
static const eg_change_kind spawn_child_kind = {apply_spawn_child, discard_spawn};

/* `count` becomes 1 in a change that is queued, whose id the caller has seen. */
static eg_entity submit(eg_world *world, eg_change *change, eg_status status) {
    if (!status) status = eg_require_creates(world, change->call);
    if (!status && (status = eg_records_reserve(&world->storage, 1)))
        eg_fail_new_entities(world, status, change->call, 1);
    const eg_bundle *bundle = change->bundle;
    if (status) {
        if (bundle) eg_bundle_drop(bundle, change->value, 1);
        return EG_NONE;
    }
    change->entity = eg_record_new(&world->storage);
    if (!world->main.depth) return eg_submit(world, change, 0, 1) ? EG_NONE : change->entity;

    eg_change *queued =
        eg_enqueue(eg_current(world), change, bundle ? bundle->size : 0, bundle ? bundle->alignment : 1);
    if (!queued) {
        refuse(world, change);
        return EG_NONE;
    }
    queued->count = 1;
    return change->entity;
}

EG_INLINE bool has_room(const eg_storage *storage, const eg_archetype *archetype) {
    return archetype->count < archetype->capacity &&
           (storage->first_free || storage->head.record_count < storage->record_capacity);
}

eg_entity eg_create(eg_world *world) {
    eg_archetype *bare = world && !world->main.depth ? eg_archetype_at(&world->storage, EG_BARE) : NULL;
    if (EG_UNLIKELY(!bare || !has_room(&world->storage, bare))) {
        eg_change change = {.kind = &create_kind, .call = EG_CALL("create")};
        return submit(world, &change, world ? EG_OK : eg_fail_no_world(change.call));
    }
    eg_entity entity = eg_record_new(&world->storage);
    eg_row_append(&world->storage, bare, entity);
    return entity;
}

EG_NOINLINE static eg_entity submit_spawn(eg_world *world, const eg_bundle *bundle, const void *value) {
    eg_change change = {
        .kind = &spawn_kind, .call = {bundle->name, "spawn"}, .bundle = bundle, .value = value};
    return submit(world, &change, eg_require_bundle(world, change.call, bundle));
}

/* In the usual case, the cached edge, with room at its end; else NULL. */
EG_INLINE const eg_edge *ready_edge(const eg_world *world, const eg_bundle *bundle) {
    if (!eg_is_quiet(world)) return NULL;
    const eg_edge *edge = eg_map_pointer(&eg_archetype_at(&world->storage, EG_BARE)->adding, bundle->id);
    return EG_LIKELY(edge && has_room(&world->storage, edge->to)) ? edge : NULL;
}

eg_entity eg_bundle_spawn(eg_world *world, const eg_bundle *bundle, void *value) {
    const eg_edge *edge = ready_edge(world, bundle);
    if (EG_UNLIKELY(!edge)) return submit_spawn(world, bundle, value);
    eg_entity entity = eg_record_new(&world->storage);
    place_bundle(&world->storage, edge, entity, value);
    return entity;
}

EG_NOINLINE static eg_entity submit_spawn_child(eg_world *world, const eg_bundle *bundle, eg_entity relation,
                                                eg_entity parent, const void *value) {
    eg_change change = {.kind = &spawn_child_kind,
                        .call = {bundle->name, "spawn_child"},
                        .id = relation,
                        .target = parent,
                        .bundle = bundle,
                        .value = value};
    const eg_type *type = NULL;
    eg_status status = eg_require_bundle(world, change.call, bundle);
    if (!status) status = eg_require_id(world, change.call, relation, EG_ROLE_RELATION, &type);
    if (!status) status = eg_require_alive(world, change.call, parent);
    return submit(world, &change, status);
}

/* A new entity closes no cycle and has no pair to replace. */
eg_entity eg_bundle_spawn_child(eg_world *world, const eg_bundle *bundle, eg_entity relation,
                                eg_entity parent, void *value) {
    const eg_edge *edge = ready_edge(world, bundle);
    eg_relation *tree = edge ? eg_relation_declared(&world->relations, relation) : NULL;
    if (EG_UNLIKELY(!tree || tree->store != EG_STORE_TREE || tree->type->required_count ||
                    !eg_record_of(&world->storage, parent) || !eg_reserve_doom(world, tree, 1) ||
                    !eg_pair_reserve(tree, eg_next_index(&world->storage), eg_index_of(parent))))
        return submit_spawn_child(world, bundle, relation, parent, value);
    eg_entity child = eg_record_new(&world->storage);
    place_bundle(&world->storage, edge, child, value);
    void *data = eg_pair_insert(tree, eg_index_of(child), eg_index_of(parent));
    if (data) eg_value_initialize(tree->type, data);
    return child;
}
