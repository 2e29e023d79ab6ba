#include "transfer/members.h"

#include "relations/pairs.h"

static bool add(eg_members *members, const eg_allocator *allocator, uint32_t entity) {
    uint32_t position = 0;
    if (eg_members_hold(members, entity, &position)) return true;
    if (!eg_map_reserve(allocator, &members->places, 1)) return false;
    eg_map_put(&members->places, entity)->number = members->list.count;
    return eg_array_push(allocator, &members->list, entity);
}

bool eg_members_find(eg_members *members, const eg_allocator *allocator, const eg_world *world,
                     uint32_t root) {
    if (!eg_array_push(allocator, &members->list, root)) return false;
    for (uint32_t i = 0; i < members->list.count; i++) {
        uint32_t entity = members->list.items[i];
        eg_relation_walk walk = eg_relations_of(&world->relations, entity);
        for (const eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;) {
            if (!(relation->options & EG_OPTION_CASCADE)) continue;
            eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, entity);
            for (eg_found_pair pair; eg_next_pair(&sources, &pair);)
                if (!add(members, allocator, pair.from)) return false;
        }
    }
    return true;
}

void eg_members_free(eg_members *members, const eg_allocator *allocator) {
    eg_array_free(allocator, &members->list);
    eg_map_free(allocator, &members->places);
}
