#include "query/pinned_pair.h"

/* Keeps the rows whose far end matches. */
static size_t keep_matching(eg_walk *walk, eg_side far_side, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        eg_place place = walk->places[2 * i + far_side];
        walk->places[2 * kept + far_side] = place;
        if (walk->cache->query->value_count) walk->values[kept] = walk->values[i];
        kept += eg_cache_matches(walk->cache, far_side, place, walk->since);
    }
    return kept;
}

/* Writes the rows of the next links, and returns the archetype of all their far ends, or EG_NOWHERE. All the
 * records are read before any is looked at, so that their cache misses overlap. */
EG_INLINE uint32_t read_places(const eg_walk *walk, size_t count, eg_place *rows) {
    const eg_record *records = walk->relations->storage->head.records;
    const eg_link *links = walk->links.next;
    eg_place pinned = walk->links.pinned;
    eg_place *near_ends = rows + walk->links.side;
    eg_place *far_ends = rows + eg_other_side(walk->links.side);
    uint32_t archetype = records[links->other].place.archetype;
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        const eg_place *place = &records[links[i].other].place;
        differences |= place->archetype ^ archetype;
        memcpy(&far_ends[2 * i], place, sizeof *place);
        memcpy(&near_ends[2 * i], &pinned, sizeof pinned);
    }
    return differences ? EG_NOWHERE : archetype;
}

/* Moves on past these links, after noting where their values are. */
EG_INLINE void take_links(eg_walk *walk, size_t count) {
    const eg_query_cache *cache = walk->cache;
    for (size_t i = 0; cache->query->value_count && i < count; i++)
        walk->values[i].data = eg_pair_value(cache->lone_pair, walk->links.next[i].key);
    walk->links.next += count;
}

EG_INLINE size_t batch_of_links(eg_walk *walk) {
    eg_links_position *at = &walk->links;
    size_t count = at->end - at->next > EG_BATCH_ROWS ? EG_BATCH_ROWS : (size_t)(at->end - at->next);
    uint32_t archetype = read_places(walk, count, walk->places);
    take_links(walk, count);
    walk->cursor.mixed = archetype == EG_NOWHERE;
    if (eg_cache_verdict(walk->cache, eg_other_side(at->side), archetype) == EG_ALL_ROWS) return count;
    return keep_matching(walk, eg_other_side(at->side), count);
}

static size_t fill_from_links(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    size_t count = 0;
    while (!count && walk->links.next != walk->links.end) count = batch_of_links(walk);
    if (walk->links.next == walk->links.end) cursor->fill = NULL;
    return count;
}

void eg_walk_links(eg_walk *walk, eg_side side, uint32_t entity) {
    eg_relation *relation = walk->cache->lone_pair;
    eg_place place = eg_record_at(relation->storage, entity)->place;
    eg_link_run *run = eg_run_of(relation, side, entity);
    if (!run || !eg_cache_matches(walk->cache, side, place, walk->since)) return;
    const eg_link *links = eg_links_of(run);
    walk->links = (eg_links_position){links, links + run->count, place, side};
    walk->cursor.fill = fill_from_links;
}

static size_t fill_from_pairs(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_pair_walk *pairs = &walk->pair.pairs;
    const eg_storage *storage = walk->relations->storage;
    bool distinct = walk->cache->query->pair_options & EG_PAIR_DISTINCT;
    size_t kept = 0;
    while (!kept && cursor->fill) {
        size_t count = 0;
        for (eg_found pair; count < EG_BATCH_ROWS && eg_next_pair(pairs, &pair);) {
            if (distinct && pair.from == pair.to) continue;
            walk->places[2 * count + EG_SOURCE] = eg_record_at(storage, pair.from)->place;
            walk->places[2 * count + EG_TARGET] = eg_record_at(storage, pair.to)->place;
            walk->values[count++].data = pair.value;
        }
        if (count < EG_BATCH_ROWS) cursor->fill = NULL;
        kept = keep_matching(walk, pairs->from ? EG_TARGET : EG_SOURCE, count);
    }
    return kept;
}

void eg_walk_pinned_pair(eg_walk *walk, uint32_t from, uint32_t to) {
    const eg_query_cache *cache = walk->cache;
    eg_side side = from ? EG_SOURCE : EG_TARGET;
    uint32_t entity = from ? from : to;
    if (cache->follows_links && !(from && to)) {
        eg_walk_links(walk, side, entity);
    } else if (eg_cache_matches(cache, side, eg_record_at(walk->relations->storage, entity)->place,
                                walk->since)) {
        walk->pair.pairs = eg_pairs_between(cache->lone_pair, from, to);
        walk->cursor.fill = fill_from_pairs;
    }
}
