/* Making one pair by all the rules. Entities are indices here. */
#ifndef EG_WORLD_RELATE_H
#define EG_WORLD_RELATE_H

#include "relations/cycles.h"
#include "relations/edit.h"
#include "world/observers.h"
#include "world/queue.h"

/* What a new pair has brought about, for telling observers. */
typedef struct {
    const eg_edge *edges[2]; /* by eg_side: the move that an end made, or NULL */
    void *value;             /* unless it lies in an archetype */
    uint32_t previous;       /* the target that it replaced, or 0 */
} eg_pair_effects;

/* The relation of a registered type or a living entity; a kind is made if need be.
 * NULL if memory runs out. */
static inline eg_relation *eg_relation_for(eg_world *world, eg_entity id) {
    eg_relation *relation = eg_relation_named(&world->relations, id);
    return relation ? relation : eg_relation_new_kind(&world->relations, id);
}

/* Keeps the promise that a destroy needs no memory, for `count` more pairs of the relation. */
static inline bool eg_reserve_dying(eg_world *world, const eg_relation *relation, size_t count) {
    return !eg_can_cascade(relation) || eg_array_reserve(eg_allocator_of(world), &world->dying,
                                                         world->relations.cascade_pairs + count + 2);
}

/* Queries skip an inactive child, so its move is told as a change to all: what is below it may be active. */
static inline void eg_note_reparenting(eg_world *world, eg_relation *relation, uint32_t child) {
    if (EG_UNLIKELY(eg_relation_has_ticks(relation)) && relation->store == EG_STORE_TREE &&
        eg_archetype_of(&world->storage, child)->inactive && eg_node_of(relation, child).first_child)
        eg_relation_stamp(relation, 0, world->storage.tick);
}

/* For a pair that has room: removes the pairs that it replaces, telling EG_REMOVED, and moves its ends to the
 * archetypes that it needs. If memory runs out, it changes nothing and returns false. */
bool eg_prepare_ends(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to, const void *value,
                     eg_pair_effects *effects);

/* Whether eg_prepare_ends has anything to do. A tree needs it for no old parent, which eg_ref_insert
 * replaces, unless an observer must hear of that. */
EG_INLINE bool eg_ends_need_preparing(const eg_pair_ref *ref) {
    const eg_relation *relation = ref->relation;
    if (ref->store == EG_STORE_ARCHETYPES) return true;
    if (ref->store == EG_STORE_TREE)
        return relation->type->required_count || eg_is_observed(relation->registered);
    return relation->options & EG_OPTION_EXCLUSIVE || (relation->type && relation->type->required_count);
}

/* A leaf can close a cycle only with itself. */
EG_INLINE eg_status eg_check_cycle(const eg_pair_ref *ref) {
    if (ref->store != EG_STORE_TREE)
        return EG_UNLIKELY(ref->relation->options & EG_OPTION_ACYCLIC)
                   ? eg_check_ranked_cycle(ref->relation, ref->from, ref->to)
                   : EG_OK;
    return ref->from == ref->to || (ref->at[EG_SOURCE].node && ref->at[EG_SOURCE].node->first_child)
               ? eg_check_tree_cycle(ref->relation, ref->from, ref->to)
               : EG_OK;
}

/* Makes a pair that is not there, with this value or the default. If it fails, it has changed nothing and
 * told nobody. Otherwise eg_announce_pair must follow. */
EG_INLINE eg_status eg_make_pair(eg_world *world, eg_pair_ref *ref, const void *value,
                                 eg_pair_effects *effects) {
    eg_relation *relation = ref->relation;
    *effects = (eg_pair_effects){0};
    eg_status status = eg_check_cycle(ref);
    if (EG_UNLIKELY(status)) return status;
    if (EG_UNLIKELY(relation->count >= EG_MAX_PAIRS)) return EG_ERR_LIMIT;
    if (!eg_reserve_dying(world, relation, 1) || !eg_ref_reserve(ref) ||
        (EG_UNLIKELY(eg_ends_need_preparing(ref)) &&
         !eg_prepare_ends(world, relation, ref->from, ref->to, value, effects)))
        return EG_ERR_MEMORY;
    if (ref->store == EG_STORE_TREE) eg_note_reparenting(world, relation, ref->from);
    void *home = effects->value = eg_ref_insert(ref);
    if (home && value)
        eg_copy_value(home, value, relation->value_size);
    else if (home)
        eg_value_initialize(relation->type, home);
    return EG_OK;
}

EG_INLINE void eg_announce_pair(eg_world *world, const eg_pair_ref *ref, const eg_pair_effects *effects) {
    if (EG_UNLIKELY(effects->edges[EG_SOURCE])) eg_notify_gained(world, effects->edges[EG_SOURCE], ref->from);
    if (EG_UNLIKELY(effects->edges[EG_TARGET])) eg_notify_gained(world, effects->edges[EG_TARGET], ref->to);
    if (EG_LIKELY(!eg_is_observed(ref->relation->registered))) return;
    if (ref->store == EG_STORE_ARCHETYPES)
        eg_notify_new_pair(world, ref->relation, ref->from, ref->to, effects->previous);
    else
        eg_notify_made_pair(world, ref->relation, ref->from, ref->to, effects->value, effects->previous);
}

/* Tells the handler why a pair cannot be made. */
EG_COLD eg_status eg_fail_pair(const eg_world *world, eg_status status, eg_call call, eg_entity from,
                               eg_entity relation, eg_entity to);

/* A command to relate or unrelate. */
typedef struct {
    eg_entity from, to;
} eg_pair_command;

/* Where the relation keeps its nodes, or its link lists of one side. */
EG_INLINE const eg_pages *eg_pages_of_end(const eg_relation *relation, eg_side side) {
    return relation->store == EG_STORE_TREE ? &relation->tree.nodes.pages
                                            : &eg_adjacency_on(relation, side)->map.pages;
}

/* For a call that is made at once: the type's relation, or NULL if there is none or an end is not alive. */
EG_INLINE eg_relation *eg_relation_at_once(const eg_world *world, const eg_type *type, eg_entity from,
                                           eg_entity to) {
    return eg_record_of(&world->storage, from) && eg_record_of(&world->storage, to)
               ? eg_relation_declared(&world->relations, type->id)
               : NULL;
}

/* Asks for what EG_NEAR_AHEAD later commands of a batch will need, so call it once for that many. Without
 * `with_records`, their ends may be EG_ANY. */
void eg_prefetch_pairs(const eg_batch *batch, const eg_relation *relation, bool with_records);

#endif
