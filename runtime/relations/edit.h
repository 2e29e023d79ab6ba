/* Making and removing pairs. The rules (exclusive, acyclic, requires) and the events are the caller's, and so
 * is the move to another archetype that makes or removes a fragmenting pair. */
#ifndef EG_RELATIONS_EDIT_H
#define EG_RELATIONS_EDIT_H

#include "relations/graph.h"
#include "relations/pairs.h"
#include "relations/relation.h"
#include "relations/tables.h"
#include "relations/tree.h"
#include "storage/tracker.h"

/* Where a pair is or would be, looked up once for all the steps of a change. The functions that take one are
 * inline, so that a caller who knows the store is left with that store's code alone. */
typedef struct {
    eg_relation *relation;
    eg_store store;
    uint32_t from, to;
    union {
        eg_link_list *list;
        eg_node *node;
    } at[2];           /* by eg_side; may be NULL until the pair is reserved */
    uint32_t position; /* in a graph; see eg_short_position */
} eg_pair_ref;

EG_INLINE eg_pair_ref eg_pair_ref_in(eg_relation *relation, eg_store store, uint32_t from, uint32_t to) {
    eg_pair_ref ref = {.relation = relation, .store = store, .from = from, .to = to};
    if (store == EG_STORE_GRAPH) {
        ref.at[EG_SOURCE].list = eg_list_of(relation, EG_SOURCE, from);
        ref.at[EG_TARGET].list = eg_list_of(relation, EG_TARGET, to);
        ref.position = eg_short_position(relation, EG_SOURCE, ref.at[EG_SOURCE].list, to);
    } else if (store == EG_STORE_TREE) {
        ref.at[EG_SOURCE].node = eg_node_at(relation, from);
        ref.at[EG_TARGET].node = eg_node_at(relation, to);
    }
    return ref;
}

/* The pair's id, or EG_NO_PAIR. Not for archetypes. */
EG_INLINE uint32_t eg_ref_pair_id(const eg_pair_ref *ref) {
    EG_ASSERT(ref->store != EG_STORE_ARCHETYPES);
    if (ref->store == EG_STORE_GRAPH)
        return eg_graph_pair_at(ref->relation, ref->at[EG_SOURCE].list, ref->from, ref->to, ref->position);
    const eg_node *child = ref->at[EG_SOURCE].node;
    return child && child->parent == ref->to ? ref->from : EG_NO_PAIR;
}

/* These make room for a pair that is not there. They may move the relation's nodes, lists and values. */
bool eg_pair_cover(eg_relation *relation, uint32_t from, uint32_t to); /* its bits and ticks, outside trees */
bool eg_child_reserve(eg_relation *tree, uint32_t child, uint32_t parent);

/* For many pairs of a tree at once: sweep, and then reserve each of their ends. */
void eg_tree_sweep(eg_relation *tree);
bool eg_node_reserve(eg_relation *tree, uint32_t entity, bool is_child);

/* Whether the bit sets by pair id, and the ticks by entity, are long enough for this pair. */
EG_INLINE bool eg_covers(const eg_relation *relation, uint32_t pair_id, uint32_t entity) {
    return pair_id / 64 < relation->present.count &&
           (!relation->tables || pair_id / 64 < relation->tables->stale.bits.count) &&
           (!eg_relation_has_ticks(relation) || entity / 64 < relation->ticks.count);
}

EG_INLINE bool eg_ref_has_room(const eg_pair_ref *ref) {
    const eg_relation *relation = ref->relation;
    if (ref->store == EG_STORE_GRAPH)
        return eg_graph_has_room(relation, ref->at[EG_SOURCE].list, ref->at[EG_TARGET].list) &&
               (!eg_relation_has_ticks(relation) ||
                (ref->from > ref->to ? ref->from : ref->to) / 64 < relation->ticks.count);
    return ref->store == EG_STORE_TREE && ref->at[EG_SOURCE].node && ref->at[EG_TARGET].node &&
           eg_covers(relation, ref->from, ref->from) &&
           (!relation->value_size || eg_pair_value(relation, ref->from));
}

EG_INLINE bool eg_ref_reserve(eg_pair_ref *ref) {
    if (EG_LIKELY(eg_ref_has_room(ref))) return true;
    if (ref->store == EG_STORE_TREE ? !eg_child_reserve(ref->relation, ref->from, ref->to)
                                    : !eg_pair_cover(ref->relation, ref->from, ref->to))
        return false;
    if (ref->store == EG_STORE_GRAPH && !eg_graph_reserve(ref->relation, ref->from, ref->to)) return false;
    *ref = eg_pair_ref_in(ref->relation, ref->store, ref->from, ref->to);
    return true;
}

/* Notes a write to the pair's value. */
static inline void eg_pair_stamp(eg_relation *relation, uint32_t from, uint32_t to, uint64_t tick) {
    if (EG_LIKELY(!eg_relation_has_ticks(relation))) return;
    eg_relation_stamp(relation, from, tick);
    if (eg_is_symmetric(relation)) eg_relation_stamp(relation, to, tick);
}

/* Tells `watched` queries of both ends of a pair that comes or goes. */
EG_INLINE void eg_track_pair(const eg_relation *relation, uint32_t from, uint32_t to) {
    if (EG_LIKELY(!relation->registered || !relation->registered->trackers.count)) return;
    eg_notify_trackers(&relation->registered->trackers, from, false);
    eg_notify_trackers(&relation->registered->trackers, to, false);
}

EG_INLINE void eg_uncount_pairs(eg_relation *relation, size_t pairs) {
    relation->count -= (uint32_t)pairs;
    if (eg_can_cascade(relation)) relation->owner->cascade_pairs -= pairs;
}

/* All that goes with removing a pair that has an id, but for the store's own part. */
EG_INLINE void eg_retire_pair(eg_relation *relation, uint32_t pair_id) {
    EG_ASSERT(eg_bit_test(&relation->present, pair_id));
    if (EG_UNLIKELY(relation->value_size && relation->type->internal.drop))
        relation->type->internal.drop(eg_pair_value(relation, pair_id));
    eg_bit_clear(&relation->present, pair_id);
    eg_tables_note(relation, pair_id);
    eg_uncount_pairs(relation, 1);
}

/* Makes a reserved pair, and returns where the caller must write its value, if it has one outside the
 * archetype. A tree's child goes last, and a parent that it had is replaced. */
EG_INLINE void *eg_ref_insert(const eg_pair_ref *ref) {
    eg_relation *relation = ref->relation;
    eg_storage *storage = relation->storage;
    eg_record_at(storage, ref->from)->flags |= relation->flag;
    eg_record_at(storage, ref->to)->flags |= relation->flag;
    eg_pair_stamp(relation, ref->from, ref->to, storage->tick);
    eg_track_pair(relation, ref->from, ref->to);
    relation->count++;
    if (eg_can_cascade(relation)) relation->owner->cascade_pairs++;
    if (ref->store == EG_STORE_ARCHETYPES) return NULL;

    uint32_t pair_id = ref->from;
    if (ref->store == EG_STORE_GRAPH) {
        pair_id =
            eg_graph_insert(relation, ref->at[EG_SOURCE].list, ref->at[EG_TARGET].list, ref->from, ref->to);
    } else {
        if (ref->at[EG_SOURCE].node->parent) {
            eg_track_pair(relation, pair_id, ref->at[EG_SOURCE].node->parent);
            eg_retire_pair(relation, pair_id);
        }
        eg_tree_attach(relation, ref->at[EG_SOURCE].node, ref->at[EG_TARGET].node, ref->from, ref->to, 0);
    }
    eg_bit_set(&relation->present, pair_id);
    eg_tables_note(relation, pair_id);
    return eg_pair_value(relation, pair_id);
}

/* Removes the pair with this id, and drops its value. Not for archetypes. */
EG_INLINE void eg_ref_remove(const eg_pair_ref *ref, uint32_t pair_id) {
    eg_track_pair(ref->relation, ref->from, ref->to);
    eg_retire_pair(ref->relation, pair_id);
    if (ref->store == EG_STORE_GRAPH)
        eg_graph_remove(ref->relation, ref->at[EG_SOURCE].list, ref->at[EG_TARGET].list, ref->from, ref->to,
                        pair_id, ref->position);
    else
        eg_tree_detach(ref->relation, ref->at[EG_SOURCE].node, pair_id);
}

/* What a store does out of line. Only its own `init_store` names these, so a program links the stores it has.
 */
typedef struct eg_store_calls {
    const eg_store_reads *reads;
    void (*remove)(eg_relation *relation, const eg_found_pair *pair);
    void (*remove_dying)(eg_relation *relation, const uint32_t *entities, uint32_t count);
    void (*clear)(eg_relation *relation); /* these two are NULL for archetypes */
    void (*free)(eg_relation *relation);
} eg_store_calls;

/* eg_ref_insert and eg_ref_remove out of line, and for any store. */
void *eg_pair_insert(eg_relation *relation, uint32_t from, uint32_t to);

static inline void eg_pair_remove(eg_relation *relation, const eg_found_pair *pair) {
    relation->calls->remove(relation, pair);
}

/* Puts a child before its sibling `before`, or with 0 last. */
void eg_child_reorder(eg_relation *tree, uint32_t child, uint32_t before);

/* Removes every pair of a graph or a tree. */
static inline void eg_pairs_clear(eg_relation *relation) {
    if (relation->calls->clear) relation->calls->clear(relation);
}

/* Makes a symmetric pair read as it was found. */
void eg_pair_turn(eg_relation *relation, const eg_found_pair *pair);

/* Removes every pair of some dying entities. Their fragmenting pairs are only counted out. */
static inline void eg_pairs_remove_dying(eg_relation *relation, const uint32_t *entities, uint32_t count) {
    relation->calls->remove_dying(relation, entities, count);
}

/* Adding all the trees of a relation in another world at once. */

typedef struct {
    eg_relation *tree;
    const eg_relation *source;
    /* By the index of each entity of the source: a new entity, in no pair of `tree`. 0 for 0 and the dead. */
    const eg_index_array *new_entities;
} eg_forest;

bool eg_forest_reserve(const eg_forest *forest);

/* The caller writes the values. */
void eg_forest_add(const eg_forest *forest);

#endif
