/* Making and removing pairs. The rules (exclusive, acyclic, requires) and the events are the caller's, and so
 * is the move to another archetype that makes or removes a fragmenting pair. */
#ifndef EG_RELATIONS_EDIT_H
#define EG_RELATIONS_EDIT_H

#include "relations/graph.h"
#include "relations/pairs.h"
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
        eg_link_run *run;
        eg_node *node;
    } at[2]; /* by eg_side; may be NULL until the pair is reserved */
} eg_site;

EG_INLINE eg_site eg_site_in(eg_relation *relation, eg_store store, uint32_t from, uint32_t to) {
    eg_site site = {.relation = relation, .store = store, .from = from, .to = to};
    if (store == EG_STORE_GRAPH) {
        site.at[EG_SOURCE].run = eg_run_of(relation, EG_SOURCE, from);
        site.at[EG_TARGET].run = eg_run_of(relation, EG_TARGET, to);
    } else if (store == EG_STORE_TREE) {
        site.at[EG_SOURCE].node = eg_node_at(relation, from);
        site.at[EG_TARGET].node = eg_node_at(relation, to);
    }
    return site;
}

/* The pair's key, or EG_NO_KEY. Not for archetypes. */
EG_INLINE uint32_t eg_site_key(const eg_site *site) {
    if (site->store == EG_STORE_GRAPH)
        return eg_graph_find(site->relation, site->at[EG_SOURCE].run, site->from, site->to);
    const eg_node *child = site->at[EG_SOURCE].node;
    return child && child->parent == site->to ? site->from : EG_NO_KEY;
}

/* Makes room for a pair that is not there. It may move the relation's nodes, runs and values. */
bool eg_pair_reserve(eg_relation *relation, uint32_t from, uint32_t to);

/* For many pairs of a tree at once: sweep, and then reserve each of their ends. */
void eg_tree_sweep(eg_relation *tree);
bool eg_node_reserve(eg_relation *tree, uint32_t entity, bool is_child);

/* Whether the key and the ticks of a pair need no more room. */
EG_INLINE bool eg_covers(const eg_relation *relation, uint32_t key, uint32_t entity) {
    return key / 64 < relation->present.count &&
           (!relation->tables || key / 64 < relation->tables->stale.bits.count) &&
           (!eg_relation_watched(relation) || entity / 64 < relation->ticks.count);
}

EG_INLINE bool eg_site_has_room(const eg_site *site) {
    const eg_relation *relation = site->relation;
    if (site->store == EG_STORE_GRAPH)
        return eg_graph_has_room(relation, site->at[EG_SOURCE].run, site->at[EG_TARGET].run) &&
               (!eg_relation_watched(relation) ||
                (site->from > site->to ? site->from : site->to) / 64 < relation->ticks.count);
    return site->store == EG_STORE_TREE && site->at[EG_SOURCE].node && site->at[EG_TARGET].node &&
           eg_covers(relation, site->from, site->from) &&
           (!relation->value_size || eg_pair_value(relation, site->from));
}

EG_INLINE bool eg_site_reserve(eg_site *site) {
    if (EG_LIKELY(eg_site_has_room(site))) return true;
    if (!eg_pair_reserve(site->relation, site->from, site->to)) return false;
    *site = eg_site_in(site->relation, site->store, site->from, site->to);
    return true;
}

/* Notes a write to the pair's value. */
static inline void eg_pair_stamp(eg_relation *relation, uint32_t from, uint32_t to, uint64_t tick) {
    if (EG_LIKELY(!eg_relation_watched(relation))) return;
    eg_relation_stamp(relation, from, tick);
    if (eg_is_symmetric(relation)) eg_relation_stamp(relation, to, tick);
}

/* Tells `watched` queries of both ends of a pair that comes or goes. */
EG_INLINE void eg_track_pair(const eg_relation *relation, uint32_t from, uint32_t to) {
    if (EG_LIKELY(!relation->registered || !relation->registered->trackers.count)) return;
    eg_tell_trackers(&relation->registered->trackers, from, false);
    eg_tell_trackers(&relation->registered->trackers, to, false);
}

EG_INLINE void eg_count_out(eg_relation *relation, size_t pairs) {
    relation->count -= (uint32_t)pairs;
    if (eg_can_cascade(relation)) relation->owner->cascade_pairs -= pairs;
}

/* All that goes with removing a pair that has a key, but for the store's own part. */
EG_INLINE void eg_retire_key(eg_relation *relation, uint32_t key) {
    if (EG_UNLIKELY(relation->value_size && relation->type->internal.drop))
        relation->type->internal.drop(eg_pair_value(relation, key));
    eg_bit_clear(&relation->present, key);
    eg_tables_note(relation, key);
    eg_count_out(relation, 1);
}

/* Makes a reserved pair, and returns where the caller must write its value, if it has one outside the
 * archetype. A tree's child goes last, and a parent that it had is replaced. */
EG_INLINE void *eg_site_insert(const eg_site *site) {
    eg_relation *relation = site->relation;
    eg_storage *storage = relation->storage;
    eg_record_at(storage, site->from)->flags |= relation->flag;
    eg_record_at(storage, site->to)->flags |= relation->flag;
    eg_pair_stamp(relation, site->from, site->to, storage->tick);
    eg_track_pair(relation, site->from, site->to);
    relation->count++;
    if (eg_can_cascade(relation)) relation->owner->cascade_pairs++;
    if (site->store == EG_STORE_ARCHETYPES) return NULL;

    uint32_t key = site->from;
    if (site->store == EG_STORE_GRAPH) {
        key =
            eg_graph_insert(relation, site->at[EG_SOURCE].run, site->at[EG_TARGET].run, site->from, site->to);
    } else {
        if (site->at[EG_SOURCE].node->parent) {
            eg_track_pair(relation, key, site->at[EG_SOURCE].node->parent);
            eg_retire_key(relation, key);
        }
        eg_tree_attach(relation, site->at[EG_SOURCE].node, site->at[EG_TARGET].node, site->from, site->to, 0);
    }
    eg_bit_set(&relation->present, key);
    eg_tables_note(relation, key);
    return eg_pair_value(relation, key);
}

/* Removes the pair with this key, and drops its value. Not for archetypes. */
EG_INLINE void eg_site_remove(const eg_site *site, uint32_t key) {
    eg_track_pair(site->relation, site->from, site->to);
    eg_retire_key(site->relation, key);
    if (site->store == EG_STORE_GRAPH)
        eg_graph_remove(site->relation, site->at[EG_SOURCE].run, site->at[EG_TARGET].run, site->from,
                        site->to, key);
    else
        eg_tree_detach(site->relation, site->at[EG_SOURCE].node, key);
}

/* Those two as calls, for any store. */
void *eg_pair_insert(eg_relation *relation, uint32_t from, uint32_t to);
void eg_pair_remove(eg_relation *relation, const eg_found *pair);

/* Puts a child before its sibling `before`, or with 0 last. */
void eg_child_reorder(eg_relation *tree, uint32_t child, uint32_t before);

/* Removes every pair of a graph or a tree. */
void eg_pairs_clear(eg_relation *relation);

/* Makes a symmetric pair read as it was found. */
void eg_pair_turn(eg_relation *relation, const eg_found *pair);

/* Removes every pair of some dying entities. Their fragmenting pairs are only counted out. */
void eg_pairs_remove_dying(eg_relation *relation, const uint32_t *entities, uint32_t count);

#endif
