/* Testing the rows of a lone pair one by one. */
#include "query/lone_pair.h"
#include "query/nearest.h"

static bool subject_matches(const eg_walk *walk, uint32_t subject, eg_place place) {
    return eg_cache_matches(walk->cache, subject, place, walk->since);
}

/* Whether the row stays. It may be turned, or lose its target. */
static bool sift(eg_walk *walk, eg_place *row, eg_value *value, bool is_second_way) {
    unsigned options = eg_pair_options(walk->cache);
    bool same = row[0].archetype == row[1].archetype && row[0].row == row[1].row;
    if (same && (is_second_way || options & EG_PAIR_DISTINCT)) return false;
    bool source_matches = subject_matches(walk, 0, row[0]);
    if (source_matches && subject_matches(walk, 1, row[1])) return true;

    if (options & EG_PAIR_ONCE) {
        eg_place source = row[1];
        row[1] = row[0];
        row[0] = source;
        return subject_matches(walk, 0, row[0]) && subject_matches(walk, 1, row[1]);
    }
    row[1] = (eg_place){EG_NOWHERE, 0};
    value->data = NULL;
    return source_matches && options & EG_PAIR_MAYBE;
}

size_t eg_sieve(eg_walk *walk, size_t count, bool is_second_way) {
    if (eg_pair_options(walk->cache) & EG_PAIR_NEAREST) return eg_find_nearest(walk, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        eg_place *row = &walk->places[2 * kept];
        row[0] = walk->places[2 * i];
        row[1] = walk->places[2 * i + 1];
        if (walk->cache->query->value_count) walk->values[kept] = walk->values[i];
        kept += sift(walk, row, &walk->values[kept], is_second_way);
    }
    return kept;
}
