/* The walk of a lone pair with an end pinned. It goes by that entity's own links, and needs no table. */
#include "query/walk.h"
#include "relations/runs.h"
#include "relations/tree.h"

/* Writes the row for the far end of a link, and returns 1 if it matches. */
EG_INLINE size_t offer(eg_walk *walk, size_t count, uint32_t other, uint32_t key) {
    const eg_query_cache *cache = walk->cache;
    eg_side far_side = eg_other_side(walk->pair.pinned_side);
    eg_place place = eg_record_at(walk->relations->storage, other)->place;
    walk->places[2 * count + walk->pair.pinned_side] = walk->pair.pinned;
    walk->places[2 * count + far_side] = place;
    if (cache->query->value_count) walk->values[count].data = eg_pages_item(&cache->lone_pair->values, key);
    return eg_cache_matches(cache, far_side, place, walk->since);
}

static uint32_t pinned_entity(const eg_walk *walk) {
    return walk->pair.pinned_side == EG_SOURCE ? walk->pair.pairs.from : walk->pair.pairs.to;
}

static size_t fill_from_run(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_link_run *run = eg_run_of(walk->cache->lone_pair, walk->pair.pinned_side, pinned_entity(walk));
    const eg_link *links = eg_links_of(run);
    uint32_t at = walk->pair.pairs.position;
    size_t count = 0;
    for (; at < run->count && count < EG_BATCH_ROWS; at++)
        count += offer(walk, count, links[at].other, links[at].key);
    walk->pair.pairs.position = at;
    if (at == run->count) cursor->fill = NULL;
    return count;
}

static size_t fill_from_pairs(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    bool distinct = walk->cache->query->pair_options & EG_PAIR_DISTINCT;
    size_t count = 0;
    for (eg_found pair; count < EG_BATCH_ROWS;) {
        if (!eg_next_pair(&walk->pair.pairs, &pair)) {
            cursor->fill = NULL;
            break;
        }
        if (distinct && pair.from == pair.to) continue;
        count += offer(walk, count, walk->pair.pinned_side == EG_SOURCE ? pair.to : pair.from, pair.key);
    }
    return count;
}

void eg_walk_pinned_pair(eg_walk *walk, uint32_t from, uint32_t to) {
    const eg_query_cache *cache = walk->cache;
    const eg_relation *relation = cache->lone_pair;
    eg_pair_position *at = &walk->pair;
    at->pinned_side = from ? EG_SOURCE : EG_TARGET;
    at->pinned = eg_record_at(relation->storage, from ? from : to)->place;
    at->pairs = eg_pairs_between(relation, from, to);
    if (!eg_cache_matches(cache, at->pinned_side, at->pinned, walk->since)) return;

    if (relation->store != EG_STORE_GRAPH || (from && to) || cache->query->pair_options & EG_PAIR_DISTINCT)
        walk->cursor.fill = fill_from_pairs;
    else if (eg_run_of(relation, at->pinned_side, pinned_entity(walk)))
        walk->cursor.fill = fill_from_run;
}
