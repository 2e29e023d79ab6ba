/* Q_entered and Q_left. Each has a tracker in each system, with the entities that matched at its last run. A
 * loop lists the suspects that differ, and only one that reaches its end writes anything down. No change is
 * applied in between, since the loop is open. */
#include "tracking/trackers.h"

/* As tracker->seen has it. */
static uint32_t matches_now(const eg_query_cache *cache, uint32_t entity) {
    const eg_storage *storage = cache->relations->storage;
    if (entity >= storage->head.record_count) return 0;
    const eg_record *record = eg_record_at(storage, entity);
    return eg_cache_matches(cache, 0, record->place, (eg_last_run){0}) ? record->generation + 1 : 0;
}

/* Moves `entity` to the first suspect at or after it. */
static bool next_suspect(const eg_tracker *tracker, uint32_t *entity) {
    const eg_dirty_set *suspects = &tracker->suspects;
    uint32_t word = *entity / 64;
    uint64_t bits = eg_word_at(&suspects->bits, word) & ~(eg_bit(*entity) - 1);
    if (!bits) {
        word++;
        if (!suspects->any || !eg_bit_next(&suspects->summary, &word)) return false;
        bits = suspects->bits.words[word];
    }
    *entity = word * 64 + eg_lowest_bit(bits);
    return true;
}

/* Lists each suspect that differs from what was seen, with what it is now and what it was. */
static bool list_differences(eg_open_loop *loop) {
    const eg_tracker *tracker = loop->tracker;
    eg_index_array *list = &loop->listed;
    list->count = 0;
    for (uint32_t entity = 0; next_suspect(tracker, &entity); entity++) {
        uint32_t now = matches_now(loop->walk.cache, entity), before = tracker->seen.items[entity];
        if (now == before) continue;
        if (!eg_array_reserve(eg_allocator_of(loop->context->world), list, (size_t)list->count + 3))
            return false;
        list->items[list->count++] = entity;
        list->items[list->count++] = now;
        list->items[list->count++] = before;
    }
    return true;
}

/* The next entity that has entered or left, or EG_NONE. */
static eg_entity next_listed(eg_open_loop *loop) {
    while (loop->next_listed < loop->listed.count) {
        const uint32_t *entry = &loop->listed.items[loop->next_listed];
        uint32_t seen = entry[loop->tracker->role == EG_TRACKS_ENTERED ? 1 : 2];
        loop->next_listed += 3;
        if (seen) return (eg_entity)(seen - 1) << 32 | entry[0];
    }
    return EG_NONE;
}

static size_t end_run(eg_open_loop *loop) {
    loop->walk.cursor.fill = NULL;
    if (loop->walk.failed || loop->context->in_condition) return 0;
    for (uint32_t i = 0; i < loop->listed.count; i += 3)
        loop->tracker->seen.items[loop->listed.items[i]] = loop->listed.items[i + 1];
    eg_empty_set(&loop->tracker->suspects);
    return 0;
}

/* Each row comes from a walk that is pinned to it, so that it has the query's own shape. */
static size_t fill_entered(eg_cursor *cursor) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    for (eg_entity entity; !loop->walk.failed && (entity = next_listed(loop));) {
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
    loop->walk.failed =
        !loop->tracker || !eg_tracker_cover(&world->storage, loop->tracker) || !list_differences(loop);
    loop->walk.cursor.fill = loop->walk.failed ? NULL : role == EG_TRACKS_ENTERED ? fill_entered : fill_left;
    return &loop->walk.cursor;
}

eg_cursor *eg_open_entered(eg_world *world, const eg_query *query) {
    return open_watched(world, query, EG_TRACKS_ENTERED);
}

eg_cursor *eg_open_left(eg_world *world, const eg_query *query) {
    return open_watched(world, query, EG_TRACKS_LEFT);
}
