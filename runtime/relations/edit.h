/* Making and removing pairs. The rules (exclusive, acyclic, requires) and the events are the caller's, and so
 * is the move to another archetype that makes or removes a fragmenting pair. */
#ifndef EG_RELATIONS_EDIT_H
#define EG_RELATIONS_EDIT_H

#include "relations/pairs.h"

/* Makes room for a pair that is not there. In a tree, several may be reserved before any is made. */
bool eg_pair_reserve(eg_relation *relation, uint32_t from, uint32_t to);

/* For a tree: all that eg_pair_reserve does for a child, but for the nodes. */
bool eg_child_reserve(eg_relation *tree, uint32_t child);

/* Makes a reserved pair, and returns where the caller must write its value, if it has one outside the
 * archetype. A tree's child goes last, and a parent that it had is replaced. */
void *eg_pair_insert(eg_relation *relation, uint32_t from, uint32_t to);

/* Removes a pair and drops its value. */
void eg_pair_remove(eg_relation *relation, const eg_found *pair);

/* Removes every pair of a graph or a tree. */
void eg_pairs_clear(eg_relation *relation);

/* Makes a symmetric pair read as it was found. */
void eg_pair_turn(eg_relation *relation, const eg_found *pair);

/* Notes a write to the pair's value. */
static inline void eg_pair_stamp(eg_relation *relation, uint32_t from, uint32_t to, uint64_t tick) {
    if (EG_LIKELY(!eg_relation_watched(relation))) return;
    eg_relation_stamp(relation, from, tick);
    if (eg_is_symmetric(relation)) eg_relation_stamp(relation, to, tick);
}

/* Removes every pair of some doomed entities. Their fragmenting pairs are only counted out. */
void eg_pairs_remove_doomed(eg_relation *relation, const uint32_t *entities, uint32_t count);

#endif
