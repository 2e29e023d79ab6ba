#include "world/dead_keys.h"

#include "storage/id_index.h"
#include "storage/rows.h"

/* An archetype that loses a key is never a destination, so `expected` can mark it as listed. */
static bool list_holders(eg_world *world, uint64_t key) {
    eg_storage *storage = &world->storage;
    eg_archetype_span archetypes = eg_archetypes_with(storage, key);
    for (uint32_t i = 0; i < archetypes.count; i++) {
        eg_archetype *archetype = archetypes.items[i];
        if (archetype->expected) continue;
        if (!eg_array_push(&storage->allocator, &world->evacuations, (eg_evacuation){archetype, NULL}))
            return false;
        archetype->expected = 1;
    }
    return true;
}

static bool list_archetypes(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < world->dying.count; i++) {
        uint32_t entity = world->dying.items[i];
        if (!(eg_record_at(storage, entity)->flags & EG_FLAG_IN_KEYS)) continue;
        if (!list_holders(world, eg_entity_at(storage, entity))) return false;
        eg_relation_walk walk = eg_relations_of(&world->relations, entity);
        for (const eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;)
            if (relation->store == EG_STORE_ARCHETYPES &&
                !list_holders(world, eg_pair_key(relation->id, entity)))
                return false;
    }
    return true;
}

static uint32_t count_survivors(const eg_storage *storage, const eg_archetype *archetype) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < archetype->count; row++)
        count += !(eg_record_at(storage, eg_index_of(archetype->entities[row]))->flags & EG_FLAG_DYING);
    return count;
}

static bool plan_moves(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < world->evacuations.count; i++) {
        eg_evacuation *move = &world->evacuations.items[i];
        uint32_t survivors = count_survivors(storage, move->archetype);
        if (!survivors) continue;
        move->edge = eg_edge_without_dying(storage, move->archetype);
        if (!move->edge || !eg_archetype_expect(storage, move->edge->to, survivors)) return false;
    }
    return true;
}

void eg_forget_evacuations(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < world->evacuations.count; i++)
        if (world->evacuations.items[i].edge) eg_edge_free(storage, world->evacuations.items[i].edge);
    eg_array_free(&storage->allocator, &world->evacuations);
}

bool eg_plan_evacuations(eg_world *world) {
    bool planned = list_archetypes(world) && plan_moves(world);
    for (uint32_t i = 0; i < world->evacuations.count; i++) {
        world->evacuations.items[i].archetype->expected = 0;
        if (world->evacuations.items[i].edge) world->evacuations.items[i].edge->to->expected = 0;
    }
    return planned;
}

void eg_evacuate(eg_world *world) {
    for (uint32_t i = 0; i < world->evacuations.count; i++) {
        eg_archetype *archetype = world->evacuations.items[i].archetype;
        while (archetype->count)
            eg_row_move(&world->storage, world->evacuations.items[i].edge, archetype->count - 1);
        eg_archetype_free(&world->storage, archetype);
    }
    eg_forget_evacuations(world);
}
