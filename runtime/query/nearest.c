#include "query/nearest.h"

uint32_t eg_climb_far(eg_climb climb, uint32_t start) {
    eg_map *memo = &climb.walk->memo;
    uint64_t prefix = (uint64_t)climb.number << 32;
    const eg_map_entry *known = NULL;
    uint32_t top = start;
    size_t landmarks = 0;
    for (; top && !climb.matches(climb.context, top); top = eg_parent_of(climb.tree, top)) {
        if (!eg_is_landmark(top)) continue;
        known = eg_map_find(memo, prefix | top);
        if (known) break;
        landmarks++;
    }
    uint32_t found = known ? (uint32_t)known->number : top;
    if (!landmarks || !climb.leaves_notes ||
        !eg_map_reserve(&climb.tree->storage->allocator, memo, landmarks))
        return found;
    for (uint32_t node = start; node != top; node = eg_parent_of(climb.tree, node))
        if (eg_is_landmark(node)) eg_map_put(memo, prefix | node)->number = found;
    return found;
}

/* A parent has often been a child a few rows before. So the walk's scratch keeps the latest nodes, each at
 * its index modulo RECENT_NODES, and after them their answers from eg_climb_from. */
enum { RECENT_NODES = 256 };

bool eg_begin_nearest(eg_walk *walk) {
    eg_map_clear(&walk->memo);
    if (!eg_array_reserve(&walk->relations->storage->allocator, &walk->scratch, 2 * (size_t)RECENT_NODES))
        return false;
    memset(walk->scratch.items, 0, RECENT_NODES * sizeof(uint32_t));
    return true;
}

static bool target_matches(void *context, uint32_t node) {
    const eg_walk *walk = context;
    return eg_cache_matches(walk->cache, 1, eg_record_at(walk->relations->storage, node)->place, walk->since);
}

static uint32_t entity_in(const eg_storage *storage, eg_place place) {
    return eg_index_of(eg_archetype_at(storage, place.archetype)->entities[place.row]);
}

size_t eg_find_nearest(eg_walk *walk, size_t count) {
    const eg_query_cache *cache = walk->cache;
    const eg_storage *storage = walk->relations->storage;
    eg_climb climb = {.walk = walk,
                      .tree = cache->lone_pair,
                      .matches = target_matches,
                      .context = walk,
                      .leaves_notes = true};
    uint32_t *nodes = walk->scratch.items, *answers = nodes + RECENT_NODES;
    bool keeps_all = cache->query->pair_options & EG_PAIR_MAYBE;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        eg_place place = walk->places[2 * i];
        uint32_t child = entity_in(storage, place), parent = entity_in(storage, walk->places[2 * i + 1]);
        if (nodes[parent % RECENT_NODES] != parent) {
            nodes[parent % RECENT_NODES] = parent;
            answers[parent % RECENT_NODES] = eg_climb_from(climb, parent);
        }
        uint32_t found = answers[parent % RECENT_NODES];
        nodes[child % RECENT_NODES] = child;
        answers[child % RECENT_NODES] = eg_cache_matches(cache, 1, place, walk->since) ? child : found;

        walk->places[2 * kept] = place;
        walk->places[2 * kept + 1] = eg_record_at(storage, found)->place;
        kept += (found || keeps_all) && eg_cache_matches(cache, 0, place, walk->since);
    }
    return kept;
}
