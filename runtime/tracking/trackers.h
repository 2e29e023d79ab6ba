/* Making trackers, and looking at what they have gathered; see storage/tracker.h. A tracker is made by the
 * first look, to which every entity is new. */
#ifndef EG_TRACKING_TRACKERS_H
#define EG_TRACKING_TRACKERS_H

#include "storage/tracker.h"
#include "world/loops.h"

#include <ecsgen/detail/tracking.h>

/* This copy of the runtime's hooks, for eg_world.tracking. */
const eg_tracking_hooks *eg_tracking(void);

/* A tracker of `size` bytes, zeroed beyond `model`, that hears of changes from now on. It joins `list`,
 * unless that is NULL. Threads may call this together. NULL if memory runs out. */
eg_tracker *eg_tracker_new(eg_world *world, eg_tracker **list, const eg_tracker *model, size_t size);

/* The list's tracker with the role, query and component of `model`, made if need be. */
eg_tracker *eg_tracker_for(eg_world *world, eg_tracker **list, const eg_tracker *model);

/* Makes room for the entities that it does not cover yet, and marks them dirty. False if memory runs out. */
bool eg_tracker_cover(const eg_storage *storage, eg_tracker *tracker);

enum { EG_DIRTY_AT_ONCE = 128 };

/* Lists the set's next entities in order, and returns how many. Start with `word` at 0. They lie far apart,
 * so it asks for all their records at once. */
uint32_t eg_list_marked(const eg_storage *storage, const eg_dirty_set *set, uint32_t *word,
                        uint32_t last_word, uint32_t *entities);

/* The same for the tracker's dirty set. */
uint32_t eg_next_dirty(const eg_storage *storage, const eg_tracker *tracker, uint32_t *word,
                       uint32_t *entities);

/* Compares an entity with what was seen. `value` is NULL if it has none. False if memory runs out. */
typedef bool eg_comparison(const eg_storage *storage, eg_tracker *tracker, uint32_t entity,
                           const void *value);

/* Compares each dirty entity, and takes it out of the set. */
bool eg_compare_dirty(const eg_storage *storage, eg_tracker *tracker, eg_comparison *compare);

/* Compares the rows of each block whose tick is above `after`, and at most `until`. */
bool eg_compare_blocks(const eg_storage *storage, eg_tracker *tracker, uint64_t after, uint64_t until,
                       eg_comparison *compare);

static inline void *eg_seen_value(const eg_tracker *tracker, uint32_t entity) {
    uint32_t seen = tracker->seen.items[entity];
    return seen ? tracker->values + (seen - 1) * tracker->value_size : NULL;
}

/* Room for the value of an entity that has none seen. It may move the others. NULL if memory runs out. */
void *eg_add_seen_value(const eg_storage *storage, eg_tracker *tracker, uint32_t entity);
void eg_remove_seen_value(eg_tracker *tracker, uint32_t entity);

void eg_empty_set(eg_dirty_set *set);

static inline bool eg_loop_writes(const eg_open_loop *loop, const eg_type *type) {
    return loop->walk.stamps && eg_query_writes(loop->walk.cache->query, type);
}

/* The tracker of keys. Its table is in the registered type. */
typedef struct eg_key_index {
    eg_tracker tracker;
    uint32_t count, capacity; /* of the table */
    uint64_t *scratch;        /* one key */
    uint64_t open_loop;       /* the tick of a loop that could still write at the last look, or 0 */
} eg_key_index;

/* copy.c: the parts of eg_world_copy. */
bool eg_trackers_reserve_copy(eg_world *to, eg_tracker **list, const eg_tracker *source);
void eg_trackers_copy(eg_tracker *list, const eg_tracker *source);

#endif
