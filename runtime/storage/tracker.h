/* What has really changed since someone last looked. A tracker holds what its owner last saw of each entity,
 * and a dirty set of the entities that may differ from that. `tracked` components, `watched` queries and keys
 * are all trackers. This file has the part that changes feed; the folder `tracking` does the comparing.
 *
 * A change to one entity marks it dirty. A loop that hands out pointers only stamps its blocks of rows, as it
 * does for `changed`, and leaves its tick in eg_registered.opened. Nothing here allocates. */
#ifndef EG_STORAGE_TRACKER_H
#define EG_STORAGE_TRACKER_H

#include "storage/column.h"

typedef enum { EG_TRACKS_VALUES, EG_TRACKS_ENTERED, EG_TRACKS_LEFT, EG_TRACKS_KEYS } eg_tracker_role;

struct eg_tracker {
    eg_tracker_role role;
    eg_entity query;           /* whose loops look, or EG_NONE for keys */
    eg_registered *registered; /* whose values it follows, or NULL */
    eg_tracker *next;          /* of the same system, or of the code outside systems */

    uint32_t covered; /* the sets have bits for the indices below this; the rest count as being in both */
    eg_dirty_set dirty;
    uint32_t lowest, highest; /* bounds of `dirty`, unless it is empty */
    eg_dirty_set changed;     /* EG_TRACKS_VALUES: known to have changed, and not yet given by a whole run */
    uint64_t opened;          /* registered->opened when it last compared, or 0 to compare again */

    /* By entity index; 0 for nothing seen. With values, 1 + a place among them; else 1 + a generation. */
    eg_index_array seen;
    char *values;
    size_t value_size;
    uint32_t value_count, value_capacity, first_free_value;

    EG_ARRAY(uint64_t) sorting; /* EG_TRACKS_ENTERED: room to sort its rows in */

    /* EG_TRACKS_VALUES. Of up to 64 rows, each with a bit in `rows`, those that have changed. */
    uint64_t (*changed_rows)(const eg_tracker *tracker, const eg_entity *entities, const char *values,
                             uint64_t rows);
    unsigned char *data_bits; /* a value with every bit set but its padding */
    /* The `changed` set as a mask for each block of rows, by the address of the block's ids. It lasts for one
     * run, in which no row moves. */
    eg_map changed_blocks;
    bool has_changed_blocks;
    bool is_shared; /* among the shares of a parallel system, which may be writing the values */
};

static inline void eg_tracker_mark(eg_tracker *tracker, uint32_t entity) {
    if (!tracker->dirty.any || entity < tracker->lowest) tracker->lowest = entity;
    if (!tracker->dirty.any || entity > tracker->highest) tracker->highest = entity;
    eg_dirty_add(&tracker->dirty, entity);
}

/* Unless `only_value`, the entity has changed whatever its value is. */
void eg_notify_trackers(const eg_tracker_array *trackers, uint32_t entity, bool only_value);

/* Shares that write the type may call this together. `ready_for` is clear by then, so they only read it. */
static inline void eg_outdate_keys(eg_registered *registered) {
    eg_atomic_store_32(&registered->keys_are_fresh, false);
    if (registered->key_table.ready_for) registered->key_table.ready_for = EG_NONE;
}

/* The entity has gained or lost the component or a pair of the relation, or it has been switched. */
static inline void eg_track_presence(eg_registered *registered, uint32_t entity) {
    if (EG_LIKELY(!registered->trackers.count)) return;
    eg_outdate_keys(registered);
    eg_notify_trackers(&registered->trackers, entity, false);
}

/* Its value has been replaced, or handed out for writing. */
static inline void eg_track_value(eg_registered *registered, uint32_t entity) {
    if (EG_LIKELY(!registered->trackers.count)) return;
    eg_outdate_keys(registered);
    eg_notify_trackers(&registered->trackers, entity, true);
}

/* A loop is about to stamp blocks with this tick, which no earlier loop has had. */
static inline void eg_track_opening(eg_registered *registered, uint64_t tick) {
    eg_tick_raise(&registered->opened, tick);
    eg_outdate_keys(registered);
}

/* Becoming active counts as a change to every `tracked` component, and becoming inactive to none. */
void eg_track_activity(const eg_storage *storage, uint32_t entity, bool active);

/* From now on rows tell `life_trackers` of their coming and going. */
void eg_track_lives(eg_storage *storage);

/* After a change to all entities at once: each counts as changed. */
void eg_trackers_mark_all(eg_storage *storage);

/* The tracker of this query and component in a list, or NULL. */
static inline const eg_tracker *eg_tracker_of(const eg_tracker *list, eg_entity query,
                                              const eg_registered *registered) {
    while (list && (list->query != query || list->registered != registered)) list = list->next;
    return list;
}

#endif
