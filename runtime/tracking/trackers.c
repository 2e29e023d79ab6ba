#include "tracking/trackers.h"

#include "storage/id_index.h"
#include "storage/sparse.h"

/* The entity's value of the tracker's component, or NULL. */
EG_INLINE const void *current_value(const eg_storage *storage, const eg_tracker *tracker, uint32_t entity) {
    if (entity >= storage->head.record_count) return NULL;
    const eg_sparse *store = tracker->registered->sparse;
    if (store)
        return eg_sparse_holds(store, entity) ? eg_sparse_value(store, eg_sparse_find(store, entity)) : NULL;
    const eg_column *column = eg_column_of(eg_archetype_of(storage, entity), tracker->registered->type->id);
    return column ? eg_column_value(column, eg_record_at(storage, entity)->place.row) : NULL;
}

/* Leaves it as if it had never looked. */
static void empty_tracker(const eg_allocator *allocator, eg_tracker *tracker) {
    eg_dirty_free(allocator, &tracker->dirty);
    eg_dirty_free(allocator, &tracker->changed);
    eg_array_free(allocator, &tracker->seen);
    eg_map_free(allocator, &tracker->changed_blocks);
    eg_array_free(allocator, &tracker->sorting);
    eg_release(allocator, tracker->values, tracker->value_capacity * tracker->value_size);
    tracker->values = NULL;
    tracker->covered = tracker->value_count = tracker->value_capacity = tracker->first_free_value = 0;
    if (tracker->role != EG_TRACKS_KEYS) return;
    eg_key_index *index = (eg_key_index *)tracker;
    eg_release(allocator, tracker->registered->key_table.entries, index->capacity * sizeof(eg_key_entry));
    eg_release(allocator, index->scratch, tracker->value_size);
    *index = (eg_key_index){.tracker = *tracker};
    tracker->registered->key_table = (eg_key_table){0};
    eg_outdate_keys(tracker->registered);
}

static void free_tracker(const eg_allocator *allocator, eg_tracker *tracker) {
    empty_tracker(allocator, tracker);
    if (tracker->data_bits) eg_release(allocator, tracker->data_bits, tracker->registered->type->size);
    eg_release(allocator, tracker, tracker->role == EG_TRACKS_KEYS ? sizeof(eg_key_index) : sizeof *tracker);
}

/* Keeps only the values of entities that still have the component. One that gets it again has changed anyway.
 * Without memory all stay. */
static void compact_values(const eg_storage *storage, eg_tracker *tracker) {
    uint32_t count = 0;
    for (uint32_t entity = 0; entity < tracker->seen.count; entity++)
        count += tracker->seen.items[entity] && current_value(storage, tracker, entity);
    size_t size = tracker->value_size;
    char *values = count ? eg_allocate(&storage->allocator, count * size, EG_DEFAULT_ALIGNMENT) : NULL;
    if (count && !values) return;
    for (uint32_t entity = 0, kept = 0; entity < tracker->seen.count; entity++) {
        bool stays = values && tracker->seen.items[entity] && current_value(storage, tracker, entity);
        if (stays) memcpy(values + kept++ * size, eg_seen_value(tracker, entity), size);
        tracker->seen.items[entity] = stays ? kept : 0;
    }
    eg_release(&storage->allocator, tracker->values, tracker->value_capacity * size);
    tracker->values = values;
    tracker->value_count = tracker->value_capacity = count;
    tracker->first_free_value = 0;
}

/* Keys can be found anew. So can values that all count as changed, as after eg_world_clear. */
static void trim_trackers(eg_world *world) {
    for (uint32_t i = 0; i < world->storage.trackers.count; i++) {
        eg_tracker *tracker = world->storage.trackers.items[i];
        eg_array_free(eg_allocator_of(world), &tracker->sorting);
        if (tracker->role == EG_TRACKS_KEYS || (tracker->role == EG_TRACKS_VALUES && !tracker->covered))
            empty_tracker(eg_allocator_of(world), tracker);
        else if (tracker->role == EG_TRACKS_VALUES)
            compact_values(&world->storage, tracker);
    }
}

static void free_trackers(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < storage->trackers.count; i++)
        free_tracker(&storage->allocator, storage->trackers.items[i]);
    for (uint32_t i = 0; i < storage->types.count; i++)
        eg_array_free(&storage->allocator, &storage->types.items[i]->trackers);
    eg_array_free(&storage->allocator, &storage->trackers);
    eg_array_free(&storage->allocator, &storage->life_trackers);
}

const eg_tracking_hooks *eg_tracking(void) {
    static const eg_tracking_hooks hooks = {free_trackers, trim_trackers, eg_trackers_reserve_copy,
                                            eg_trackers_copy};
    return &hooks;
}

/* Adds the tracker to a list of those that hear of something, once. With NULL it only makes room. */
static bool join(const eg_storage *storage, eg_tracker_array *array, eg_tracker *tracker) {
    if (!tracker) return eg_array_reserve(&storage->allocator, array, (size_t)array->count + 1);
    if (!array->count || array->items[array->count - 1] != tracker) array->items[array->count++] = tracker;
    return true;
}

/* Joins the lists of all that can change what the tracker sees. */
static bool join_sources(eg_world *world, const eg_tracker *model, eg_tracker *tracker) {
    eg_storage *storage = &world->storage;
    if (!join(storage, &storage->trackers, tracker)) return false;
    if (model->registered) return join(storage, &model->registered->trackers, tracker);

    const eg_query_cache *cache = eg_map_pointer(&world->caches_by_id, model->query);
    const eg_subject *self = cache->query->subjects;
    for (uint32_t i = 0; i < self->test_count; i++)
        if (!join(storage, &eg_registered_as(storage, self->tests[i].type->id)->trackers, tracker))
            return false;
    return !eg_may_match_bare(self) || join(storage, &storage->life_trackers, tracker);
}

eg_tracker *eg_tracker_new(eg_world *world, eg_tracker **list, const eg_tracker *model, size_t size) {
    eg_tracker *tracker = eg_allocate_zeroed(eg_allocator_of(world), size);
    if (!tracker) return NULL;
    tracker->role = model->role;
    tracker->query = model->query;
    tracker->registered = model->registered;
    tracker->value_size = model->value_size;
    tracker->changed_rows = model->changed_rows;

    if (list) eg_mutex_lock(&world->lock);
    world->tracking = eg_tracking();
    bool joined = join_sources(world, model, NULL) && join_sources(world, model, tracker);
    if (list) eg_mutex_unlock(&world->lock);
    if (!joined) {
        eg_release(eg_allocator_of(world), tracker, size);
        return NULL;
    }
    if (list) {
        tracker->next = *list;
        *list = tracker;
    }
    return tracker;
}

eg_tracker *eg_tracker_for(eg_world *world, eg_tracker **list, const eg_tracker *model) {
    for (eg_tracker *tracker = *list; tracker; tracker = tracker->next)
        if (tracker->role == model->role && tracker->query == model->query &&
            tracker->registered == model->registered)
            return tracker;
    return eg_tracker_new(world, list, model, sizeof *model);
}

bool eg_tracker_cover(const eg_storage *storage, eg_tracker *tracker) {
    uint32_t count = (uint32_t)storage->head.record_count;
    if (count < tracker->seen.count) count = tracker->seen.count;
    if (tracker->covered == count) return true;
    bool has_values = tracker->role == EG_TRACKS_VALUES;
    if (!eg_array_reserve(&storage->allocator, &tracker->seen, count) ||
        !eg_dirty_cover(&storage->allocator, &tracker->dirty, count) ||
        (has_values && !eg_dirty_cover(&storage->allocator, &tracker->changed, count)))
        return false;
    while (tracker->seen.count < count) tracker->seen.items[tracker->seen.count++] = 0;
    for (; tracker->covered < count; tracker->covered++) {
        eg_tracker_mark(tracker, tracker->covered);
        if (has_values) eg_dirty_add(&tracker->changed, tracker->covered);
    }
    return true;
}

uint32_t eg_list_marked(const eg_storage *storage, const eg_dirty_set *set, uint32_t *word,
                        uint32_t last_word, uint32_t *entities) {
    uint32_t count = 0, at = *word;
    while (count <= EG_DIRTY_AT_ONCE - 64 && at <= last_word) {
        uint64_t words = eg_word_at(&set->summary, at / 64) & ~(eg_bit(at) - 1);
        at = at / 64 * 64 + (words ? eg_lowest_bit(words) + 1 : 64);
        for (uint64_t bits = words ? set->bits.words[at - 1] : 0; bits; bits &= bits - 1)
            entities[count++] = (at - 1) * 64 + eg_lowest_bit(bits);
    }
    *word = at;
    for (uint32_t i = 0; i < count && entities[i] < storage->head.record_count; i++)
        EG_PREFETCH(eg_record_at(storage, entities[i]));
    return count;
}

uint32_t eg_next_dirty(const eg_storage *storage, const eg_tracker *tracker, uint32_t *word,
                       uint32_t *entities) {
    if (!tracker->dirty.any) return 0;
    if (*word < tracker->lowest / 64) *word = tracker->lowest / 64;
    uint32_t count = eg_list_marked(storage, &tracker->dirty, word, tracker->highest / 64, entities);
    for (uint32_t i = 0; i < count; i++) EG_PREFETCH(&tracker->seen.items[entities[i]]);
    return count;
}

bool eg_compare_dirty(const eg_storage *storage, eg_tracker *tracker, eg_comparison *compare) {
    eg_dirty_set *dirty = &tracker->dirty;
    uint32_t entities[EG_DIRTY_AT_ONCE];
    const void *values[EG_DIRTY_AT_ONCE];
    for (uint32_t word = 0, count; (count = eg_next_dirty(storage, tracker, &word, entities));) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = current_value(storage, tracker, entities[i]);
            EG_PREFETCH(values[i]);
            EG_PREFETCH(eg_seen_value(tracker, entities[i]));
        }
        for (uint32_t i = 0; i < count; i++) {
            if (!compare(storage, tracker, entities[i], values[i])) return false;
            eg_dirty_remove(dirty, entities[i]);
        }
    }
    dirty->any = false;
    return true;
}

/* A sparse value has a tick of its own. */
static bool compare_slots(const eg_storage *storage, eg_tracker *tracker, uint64_t after, uint64_t until,
                          eg_comparison *compare) {
    const eg_sparse *store = tracker->registered->sparse;
    for (uint32_t slot = 0; store->tick > after && eg_bit_next(&store->present, &slot); slot++)
        if (store->ticks.words[slot] > after && store->ticks.words[slot] <= until &&
            !compare(storage, tracker, store->holders.items[slot], eg_sparse_value(store, slot)))
            return false;
    return true;
}

bool eg_compare_blocks(const eg_storage *storage, eg_tracker *tracker, uint64_t after, uint64_t until,
                       eg_comparison *compare) {
    if (tracker->registered->sparse) return compare_slots(storage, tracker, after, until, compare);
    eg_entity id = tracker->registered->type->id;
    eg_archetype_span holders = eg_archetypes_with(storage, id);
    for (uint32_t i = 0; i < holders.count; i++) {
        const eg_archetype *archetype = holders.items[i];
        const eg_column *column = eg_column_of(archetype, id);
        for (uint32_t first = 0; column->tick > after && first < archetype->count; first += 64) {
            uint64_t tick = column->ticks.words[first / 64];
            if (tick <= after || tick > until) continue;
            for (uint32_t row = first; row < first + 64 && row < archetype->count; row++)
                if (!compare(storage, tracker, eg_index_of(archetype->entities[row]),
                             eg_column_value(column, row)))
                    return false;
        }
    }
    return true;
}

static bool grow_values(const eg_storage *storage, eg_tracker *tracker) {
    return eg_array_grow(&storage->allocator, (void *)&tracker->values, &tracker->value_capacity,
                         (size_t)tracker->value_count + 1, tracker->value_size);
}

/* Free values are chained through their first bytes. */
void *eg_add_seen_value(const eg_storage *storage, eg_tracker *tracker, uint32_t entity) {
    if (tracker->first_free_value) {
        tracker->seen.items[entity] = tracker->first_free_value;
        memcpy(&tracker->first_free_value, eg_seen_value(tracker, entity), sizeof(uint32_t));
    } else if (tracker->value_count < tracker->value_capacity || grow_values(storage, tracker)) {
        tracker->seen.items[entity] = ++tracker->value_count;
    }
    return eg_seen_value(tracker, entity);
}

void eg_remove_seen_value(eg_tracker *tracker, uint32_t entity) {
    memcpy(eg_seen_value(tracker, entity), &tracker->first_free_value, sizeof(uint32_t));
    tracker->first_free_value = tracker->seen.items[entity];
    tracker->seen.items[entity] = 0;
}

void eg_empty_set(eg_dirty_set *set) {
    for (uint32_t word = 0; eg_dirty_take(set, &word);) {
    }
}
