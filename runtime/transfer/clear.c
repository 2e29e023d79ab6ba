/* eg_world_clear. Observers hear of everything before anything is gone, and then the stores are emptied
 * whole. What observers create has no row until the queue is applied, which is how it is told from the rest.
 */
#include "transfer/merge.h"
#include "world/observers.h"
#include "world/queue.h"

/* On the stack of the search, an entity with this bit has had its sources pushed. */
#define OPENED (UINT32_C(1) << 31)

static bool push_sources(eg_world *world, uint32_t entity) {
    eg_index_array *stack = &world->scratch;
    uint32_t first = stack->count;
    eg_relation_walk walk = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;) {
        if (!(relation->options & (EG_OPTION_CASCADE | EG_OPTION_TREE))) continue;
        eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, entity);
        for (eg_found_pair pair; eg_next_pair(&sources, &pair);)
            if (!eg_array_push(eg_allocator_of(world), stack, pair.from)) return false;
    }
    eg_reverse_indices(stack->items + first, stack->count - first);
    return true;
}

/* Lists every entity at the start of world->scratch, children before parents. The stack lies above the list.
 */
static bool order_entities(eg_world *world) {
    eg_storage *storage = &world->storage;
    eg_index_array *stack = &world->scratch;
    uint32_t count = stack->count = storage->alive_count;
    uint32_t ordered = 0;
    bool has_memory = true;
    for (uint32_t root = 1; has_memory && root < storage->head.record_count; root++) {
        if (eg_record_at(storage, root)->flags & EG_FLAG_FREE) continue;
        has_memory = eg_array_push(eg_allocator_of(world), stack, root);
        while (has_memory && stack->count > count) {
            uint32_t top = stack->items[--stack->count];
            eg_record *record = eg_record_at(storage, top & ~OPENED);
            if (top & OPENED) stack->items[ordered++] = top & ~OPENED;
            if (record->flags & EG_FLAG_MARK) continue;
            record->flags |= EG_FLAG_MARK;
            stack->items[stack->count++] |= OPENED;
            has_memory = push_sources(world, top);
        }
    }
    for (uint32_t i = 1; i < storage->head.record_count; i++)
        eg_record_at(storage, i)->flags &= ~(uint32_t)EG_FLAG_MARK;
    stack->count = has_memory ? count : 0;
    return has_memory;
}

static void notify_removed(eg_world *world, uint32_t entity) {
    eg_relation_walk relations = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&relations)) && relation->type;) {
        eg_pair_walk pairs = eg_pairs_of(relation, EG_SOURCE, entity);
        for (eg_found_pair pair; eg_is_observed(relation->registered) && eg_next_pair(&pairs, &pair);)
            if (eg_as_related(relation, pair).from == entity)
                eg_notify_pair(world, EG_REMOVED, relation, pair, 0);
    }
    eg_notify_components(world, EG_REMOVED, entity);
}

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

eg_status eg_world_clear(eg_world *world) {
    eg_call call = EG_CALL("world_clear");
    eg_status status = eg_require_idle(world, call);
    if (status) return status;
    if (world->observer_count) {
        if (!order_entities(world)) return eg_fail_memory(world, call, EG_NONE);
        for (uint32_t i = 0; i < world->scratch.count; i++) notify_removed(world, world->scratch.items[i]);
    }
    drop_values(world);
    eg_world_forget_entities(world);
    return eg_finish_call(world, EG_OK);
}
