/* Carrying what each system has seen through eg_world_copy. Keys are not copied: their index compares anew.
 */
#include "tracking/trackers.h"

static const eg_tracker *counterpart(const eg_tracker *list, const eg_tracker *tracker) {
    for (; list; list = list->next)
        if (list->role == tracker->role && list->query == tracker->query &&
            (!list->registered || list->registered->type->id == tracker->registered->type->id))
            break;
    return list;
}

static bool reserve(const eg_allocator *allocator, eg_tracker *to, const eg_tracker *from) {
    uint32_t count = from->seen.count;
    return eg_array_reserve(allocator, &to->seen, count) && eg_dirty_cover(allocator, &to->dirty, count) &&
           (to->role != EG_TRACKS_VALUES || eg_dirty_cover(allocator, &to->changed, count)) &&
           (from->value_count <= to->value_capacity ||
            eg_array_grow(allocator, (void *)&to->values, &to->value_capacity, from->value_count,
                          to->value_size));
}

bool eg_trackers_reserve_copy(eg_world *to, eg_tracker **list, const eg_tracker *source) {
    for (; source; source = source->next) {
        const eg_query_cache *cache = eg_map_pointer(&to->caches_by_id, source->query);
        if (!cache || !(source->registered ? cache->tracked != NULL : cache->query->watched)) continue;
        eg_tracker model = *source;
        if (source->registered) {
            /* The source's may lie in a library that is about to be unloaded. */
            model.changed_rows = cache->tracked->changed_rows;
            model.registered = eg_registered_as(&to->storage, source->registered->type->id);
        }
        eg_tracker *tracker = eg_tracker_for(to, list, &model);
        if (!tracker || !reserve(eg_allocator_of(to), tracker, source)) return false;
        if (!source->data_bits || tracker->data_bits) continue;
        size_t size = source->registered->type->size;
        tracker->data_bits = eg_allocate(eg_allocator_of(to), size, EG_DEFAULT_ALIGNMENT);
        if (!tracker->data_bits) return false;
        memcpy(tracker->data_bits, source->data_bits, size);
    }
    return true;
}

static void copy_set(eg_dirty_set *to, const eg_dirty_set *from) {
    eg_words_copy(&to->bits, &from->bits);
    eg_words_copy(&to->summary, &from->summary);
    to->any = from->any;
}

static void copy_tracker(eg_tracker *to, const eg_tracker *from) {
    to->covered = from->covered;
    copy_set(&to->dirty, &from->dirty);
    copy_set(&to->changed, &from->changed);
    to->lowest = from->lowest;
    to->highest = from->highest;
    to->seen.count = from->seen.count;
    if (from->seen.count) memcpy(to->seen.items, from->seen.items, from->seen.count * sizeof(uint32_t));
    to->value_count = from->value_count;
    to->first_free_value = from->first_free_value;
    if (from->value_count) memcpy(to->values, from->values, from->value_count * from->value_size);
    to->opened = from->opened;
}

void eg_trackers_copy(eg_tracker *list, const eg_tracker *source) {
    static const eg_tracker never_looked = {0};
    for (eg_tracker *tracker = list; tracker; tracker = tracker->next) {
        const eg_tracker *other = counterpart(source, tracker);
        copy_tracker(tracker, other ? other : &never_looked);
    }
}
