/* eg_world_clear. Observers hear of everything before anything is gone, and then the stores are emptied
 * whole. What observers create has no row until the queue is applied, which is how it is told from the rest.
 */
#include "transfer/merge.h"
#include "world/destroy.h"
#include "world/observers.h"
#include "world/queue.h"

static void drop_values(eg_world *world) {
    const eg_storage *storage = &world->storage;
    eg_relation_walk walk = eg_relations_of(&world->relations, 0);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));)
        eg_relation_drop_values(relation);
    for (uint32_t i = 0; i < storage->sparse.count; i++) eg_sparse_drop_values(storage->sparse.items[i]);
    for (uint32_t i = 0; i < storage->archetypes.count; i++) {
        const eg_archetype *archetype = eg_archetype_at(storage, i);
        for (uint32_t k = 0; k < archetype->stored_count; k++)
            eg_column_drop(archetype->stored[k], archetype->count);
    }
}

static bool has_observers(const eg_storage *storage) {
    for (uint32_t i = 0; i < storage->types.count; i++)
        if (eg_is_observed(storage->types.items[i])) return true;
    return false;
}

eg_status eg_world_clear(eg_world *world) {
    eg_call call = EG_CALL("world_clear");
    eg_status status = eg_require_idle(world, call);
    if (status) return status;
    if (has_observers(&world->storage)) {
        if (!eg_order_all(world)) return eg_fail_memory(world, call, EG_NONE);
        for (uint32_t i = 0; i < world->scratch.count; i++) {
            eg_notify_lost_pairs(world, world->scratch.items[i], EG_SOURCE);
            eg_notify_components(world, EG_REMOVED, world->scratch.items[i]);
        }
    }
    drop_values(world);
    eg_world_forget_entities(world, false);
    return eg_finish_call(world, EG_OK);
}
