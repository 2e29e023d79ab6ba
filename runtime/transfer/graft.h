/* A graft brings entities into a world under new ids: the members of a clone, or all that a merge moves.
 *
 * Preparing makes the ids, the archetypes and the pairs, with empty values, and can take all of that back.
 * Committing writes the rows and the values, and cannot fail. A clone never writes to its source, which may
 * be the receiving world itself. Entities are indices here, unless they are eg_entity. */
#ifndef EG_TRANSFER_GRAFT_H
#define EG_TRANSFER_GRAFT_H

#include "relations/edit.h"
#include "relations/pairs.h"
#include "transfer/checks.h"
#include "transfer/members.h"

typedef struct {
    eg_relation *relation;
    uint32_t from, to;
    const eg_relation *source; /* NULL for the pair of an instance, which gets the default value */
    uint32_t source_pair_id;
} eg_new_pair;

enum { EG_REMEMBERED_TYPES = 16 };

typedef struct {
    eg_world *to;
    const eg_world *from;
    /* Those to bring, whose copies are active. NULL brings everything. */
    const eg_members *members;
    bool duplicates; /* the values stay in the source too */
    /* Unless NULL, the first member's copy is an instance of it by this relation: it has no name and no
     * shared component, and its one pair of this relation leads to the original. */
    eg_relation *is_a;
    eg_entity first_id; /* for the first new entity: alive and not placed; or EG_NONE */
    bool keeps_ids;     /* those in values are not rewritten */

    eg_failure failure;
    /* The new entities, by position among the members; or by index in `from`, with 0 for a dead one. */
    eg_index_array new_entities;
    eg_map
        destinations; /* the index of an archetype of `from`, plus 1 -> the archetype that its rows go to */
    eg_archetype *instance_destination;
    bool destinations_name_copies;                   /* as tags or as targets */
    const eg_type *without_ids[EG_REMEMBERED_TYPES]; /* some that were found to hold none */
    eg_index_array new_archetypes;
    uint32_t old_kind_count;
    EG_ARRAY(eg_new_pair) pairs;
    bool brings_no_pairs; /* as was found before it was repeated */
    EG_ARRAY(eg_forest) forests;
} eg_graft;

/* If it returns false, nothing has changed and `failure` says why. */
bool eg_graft_prepare(eg_graft *graft);

void eg_graft_commit(eg_graft *graft);

/* Tells EG_ADDED of every component, tag and pair. */
void eg_graft_announce(eg_graft *graft);

/* Readies a committed clone to be made once more, while its source is unchanged. */
void eg_graft_repeat(eg_graft *graft);

void eg_graft_free(eg_graft *graft);

/* Rewrites the ids in `count` adjacent values. */
void eg_graft_rewrite(eg_graft *graft, const eg_type *type, void *values, size_t count);

/* The rest is for the graft's own files. */

/* For the graft's own lists. A frame may clone many times, while a merge is rare and large. */
static inline const eg_allocator *eg_graft_allocator(const eg_graft *graft) {
    return graft->members ? &graft->to->workspace.allocator : eg_allocator_of(graft->to);
}

static inline uint32_t eg_graft_source(const eg_graft *graft, uint32_t position) {
    return graft->members ? graft->members->list.items[position] : position;
}

/* Whether the copy of this entity of the source is an instance. */
static inline bool eg_graft_instantiates(const eg_graft *graft, uint32_t entity) {
    return graft->is_a && entity == graft->members->list.items[0];
}

/* The new entity for a living entity of the source, or 0 if it is outside. */
static inline uint32_t eg_graft_inside(const eg_graft *graft, uint32_t entity) {
    if (!graft->members) return graft->new_entities.items[entity];
    uint32_t position = 0;
    return eg_members_hold(graft->members, entity, &position) ? graft->new_entities.items[position] : 0;
}

/* The same, but within one world an entity that is outside stands for itself. */
static inline uint32_t eg_graft_counterpart(const eg_graft *graft, uint32_t entity) {
    uint32_t newcomer = eg_graft_inside(graft, entity);
    return newcomer || graft->to != graft->from ? newcomer : entity;
}

/* What an id in the source, which may be dead or a type's, becomes. */
static inline eg_entity eg_graft_id(const eg_graft *graft, eg_entity id) {
    uint32_t entity = eg_living_index(&graft->from->storage, id);
    if (entity) return eg_entity_at(&graft->to->storage, eg_graft_counterpart(graft, entity));
    return id & EG_TYPE_BIT || graft->to == graft->from ? id : EG_NONE;
}

/* Whether the type can go to the receiving world. */
static inline bool eg_graft_takes(eg_graft *graft, const eg_type *type) {
    return (graft->to == graft->from || eg_check_receives(&graft->failure, graft->to, type)) &&
           (!graft->duplicates || eg_check_copies(&graft->failure, type));
}

/* Duplicates or moves `count` adjacent values, and rewrites their ids. */
void eg_graft_values(eg_graft *graft, const eg_type *type, void *to, const void *from, size_t count);

bool eg_graft_plan_rows(eg_graft *graft);
void eg_graft_undo_rows(eg_graft *graft);
void eg_graft_place_rows(eg_graft *graft);

bool eg_graft_reserve_sparse(eg_graft *graft);
void eg_graft_fill_sparse(eg_graft *graft);

bool eg_graft_make_pairs(eg_graft *graft);
void eg_graft_undo_pairs(eg_graft *graft);
void eg_graft_fill_pairs(eg_graft *graft);

#endif
