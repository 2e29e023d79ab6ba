/* Reading the pairs of a relation, whatever its store. */
#ifndef EG_RELATIONS_PAIRS_H
#define EG_RELATIONS_PAIRS_H

#include "relations/relation.h"

/* A pair that a read has found. A symmetric one has its ends the way round in which they were asked for. */
typedef struct {
    uint32_t from, to;
    uint32_t pair_id; /* unused in archetypes */
    void *value;      /* NULL without data */
} eg_found_pair;

/* NULL without data. */
EG_INLINE void *eg_pair_value(const eg_relation *relation, uint32_t pair_id) {
    if (!relation->value_size) return NULL;
    return relation->store == EG_STORE_GRAPH ? eg_pages_item(&relation->graph.values, pair_id)
                                             : eg_index_map_find(&relation->tree.values, pair_id);
}

/* Whether the values of the 256 pairs around this id form an array. */
static inline bool eg_values_are_adjacent(const eg_relation *relation, uint32_t pair_id) {
    return relation->store == EG_STORE_GRAPH || !relation->value_size ||
           eg_pages_hold(&relation->tree.values.pages, pair_id);
}

/* The ends of the pair with this id, as last related. */
eg_ends eg_pair_ends(const eg_relation *relation, uint32_t pair_id);

/* The same pair as last related. */
static inline eg_found_pair eg_as_related(const eg_relation *relation, eg_found_pair pair) {
    if (!eg_is_symmetric(relation)) return pair;
    const uint32_t *ends = relation->graph.pool.items[pair.pair_id].at;
    return (eg_found_pair){ends[EG_SOURCE], ends[EG_TARGET], pair.pair_id, pair.value};
}

bool eg_pair_find(const eg_relation *relation, uint32_t from, uint32_t to, eg_found_pair *found);

/* How many pairs the entity is in on this side. */
size_t eg_degree(const eg_relation *relation, eg_side side, uint32_t entity);

/* Whether it is in any; never slower than eg_degree. */
bool eg_is_on_side(const eg_relation *relation, eg_side side, uint32_t entity);

/* Visits the pairs from `from` to `to`, either of which may be 0 for any. A symmetric pair comes once. The
 * sources of a tree's node come in order. Nothing may change meanwhile. */
typedef struct {
    const eg_relation *relation;
    uint32_t from, to;
    uint32_t position, row, column;
} eg_pair_walk;

static inline eg_pair_walk eg_pairs_between(const eg_relation *relation, uint32_t from, uint32_t to) {
    return (eg_pair_walk){.relation = relation, .from = from, .to = to};
}

/* The pairs in which the entity is on this side. */
static inline eg_pair_walk eg_pairs_of(const eg_relation *relation, eg_side side, uint32_t entity) {
    return eg_pairs_between(relation, side == EG_SOURCE ? entity : 0, side == EG_TARGET ? entity : 0);
}

bool eg_next_pair(eg_pair_walk *walk, eg_found_pair *found);

/* For a walk from eg_pairs_of: writes up to `room` more links, and returns how many. Fewer than `room` are
 * the last. A link in an archetype has no pair id. */
size_t eg_next_neighbours(eg_pair_walk *walk, eg_link *links, size_t room);

/* The same across relations: in `relation`, or with NULL in all. */
typedef struct {
    eg_relation_walk relations;
    eg_pair_walk pairs; /* its relation is that of the pair last found */
} eg_match_walk;

eg_match_walk eg_pairs_matching(const eg_relations *relations, uint32_t from, const eg_relation *relation,
                                uint32_t to);

/* The same by ids, each of which may be EG_ANY. False if one is dead or unknown,
 * so that nothing can match. */
bool eg_pairs_matching_ids(const eg_relations *relations, eg_entity from, eg_entity relation, eg_entity to,
                           eg_match_walk *walk);

bool eg_next_match(eg_match_walk *walk, eg_found_pair *found);

/* Each store's way to answer the above. Only its `init_store` names it, so a program links the stores it has.
 */
typedef struct {
    bool (*find)(const eg_relation *relation, uint32_t from, uint32_t to, eg_found_pair *found);
    size_t (*degree)(const eg_relation *relation, eg_side side, uint32_t entity);
    bool (*next_of_one)(eg_pair_walk *walk, eg_found_pair *found); /* one end is given */
    bool (*next_of_all)(eg_pair_walk *walk, eg_found_pair *found); /* neither is */
    size_t (*next_neighbours)(eg_pair_walk *walk, eg_link *links, size_t room);
} eg_store_reads;

extern const eg_store_reads eg_graph_reads, eg_tree_reads, eg_fragmenting_reads;

/* For a fragmenting relation: the archetype's columns of its pairs, which are adjacent. */
eg_column *eg_pair_columns(const eg_relation *relation, const eg_archetype *archetype, uint32_t *count);

#endif
