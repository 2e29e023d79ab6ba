/* `changed T` for a `tracked` T. Each system has a tracker for each such query and type, with the values that
 * it saw as its last run began. A run starts by marking what differs as changed, and forgets the marks when
 * it reaches its end. A count, or a loop with pins, compares without writing anything. */
#include "base/bytes.h"
#include "tracking/trackers.h"

#include <ecsgen/detail/walk.h>

static bool differs(const eg_tracker *tracker, const unsigned char *seen, const unsigned char *value) {
    size_t size = tracker->registered->type->size;
    if (!seen) return true;
    size_t at = 0;
    for (uint32_t before, now, data; size - at >= sizeof now; at += sizeof now) {
        memcpy(&before, seen + at, sizeof now), memcpy(&now, value + at, sizeof now);
        memcpy(&data, tracker->data_bits + at, sizeof now);
        if ((before ^ now) & data) return true;
    }
    for (; at < size; at++)
        if ((seen[at] ^ value[at]) & tracker->data_bits[at]) return true;
    return false;
}

/* See eg_tracker. Values are compared only if something may have been written since the run began. */
static uint64_t changed_rows(const eg_tracker *tracker, const eg_entity *entities, const char *values,
                             uint64_t rows) {
    bool was_opened = !tracker->is_shared && eg_tick_read(&tracker->registered->opened) != tracker->opened;
    bool compares = was_opened || tracker->dirty.any;
    if (!compares && tracker->has_changed_blocks && rows & (rows - 1)) {
        const eg_map_entry *block = eg_map_find(&tracker->changed_blocks, (uintptr_t)entities);
        rows &= block ? block->number : 0;
        if (rows) { /* the loop is about to read them */
            EG_PREFETCH(entities + eg_lowest_bit(rows));
            EG_PREFETCH(values + eg_lowest_bit(rows) * tracker->registered->type->size);
        }
        return rows;
    }
    uint64_t changed = 0;
    for (; rows; rows &= rows - 1) {
        uint32_t row = eg_lowest_bit(rows), entity = eg_index_of(entities[row]);
        if (entity >= tracker->covered || eg_bit_test(&tracker->changed.bits, entity) ||
            (compares && (was_opened || eg_bit_test(&tracker->dirty.bits, entity)) &&
             differs(tracker, eg_seen_value(tracker, entity),
                     (const unsigned char *)values + row * tracker->registered->type->size)))
            changed |= eg_bit(row);
    }
    return changed;
}

static bool note_change(const eg_storage *storage, eg_tracker *tracker, uint32_t entity, const void *value) {
    void *seen = eg_seen_value(tracker, entity);
    if (!value) {
        if (seen) eg_remove_seen_value(tracker, entity);
        return true;
    }
    if (!differs(tracker, seen, value)) return true;
    if (!seen) seen = eg_add_seen_value(storage, tracker, entity);
    if (!seen) return false;
    eg_copy_value(seen, value, tracker->registered->type->size);
    eg_dirty_add(&tracker->changed, entity);
    return true;
}

static bool find_data_bits(const eg_storage *storage, eg_tracker *tracker) {
    const eg_type *type = tracker->registered->type;
    if (tracker->data_bits) return true;
    tracker->data_bits = eg_allocate(&storage->allocator, type->size, type->alignment);
    if (!tracker->data_bits) return false;
    memset(tracker->data_bits, 0, type->size);
    eg_mark_data(eg_whole_value(type, tracker->data_bits), true);
    return true;
}

/* Where few have changed, finding their rows costs less than asking about every row of their blocks. */
static bool find_changed_blocks(const eg_storage *storage, eg_tracker *tracker) {
    const eg_dirty_set *changed = &tracker->changed;
    size_t count = 0;
    for (uint32_t word = 0; eg_bit_next(&changed->summary, &word); word++)
        count += eg_bit_count(changed->bits.words[word]);
    if (tracker->registered->sparse || count > tracker->value_count / 16) return false;
    if (tracker->changed_blocks.capacity > 64 * count + 1024) return false;
    eg_map_clear(&tracker->changed_blocks);
    if (!eg_map_reserve(&storage->allocator, &tracker->changed_blocks, count)) return false;
    uint32_t entities[EG_DIRTY_AT_ONCE];
    for (uint32_t word = 0, listed;
         (listed = eg_list_marked(storage, changed, &word, changed->bits.count, entities));) {
        for (uint32_t i = 0; i < listed && entities[i] < storage->head.record_count; i++) {
            eg_place place = eg_record_at(storage, entities[i])->place;
            if (place.archetype == EG_NOWHERE) continue;
            uint32_t row = place.row;
            const eg_entity *block = eg_archetype_at(storage, place.archetype)->entities + (row - row % 64);
            eg_map_put(&tracker->changed_blocks, (uintptr_t)block)->number |= eg_bit(row);
        }
    }
    return true;
}

static bool catch_up(const eg_storage *storage, eg_tracker *tracker, uint64_t since) {
    uint64_t opened = tracker->registered->opened;
    tracker->has_changed_blocks = false;
    if (!find_data_bits(storage, tracker) || !eg_tracker_cover(storage, tracker) ||
        !eg_compare_dirty(storage, tracker, note_change) ||
        (opened > since && !eg_compare_blocks(storage, tracker, since, UINT64_MAX, note_change)))
        return false;
    tracker->opened = opened;
    tracker->has_changed_blocks = find_changed_blocks(storage, tracker);
    return true;
}

/* A loop around this run may write after it, to values that have just been compared. */
static void expect_later_writes(const eg_context *context, eg_tracker *tracker) {
    for (const eg_open_loop *loop = context->open_loops; loop; loop = loop->next) {
        if (!eg_loop_writes(loop, tracker->registered->type)) continue;
        eg_track_opening(tracker->registered, loop->walk.tick);
        tracker->opened = 0;
    }
}

static bool begin_run(eg_world *world, eg_tracker **list, const eg_query *query, uint64_t since,
                      bool shared) {
    for (uint32_t i = 0; i < query->subject_count; i++) {
        for (uint32_t k = 0; k < query->subjects[i].test_count; k++) {
            const eg_test *test = &query->subjects[i].tests[k];
            if (test->kind != EG_TEST_CHANGED || !(test->type->options & EG_OPTION_TRACKED)) continue;
            eg_tracker model = {.role = EG_TRACKS_VALUES,
                                .query = query->id,
                                .registered = eg_registered_as(&world->storage, test->type->id),
                                .value_size = eg_align_up(test->type->size, sizeof(uint32_t)),
                                .changed_rows = changed_rows};
            eg_tracker *tracker = eg_tracker_for(world, list, &model);
            if (!tracker || !catch_up(&world->storage, tracker, since)) return false;
            tracker->is_shared = shared;
            expect_later_writes(eg_current(world), tracker);
        }
    }
    return true;
}

/* What a query wrote itself must not wake it. A dirty entity was also written by other means, which must. */
static bool accept_own_write(const eg_storage *storage, eg_tracker *tracker, uint32_t entity,
                             const void *value) {
    (void)storage;
    if (!eg_bit_test(&tracker->dirty.bits, entity))
        memcpy(eg_seen_value(tracker, entity), value, tracker->registered->type->size);
    return true;
}

/* A block with a later tick than the run's own may hold the writes of a loop within it. */
static void end_run(eg_world *world, eg_tracker *list, const eg_query *query, uint64_t tick, bool shared) {
    for (eg_tracker *tracker = list; tracker; tracker = tracker->next) {
        if (tracker->query != query->id) continue;
        bool has_begun = tracker->is_shared == shared;
        tracker->is_shared = tracker->has_changed_blocks = false;
        if (!tick || !has_begun) continue;
        eg_empty_set(&tracker->changed);
        uint64_t opened = tracker->registered->opened;
        if (opened >= tick && eg_query_writes(query, tracker->registered->type))
            eg_compare_blocks(&world->storage, tracker, tick - 1, opened == tick ? UINT64_MAX : tick,
                              accept_own_write);
    }
}

const eg_tracked_runs *eg_tracked(void) {
    static const eg_tracked_runs runs = {begin_run, end_run, changed_rows};
    return &runs;
}
