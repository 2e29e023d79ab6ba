/* Making one pair by all the rules, in the three steps of every change. Entities are indices here. */
#ifndef EG_WORLD_LINK_H
#define EG_WORLD_LINK_H

#include "relations/edit.h"
#include "relations/tree.h"
#include "storage/edges.h"
#include "world/errors.h"

typedef struct {
    eg_relation *relation;
    uint32_t from, to;
    /* Filled in by eg_link_prepare. */
    int replaced_count;
    eg_found replaced[2];
    const eg_edge *edges[2]; /* by eg_side: the move that an end needs, or NULL */
} eg_link_plan;

/* The relation of a registered type or a living entity; a kind is made if need be.
 * NULL if memory runs out. */
static inline eg_relation *eg_relation_for(eg_world *world, eg_entity id) {
    eg_relation *relation = eg_relation_named(&world->relations, id);
    return relation ? relation : eg_relation_new_kind(&world->relations, id);
}

/* Keeps the promise that a destroy needs no memory, for `count` more pairs of the relation. */
static inline bool eg_reserve_doom(eg_world *world, const eg_relation *relation, size_t count) {
    return !eg_passes_doom(relation) || eg_array_reserve(eg_allocator_of(world), &world->doomed,
                                                         world->relations.cascade_pairs + count + 2);
}

/* Queries skip an inactive child, so its move is told as a change to all: what is below it may be active. */
static inline void eg_note_reparenting(eg_world *world, eg_relation *relation, uint32_t child) {
    if (EG_UNLIKELY(eg_relation_watched(relation)) && relation->store == EG_STORE_TREE &&
        eg_archetype_of(&world->storage, child)->inactive && eg_node_of(relation, child).first_child)
        eg_relation_stamp(relation, 0, world->storage.tick);
}

/* Checks and reserves for a pair that is not there. It tells the handler nothing. */
eg_status eg_link_prepare(eg_world *world, eg_link_plan *plan);

/* Tells the handler why a pair cannot be made. */
eg_status eg_link_fail(const eg_world *world, eg_status status, eg_call call, eg_entity from,
                       eg_entity relation, eg_entity to);

/* Tells EG_REMOVED of the pairs that it replaces, and makes the pair with this value or the default. */
void eg_link_commit(eg_world *world, const eg_link_plan *plan, const void *value);

void eg_link_announce(eg_world *world, const eg_link_plan *plan);

#endif
