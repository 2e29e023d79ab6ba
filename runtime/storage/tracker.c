#include "storage/tracker.h"

#include "storage/archetype.h"

void eg_notify_trackers(const eg_tracker_array *trackers, uint32_t entity, bool only_value) {
    for (uint32_t i = 0; i < trackers->count; i++) {
        eg_tracker *tracker = trackers->items[i];
        if ((only_value && !tracker->registered) || entity >= tracker->covered) continue;
        eg_tracker_mark(tracker, entity);
        if (!only_value && tracker->role == EG_TRACKS_VALUES) eg_dirty_add(&tracker->changed, entity);
    }
}

void eg_track_activity(const eg_storage *storage, uint32_t entity, bool active) {
    if (active) eg_notify_trackers(&storage->trackers, entity, false);
    for (uint32_t i = 0; !active && i < storage->trackers.count; i++)
        if (entity < storage->trackers.items[i]->covered) eg_tracker_mark(storage->trackers.items[i], entity);
}

void eg_track_lives(eg_storage *storage) {
    storage->tracks_lives = true;
    for (uint32_t i = 0; i < storage->archetypes.count; i++) eg_archetype_at(storage, i)->has_bits = true;
}

void eg_trackers_mark_all(eg_storage *storage) {
    for (uint32_t i = 0; i < storage->trackers.count; i++) {
        eg_tracker *tracker = storage->trackers.items[i];
        tracker->covered = 0;
        if (tracker->registered) eg_outdate_keys(tracker->registered);
    }
}
