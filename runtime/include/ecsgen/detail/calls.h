/* Internal: what the generated functions call. Not for programs; may change in any release.
 *
 * Each call is named for the generated one that it serves. A `value` is the caller's own copy, which the
 * runtime moves into the world or drops. */
#ifndef ECSGEN_DETAIL_CALLS_H
#define ECSGEN_DETAIL_CALLS_H

#include <ecsgen/detail/descriptors.h>
#include <ecsgen/detail/loops.h>

EG_BEGIN_C

EG_API eg_status eg_module_register(eg_world *world, const eg_module *module);

EG_API eg_status eg_component_add(eg_world *world, eg_entity entity, const eg_type *type);
EG_API eg_status eg_component_set(eg_world *world, eg_entity entity, const eg_type *type, void *value);
EG_API eg_status eg_component_remove(eg_world *world, eg_entity entity, const eg_type *type);
EG_API eg_status eg_component_enable(eg_world *world, eg_entity entity, const eg_type *type, bool on);
EG_API bool eg_component_enabled(const eg_world *world, eg_entity entity, const eg_type *type);

/* For sparse types. The eg_component_ calls take those too, by a longer way. */
EG_API const struct eg_sparse_calls *eg_sparse_store(void);
EG_API eg_status eg_sparse_add(eg_world *world, eg_entity entity, const eg_type *type);
EG_API eg_status eg_sparse_set(eg_world *world, eg_entity entity, const eg_type *type, void *value);
EG_API eg_status eg_sparse_remove(eg_world *world, eg_entity entity, const eg_type *type);
EG_API bool eg_sparse_has(const eg_world *world, eg_entity entity, const eg_type *type);
EG_API const void *eg_sparse_get(const eg_world *world, eg_entity entity, const eg_type *type);
EG_API void *eg_sparse_mut(eg_world *world, eg_entity entity, const eg_type *type);

/* A queued switch is its entity, with this bit for on. No entity has it. */
#define EG_SWITCH_ON EG_TYPE_BIT

EG_INLINE void eg_set_switch(const eg_slot *slot, uint32_t row, bool on) {
    uint64_t *word = &slot->switches[row / 64];
    *word = (*word & ~(UINT64_C(1) << row % 64)) | (uint64_t)on << row % 64;
}

/* False unless the entity has a row, and the last thing queued was a switch of this type. */
EG_INLINE bool eg_queue_switch(const eg_world_head *head, eg_entity entity, const eg_type *type, bool on) {
    eg_open_batch *batch = head->open_batch;
    char *command = batch->next;
    if (EG_UNLIKELY(batch->switched != type || (size_t)(batch->end - command) < sizeof entity ||
                    (uint32_t)entity >= head->record_count))
        return false;
    const eg_record *record = &head->records[(uint32_t)entity];
    if (EG_UNLIKELY(record->generation != entity >> 32 || !record->place.archetype)) return false;
    batch->next = command + sizeof entity;
    *(eg_entity *)(void *)command = on ? entity | EG_SWITCH_ON : entity;
    return true;
}

/* With few instructions for each entity, the cache misses of many overlap. */
EG_INLINE eg_status eg_inline_enable(eg_world *world, eg_entity entity, const eg_type *type, eg_entity id,
                                     bool on) {
    if (world && *eg_head_of(world)->depth)
        return eg_queue_switch(eg_head_of(world), entity, type, on)
                   ? EG_OK
                   : eg_component_enable(world, entity, type, on);
    uint32_t row = 0;
    const eg_slot *slot = eg_slot_of(world, entity, id, &row);
    if (EG_UNLIKELY(!slot || !slot->switches || slot->has_ticks))
        return eg_component_enable(world, entity, type, on);
    eg_set_switch(slot, row, on);
    return EG_OK;
}

EG_API const void *eg_resource_get(const eg_world *world, const eg_type *type);
EG_API void *eg_resource_get_mut(eg_world *world, const eg_type *type);
EG_API eg_status eg_resource_set(eg_world *world, const eg_type *type, void *value);

EG_API eg_entity eg_bundle_spawn(eg_world *world, const eg_bundle *bundle, void *value);
EG_API eg_entity eg_bundle_spawn_child(eg_world *world, const eg_bundle *bundle, eg_entity relation,
                                       eg_entity parent, void *value);
EG_API eg_status eg_bundle_spawn_many(eg_world *world, const eg_bundle *bundle, size_t count,
                                      const void *values, eg_entity *ids_or_null);
EG_API eg_status eg_bundle_insert(eg_world *world, eg_entity entity, const eg_bundle *bundle, void *value);

/* `value` is NULL for a relation without data. */
EG_API eg_status eg_relation_relate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                                    void *value);
EG_API eg_status eg_relation_unrelate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to);
EG_API bool eg_relation_has(const eg_world *world, const eg_type *type, eg_entity from, eg_entity to);
EG_API const void *eg_relation_get(const eg_world *world, const eg_type *type, eg_entity from, eg_entity to);
EG_API void *eg_relation_mut(eg_world *world, const eg_type *type, eg_entity from, eg_entity to);
EG_API bool eg_relation_flipped(const eg_world *world, const eg_type *type, eg_entity a, eg_entity b);
/* Also serves R_parent. */
EG_API eg_entity eg_relation_target(const eg_world *world, const eg_type *type, eg_entity from);
EG_API size_t eg_relation_target_count(const eg_world *world, const eg_type *type, eg_entity from);
EG_API size_t eg_relation_source_count(const eg_world *world, const eg_type *type, eg_entity to);

EG_API eg_entity eg_tree_root(const eg_world *world, const eg_type *type, eg_entity entity);
EG_API size_t eg_tree_depth(const eg_world *world, const eg_type *type, eg_entity entity);
EG_API eg_status eg_tree_add_children(eg_world *world, const eg_type *type, eg_entity parent,
                                      const eg_entity *children, size_t count);
EG_API eg_status eg_tree_insert_children(eg_world *world, const eg_type *type, eg_entity parent, size_t index,
                                         const eg_entity *children, size_t count);
EG_API eg_status eg_tree_replace_children(eg_world *world, const eg_type *type, eg_entity parent,
                                          const eg_entity *children, size_t count);
EG_API eg_status eg_tree_remove_children(eg_world *world, const eg_type *type, eg_entity parent,
                                         const eg_entity *children, size_t count);
EG_API eg_status eg_tree_clear_children(eg_world *world, const eg_type *type, eg_entity parent);
EG_API eg_status eg_tree_destroy_subtree(eg_world *world, const eg_type *type, eg_entity root);

EG_API eg_entity eg_tree_instantiate(eg_world *world, const eg_type *type, eg_entity prefab);
EG_API const void *eg_component_inherited(const eg_world *world, eg_entity entity, const eg_type *type);

/* For EG_EACH_ITEM(eg_entity, ...). The sources of a tree's node are its children, in order. */
EG_API eg_cursor *eg_open_targets(eg_world *world, const eg_type *type, eg_entity from);
EG_API eg_cursor *eg_open_sources(eg_world *world, const eg_type *type, eg_entity to);
EG_API eg_cursor *eg_open_ancestors(eg_world *world, const eg_type *type, eg_entity entity);
EG_API eg_cursor *eg_open_descendants(eg_world *world, const eg_type *type, eg_entity entity);

EG_API eg_status eg_type_observe(eg_world *world, const eg_type *type, void (*observer)(void), void *context);
EG_API eg_status eg_type_unobserve(eg_world *world, const eg_type *type, void (*observer)(void),
                                   void *context);

/* `pins` is NULL, or has an entry for each variable, EG_ANY where it is not pinned. */
EG_API eg_cursor *eg_open_query(eg_world *world, const eg_query *query, const eg_entity *pins);
EG_API eg_cursor *eg_open_share(eg_world *world, const eg_query *query, eg_share share);
/* Batches of EG_SHAPE_SLICES, also for a query of EG_SHAPE_MASKED. */
EG_API eg_cursor *eg_open_batches(eg_world *world, const eg_query *query);
/* For Q_get: pins one variable. Here EG_ANY matches nothing. */
EG_API eg_cursor *eg_open_row(eg_world *world, const eg_query *query, uint32_t variable, eg_entity entity);
EG_API size_t eg_query_count(eg_world *world, const eg_query *query, const eg_entity *pins);

EG_END_C

#endif
