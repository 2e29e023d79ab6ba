/* What has really changed since someone last looked. A tracker holds what its owner last saw of each entity,
 * and the entities that may differ from that: its suspects. `tracked` components, `watched` queries and keys
 * are all trackers. This file has the part that changes feed; the folder `tracking` does the looking.
 *
 * A change to one entity makes it a suspect. A loop that hands out pointers only stamps its blocks of rows,
 * as it does for `changed`, and notes in the type that it has been opened. Nothing here allocates. */
#ifndef EG_STORAGE_TRACKER_H
#define EG_STORAGE_TRACKER_H

#include "storage/column.h"

typedef enum { EG_TRACKS_VALUES, EG_TRACKS_ENTERED, EG_TRACKS_LEFT, EG_TRACKS_KEYS } eg_tracker_role;

struct eg_tracker {
    eg_tracker_role role;
    eg_entity query;           /* whose loops look, or EG_NONE for keys */
    eg_registered *registered; /* whose values it follows, or NULL */
    eg_tracker *next;          /* of the same system, or of the code outside systems */

    uint32_t covered; /* every index from here on counts as renewed, without a bit */
    eg_dirty_set suspects;
    uint32_t lowest, highest; /* bounds of the suspects, if there are any */
    eg_dirty_set renewed;     /* EG_TRACKS_VALUES: changed, whatever the value is now, and not yet given */
    uint64_t opened;          /* registered->opened when it last looked */

    /* By entity index; 0 for nothing seen. With values, 1 + a place among them; else 1 + a generation. */
    eg_index_array seen;
    char *values;
    size_t value_size;
    uint32_t value_count, value_capacity, first_free_value;

    /* EG_TRACKS_VALUES. Of up to 64 rows, each with a bit in `rows`, those that have changed. */
    uint64_t (*changed_rows)(const eg_tracker *tracker, const eg_entity *entities, const char *values,
                             uint64_t rows);
    unsigned char *data_bits; /* a value with every bit set but its padding */
    /* The renewed rows of each block, by the address of its ids. It lasts for one run, in which no row moves.
     */
    eg_map renewed_rows;
    bool has_renewed_rows;
    bool is_shared; /* among the shares of a parallel system, which may be writing the values */
};

static inline void eg_tracker_suspect(eg_tracker *tracker, uint32_t entity) {
    if (!tracker->suspects.any || entity < tracker->lowest) tracker->lowest = entity;
    if (!tracker->suspects.any || entity > tracker->highest) tracker->highest = entity;
    eg_dirty_add(&tracker->suspects, entity);
}

void eg_notify_trackers(const eg_tracker_array *trackers, uint32_t entity, bool only_value);

/* The table is never ready while shares write the type, so they only read that field. */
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

/* From now on rows tell `life_trackers` of their coming and going. */
void eg_track_lives(eg_storage *storage);

/* After a change to all entities at once: each counts as renewed. */
void eg_trackers_suspect_all(eg_storage *storage);

/* The tracker of this query and component in a list, or NULL. */
static inline const eg_tracker *eg_tracker_of(const eg_tracker *list, eg_entity query,
                                              const eg_registered *registered) {
    while (list && (list->query != query || list->registered != registered)) list = list->next;
    return list;
}

#endif
