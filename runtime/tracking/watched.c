/* Q_entered and Q_left. Each has a tracker in each system, with the entities that matched at its last run. A
 * loop lists the dirty entities that differ, and only one that reaches its end writes anything down. No
 * change is applied in between, since the loop is open. */
#include "tracking/trackers.h"
#include "world/queue.h"

#include <ecsgen/detail/join.h>
#include <stdlib.h>

/* As in tracker->seen: 1 + the entity's generation if it matches, and otherwise 0. */
static uint32_t matches_now(const eg_query_cache *cache, uint32_t entity) {
    const eg_storage *storage = cache->relations->storage;
    if (entity >= storage->head.record_count) return 0;
    const eg_record *record = eg_record_at(storage, entity);
    return eg_cache_matches(cache, 0, record->place, (eg_last_run){0}) ? record->generation + 1 : 0;
}

/* loop->listed has these for each entity that differs from what was seen. */
enum { INDEX, NOW, BEFORE, ENTRY_SIZE };

static eg_entity id_of(uint32_t index, uint32_t seen) {
    return (eg_entity)(seen - 1) << 32 | index;
}

static bool list_differences(eg_open_loop *loop) {
    const eg_tracker *tracker = loop->tracker;
    eg_index_array *list = &loop->listed;
    const eg_storage *storage = &loop->context->world->storage;
    uint32_t entities[EG_DIRTY_AT_ONCE];
    list->count = 0;
    for (uint32_t word = 0, count; (count = eg_next_dirty(storage, tracker, &word, entities));) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t now = matches_now(loop->walk.cache, entities[i]),
                     before = tracker->seen.items[entities[i]];
            if (now == before) continue;
            if (!eg_array_reserve(&storage->allocator, list, (size_t)list->count + ENTRY_SIZE)) return false;
            list->items[list->count++] = entities[i];
            list->items[list->count++] = now;
            list->items[list->count++] = before;
        }
    }
    return true;
}

/* An item to sort is its number of keys, the keys, and then its entry of the list. The entity is the last
 * key. */
static int compare_items(const void *a, const void *b) {
    const uint64_t *ours = a, *theirs = b;
    uint64_t at = 1;
    while (at < ours[0] && ours[at] == theirs[at]) at++;
    return (ours[at] > theirs[at]) - (ours[at] < theirs[at]);
}

static bool read_keys(eg_open_loop *loop, eg_entity entity, uint64_t *keys) {
    const eg_query *query = loop->walk.cache->query;
    const eg_join *join = query->join;
    if (!join->key_count) {
        uint64_t depth = eg_tree_depth(loop->context->world, join->order_tree, entity);
        keys[0] = join->order == EG_ORDER_PARENTS_FIRST ? depth : ~depth;
        return true;
    }
    if (!eg_walk_query(&loop->walk, query->shape, &entity)) return false;
    join->read_keys(&loop->walk.cursor, keys, 0);
    return !loop->walk.failed;
}

/* Puts the list in the order that the query asks for. */
static bool sort_list(eg_open_loop *loop) {
    const eg_join *join = loop->walk.cache->query->join;
    eg_tracker *tracker = loop->tracker;
    uint32_t *list = loop->listed.items, count = loop->listed.count / ENTRY_SIZE;
    if (!join || !(join->key_count || join->order) || count < 2) return true;
    size_t key_count = join->key_count ? join->key_count : 1, words = 1 + key_count + ENTRY_SIZE;
    if (!eg_array_reserve(eg_allocator_of(loop->context->world), &tracker->sorting, count * words))
        return false;
    uint64_t *items = tracker->sorting.items;
    memset(items, 0, count * words * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        uint64_t *item = items + i * words;
        const uint32_t *entry = list + ENTRY_SIZE * i;
        item[0] = key_count + 1;
        if (entry[NOW] && !read_keys(loop, id_of(entry[INDEX], entry[NOW]), item + 1)) return false;
        for (size_t k = 0; k < ENTRY_SIZE; k++) item[key_count + 1 + k] = entry[k];
    }
    qsort(items, count, words * sizeof *items, compare_items);
    for (size_t i = 0; i < loop->listed.count; i++)
        list[i] = (uint32_t)items[i / ENTRY_SIZE * words + key_count + 1 + i % ENTRY_SIZE];
    return true;
}

/* The next entity that has entered or left, or EG_NONE. */
static eg_entity next_listed(eg_open_loop *loop) {
    while (loop->next_listed < loop->listed.count) {
        const uint32_t *entry = &loop->listed.items[loop->next_listed];
        uint32_t seen = entry[loop->tracker->role == EG_TRACKS_ENTERED ? NOW : BEFORE];
        loop->next_listed += ENTRY_SIZE;
        if (seen) return id_of(entry[INDEX], seen);
    }
    return EG_NONE;
}

static size_t end_run(eg_open_loop *loop) {
    loop->walk.cursor.fill = NULL;
    if (loop->walk.failed || loop->context->in_condition) return 0;
    for (uint32_t i = 0; i < loop->listed.count; i += ENTRY_SIZE)
        loop->tracker->seen.items[loop->listed.items[i + INDEX]] = loop->listed.items[i + NOW];
    eg_empty_set(&loop->tracker->dirty);
    return 0;
}

EG_INLINE void prefetch_entered(const eg_open_loop *loop) {
    const eg_storage *storage = &loop->context->world->storage;
    size_t later = loop->next_listed + ENTRY_SIZE * EG_NEAR_AHEAD,
           sooner = later - ENTRY_SIZE * EG_NEAR_AHEAD / 2;
    if (later >= loop->listed.count) return;
    const uint32_t *list = loop->listed.items;
    if (list[later + NOW]) eg_prefetch_record(storage, list[later + INDEX]);
    if (list[sooner + NOW]) eg_prefetch_row(storage, list[sooner + INDEX]);
}

/* Each row comes from a walk that is pinned to it, so that it has the query's own shape. */
static size_t fill_entered(eg_cursor *cursor) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    for (eg_entity entity; !loop->walk.failed && (entity = next_listed(loop));) {
        prefetch_entered(loop);
        size_t count = eg_fill_pinned(loop, entity);
        cursor->fill = fill_entered;
        if (count) return count;
    }
    return end_run(loop);
}

static size_t fill_left(eg_cursor *cursor) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    size_t count = 0;
    while (count < EG_BATCH_ROWS && (loop->walk.entities[count] = next_listed(loop))) count++;
    cursor->items = loop->walk.entities;
    return count ? count : end_run(loop);
}

static eg_cursor *open_watched(eg_world *world, const eg_query *query, eg_tracker_role role) {
    eg_call call = {query->name, role == EG_TRACKS_ENTERED ? "entered" : "left"};
    const eg_system *system = world ? eg_current(world)->system : NULL;
    if (system && system->options & EG_SYSTEM_PARALLEL) {
        eg_fail(
            world, EG_ERR_INVALID, call,
            "not allowed in the parallel system %s, whose shares would each get every row; drop `parallel`",
            system->name);
        return NULL;
    }
    eg_open_loop *loop = eg_open_unpinned(world, query, call.verb, role == EG_TRACKS_ENTERED);
    if (!loop || loop->walk.failed) return (eg_cursor *)loop;
    loop->tracker =
        eg_tracker_for(world, loop->context->trackers, &(eg_tracker){.role = role, .query = query->id});
    loop->next_listed = 0;
    loop->walk.failed = !loop->tracker || !eg_tracker_cover(&world->storage, loop->tracker) ||
                        !list_differences(loop) || (role == EG_TRACKS_ENTERED && !sort_list(loop));
    loop->walk.cursor.fill = loop->walk.failed ? NULL : role == EG_TRACKS_ENTERED ? fill_entered : fill_left;
    return &loop->walk.cursor;
}

eg_cursor *eg_open_entered(eg_world *world, const eg_query *query) {
    return open_watched(world, query, EG_TRACKS_ENTERED);
}

eg_cursor *eg_open_left(eg_world *world, const eg_query *query) {
    return open_watched(world, query, EG_TRACKS_LEFT);
}
