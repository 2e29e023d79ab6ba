/* `parents first` and `children first`, where a join cannot start from the tree's order: because a pin must
 * not cost the whole tree, or because the ordered subject may be empty. The rows are gathered, and sorted by
 * that subject's depth. */
#include "query/join_ops.h"
#include "query/nearest.h"

/* Sets a key apart from those of `nearest` in the walk's memo. */
#define DEPTH_KEY (UINT64_C(1) << 63)

static bool gather(eg_search *search, size_t (*fill)(eg_cursor *cursor), uint32_t *total) {
    const eg_allocator *allocator = &search->storage->allocator;
    eg_walk *walk = search->walk;
    size_t places = search->subject_count, values = search->value_count;
    *total = 0;
    for (size_t count = fill(&walk->cursor); count;
         count = walk->cursor.fill ? walk->cursor.fill(&walk->cursor) : 0) {
        if (!eg_array_reserve(allocator, &search->sorted.places, (*total + count) * places) ||
            !eg_array_reserve(allocator, &search->sorted.values, (*total + count) * values + 1))
            return false;
        memcpy(search->sorted.places.items + *total * places, walk->places,
               count * places * sizeof(eg_place));
        memcpy(search->sorted.values.items + *total * values, walk->values,
               count * values * sizeof(eg_value));
        *total += (uint32_t)count;
    }
    return !walk->failed;
}

/* How many entities lie on the way from this one to its root, itself included. */
static uint32_t height_of_path(eg_search *search, const eg_relation *tree, uint32_t start) {
    eg_map *memo = &search->walk->memo;
    const eg_map_entry *known = NULL;
    uint32_t top = start, steps = 0;
    size_t landmarks = 0;
    for (; top; top = eg_parent_of(tree, top), steps++) {
        if (!eg_is_landmark(top)) continue;
        if ((known = eg_map_find(memo, DEPTH_KEY | top))) break;
        landmarks++;
    }
    uint32_t height = steps + (known ? (uint32_t)known->number : 0);
    if (!landmarks || !eg_map_reserve(&search->storage->allocator, memo, landmarks)) return height;
    for (uint32_t node = start, left = height; node != top; node = eg_parent_of(tree, node), left--)
        if (eg_is_landmark(node)) eg_map_put(memo, DEPTH_KEY | node)->number = left;
    return height;
}

static uint32_t parent_in_row(const eg_search *search, const eg_relation *tree, uint32_t row) {
    size_t subject = search->cache->query->join->order_subject;
    eg_place place = search->sorted.places.items[(size_t)row * search->subject_count + subject];
    if (place.archetype == EG_NOWHERE) return 0;
    return eg_parent_of(tree,
                        eg_index_of(eg_archetype_at(search->storage, place.archetype)->entities[place.row]));
}

/* Returns the greatest. Siblings need no order among them, so if there are only those it climbs nothing. */
static uint32_t find_depths(eg_search *search, uint32_t *depths, uint32_t total) {
    const eg_relation *tree =
        eg_relation_named(search->cache->relations, search->cache->query->join->order_tree->id);
    bool all_siblings = true;
    for (uint32_t i = 0; i < total; i++) {
        depths[i] = parent_in_row(search, tree, i);
        all_siblings &= depths[i] == depths[0];
    }
    uint32_t parent = 0, depth = 0, deepest = 0;
    for (uint32_t i = 0; i < total; i++) {
        if (!all_siblings && depths[i] != parent) depth = height_of_path(search, tree, parent = depths[i]);
        depths[i] = depth;
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}

/* A counting sort. The scratch holds the order, then the depths, then the counts. */
static bool sort(eg_search *search, uint32_t total) {
    const eg_allocator *allocator = &search->storage->allocator;
    eg_index_array *scratch = &search->walk->scratch;
    if (!eg_array_reserve(allocator, scratch, 2 * (size_t)total)) return false;
    uint32_t deepest = find_depths(search, scratch->items + total, total);
    if (!eg_array_reserve(allocator, scratch, 2 * (size_t)total + deepest + 2)) return false;

    uint32_t *order = scratch->items, *depths = order + total, *starts = depths + total;
    memset(starts, 0, ((size_t)deepest + 2) * sizeof *starts);
    for (uint32_t i = 0; i < total; i++) {
        if (search->cache->query->join->order == EG_ORDER_CHILDREN_FIRST) depths[i] = deepest - depths[i];
        starts[depths[i] + 1]++;
    }
    for (uint32_t depth = 0; depth < deepest; depth++) starts[depth + 1] += starts[depth];
    for (uint32_t i = 0; i < total; i++) order[starts[depths[i]]++] = i;
    return true;
}

static size_t fill_sorted(eg_cursor *cursor) {
    eg_walk *walk = eg_walk_of(cursor);
    eg_search *search = walk->search;
    size_t places = search->subject_count, values = search->value_count, count = 0;
    for (; count < search->capacity && search->sorted.at < search->sorted.end; count++) {
        size_t row = walk->scratch.items[search->sorted.at++];
        for (size_t i = 0; i < places; i++)
            walk->places[count * places + i] = search->sorted.places.items[row * places + i];
        for (size_t i = 0; i < values; i++)
            walk->values[count * values + i] = search->sorted.values.items[row * values + i];
    }
    return count;
}

bool eg_sort_rows(eg_search *search, size_t (*fill)(eg_cursor *cursor)) {
    uint32_t total = 0;
    if (!gather(search, fill, &total) || (total && !sort(search, total))) return false;
    eg_stretch share = eg_share_of_part(search->walk->share, total, 0, total);
    search->sorted.at = (uint32_t)share.begin;
    search->sorted.end = (uint32_t)share.end;
    search->walk->cursor.fill = fill_sorted;
    return true;
}
