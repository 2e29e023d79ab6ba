/* What a root stands for: itself and all that would cascade from it. Unlike eg_mark_dying this writes nothing
 * in the world, so it serves inside observers and on several threads. Entities are indices here. */
#ifndef EG_TRANSFER_MEMBERS_H
#define EG_TRANSFER_MEMBERS_H

#include "world/state.h"

/* All zeros is an empty one. */
typedef struct {
    eg_index_array list; /* breadth first */
    eg_map places;       /* entity -> its position in the list; but for the root */
} eg_members;

static inline bool eg_members_hold(const eg_members *members, uint32_t entity, uint32_t *position) {
    const eg_map_entry *place = eg_map_find(&members->places, entity);
    *position = place ? (uint32_t)place->number : 0;
    return place || entity == members->list.items[0];
}

/* False if memory runs out. Free the members either way. */
bool eg_members_find(eg_members *members, const eg_allocator *allocator, const eg_world *world,
                     uint32_t root);

void eg_members_free(eg_members *members, const eg_allocator *allocator);

#endif
