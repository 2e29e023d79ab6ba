/* What the calls that make one entity have in common. A direct call makes the id last of all. A queued one
 * hands it out at once, so if the change then fails, that id must stay dead. */
#ifndef EG_WORLD_SPAWN_H
#define EG_WORLD_SPAWN_H

#include "storage/rows.h"
#include "storage/sparse.h"
#include "world/bundles.h"

/* Whether the running code may have a new id, and there is room for it. */
EG_INLINE bool eg_reserve_id(eg_world *world, const eg_context *context) {
    return (!context->system || context->system->options & EG_SYSTEM_CREATES) &&
           !eg_records_reserve(&world->storage, 1);
}

/* Tells why there is no new entity: the running system, the limit, or else memory. */
EG_COLD eg_entity eg_fail_spawn(eg_world *world, eg_call call);

/* The edge to the archetype of a new entity, with room at its end. NULL if the bundle is not known, or memory
 * runs out. */
EG_INLINE const eg_edge *eg_spawn_edge(eg_world *world, const eg_bundle *bundle) {
    eg_archetype *bare = eg_archetype_at(&world->storage, EG_BARE);
    const eg_edge *edge = eg_map_pointer(&bare->adding, bundle->id);
    if (EG_UNLIKELY(!edge) && eg_knows_bundle(world, bundle))
        edge = eg_edge_make_bundle(&world->storage, bare, bundle);
    return edge && eg_archetype_reserve(&world->storage, edge->to, 1) &&
                   eg_edge_reserve_sparse(&world->storage, edge, 1)
               ? edge
               : NULL;
}

/* Whether an edge that has served one spawn plainly has room for another. */
EG_INLINE bool eg_spawn_edge_lasts(const eg_edge *edge) {
    return EG_LIKELY(edge && edge->to->count < edge->to->capacity && !edge->sparse_count);
}

/* Gives a new entity its row and the values that lie there. There must be room. */
EG_INLINE void eg_place_bundle(eg_storage *storage, const eg_edge *edge, eg_entity entity,
                               const void *value) {
    uint32_t row = eg_row_append(storage, edge->to, entity);
    if (EG_UNLIKELY(edge->implied_count)) eg_row_initialize(edge, row, edge->implied_count);
    for (const eg_member_column *member = edge->members, *end = member + edge->member_count; member < end;
         member++)
        eg_copy_value(eg_column_value(member->column, row), (const char *)value + member->offset,
                      member->column->size);
}

/* A `discard` for commands that start with the new entity. The batch's bundle may be NULL. */
void eg_discard_spawn(eg_world *world, const eg_batch *batch, const void *command);

#endif
