/* Telling observers. They run with the world open, so nothing moves meanwhile but the records, which grow if
 * they create entities. Entities are indices here. */
#ifndef EG_WORLD_OBSERVERS_H
#define EG_WORLD_OBSERVERS_H

#include "relations/pairs.h"
#include "storage/values.h"
#include "world/state.h"

static inline bool eg_is_observed(const eg_registered *registered) {
    return registered && registered->observers.count;
}

void eg_close_up_observers(eg_registered *registered);

/* An observer that is added meanwhile hears of the next event. */
EG_INLINE void eg_notify_inline(eg_world *world, eg_registered *registered, const eg_event *event) {
    world->main.depth++;
    world->notifying++;
    for (size_t i = 0, count = registered->observers.count; i < count; i++) {
        const eg_observer *observer = &registered->observers.items[i];
        if (EG_LIKELY(observer->function))
            observer->notify(observer->function, world, event, observer->context);
    }
    world->notifying--;
    world->main.depth--;
    if (EG_UNLIKELY(registered->has_lost_observers)) eg_close_up_observers(registered);
}

void eg_notify(eg_world *world, eg_registered *registered, const eg_event *event);

bool eg_has_observed_sparse(const eg_storage *storage, uint32_t entity);

/* Whether anyone observes a component or tag of the entity. */
EG_INLINE bool eg_has_observed(const eg_storage *storage, uint32_t entity) {
    return eg_archetype_of(storage, entity)->observed ||
           (eg_record_at(storage, entity)->flags & EG_FLAG_SPARSE && eg_has_observed_sparse(storage, entity));
}

/* Of one component or tag. `id` is the whole id of the entity. */
EG_INLINE void eg_notify_value(eg_world *world, eg_event_kind kind, eg_registered *registered, eg_entity id,
                               const void *value) {
    eg_notify_inline(world, registered,
                     &(eg_event){.kind = kind, .value = value, .from = id, .type = registered->type->id});
}

/* Does nothing for a column that is not a component's or a tag's. */
void eg_notify_column(eg_world *world, eg_event_kind kind, const eg_column *column, uint32_t entity);

/* EG_ADDED for each component and tag that the edge has brought. */
void eg_notify_gained(eg_world *world, const eg_edge *edge, uint32_t entity);

/* For every component and tag of the entity. */
void eg_notify_components(eg_world *world, eg_event_kind kind, uint32_t entity);

/* Of a pair of an observed relation, given the whole ids of its ends as last related. */
EG_INLINE void eg_notify_ends(eg_world *world, eg_event_kind kind, const eg_relation *relation,
                              eg_entity from, eg_entity to, const void *value, eg_entity previous) {
    eg_notify_inline(world, relation->registered,
                     &(eg_event){.kind = kind,
                                 .value = value,
                                 .from = from,
                                 .to = to,
                                 .previous = previous,
                                 .type = relation->id});
}

void eg_notify_pair(eg_world *world, eg_event_kind kind, const eg_relation *relation, eg_found_pair pair);

/* EG_ADDED for a pair that was just made, and then EG_MOVED unless `previous` is 0. */
void eg_notify_made_pair(eg_world *world, const eg_relation *relation, uint32_t from, uint32_t to,
                         const void *value, uint32_t previous);

/* The same for a caller who does not know where the value lies. */
void eg_notify_new_pair(eg_world *world, const eg_relation *relation, uint32_t from, uint32_t to,
                        uint32_t previous);

#endif
