/* Relations. Here an entity is its index, and 0 means none or any.
 *
 * A relation keeps its pairs in one of three stores:
 *   graph       a pool of pairs, and at each entity a packed list of its links
 *   tree        at each entity its parent and its sibling links
 *   archetypes  for `fragmenting`: a key of the source's archetype
 * In the first two a pair has an id of its own: its slot in the pool, or its child's index. From those two,
 * the relation tables are derived for queries; see tables.h. */
#ifndef EG_RELATIONS_RELATION_H
#define EG_RELATIONS_RELATION_H

#include "base/index_map.h"
#include "storage/archetype.h"

/* Which end of a pair an entity is at. */
typedef enum { EG_SOURCE, EG_TARGET } eg_side;

typedef enum { EG_STORE_GRAPH, EG_STORE_TREE, EG_STORE_ARCHETYPES } eg_store;

/* The two entities of a pair, by eg_side. A symmetric pair is kept "as last related": the way round in which
 * the last call named it. */
typedef struct {
    uint32_t at[2];
} eg_ends;

/* A pair as seen from one of its ends. */
typedef struct {
    uint32_t other; /* the entity at the far end */
    uint32_t pair_id;
} eg_link;

/* A list of links for each entity; see adjacency.h. */
typedef struct {
    eg_index_map map;
    uint32_t inline_links; /* that fit in a list itself */
} eg_adjacency;

typedef struct {
    eg_adjacency adjacency[2]; /* by eg_side; a symmetric relation uses only the first */
    eg_adjacency *sides[2];    /* by eg_side: those that it uses */
    eg_pages values;           /* by pair id */
    EG_ARRAY(eg_ends) pool;
    eg_index_array vacant_words; /* a stack of the words of `present` that have a free id within the pool */
    EG_ARRAY(eg_ends) positions; /* by pair id: where the pair is in each of its lists that is long */
    eg_map long_pairs;           /* the ids of the pairs between two long lists */
} eg_graph;

typedef struct {
    eg_index_map nodes, values; /* by entity */
    bool in_index_order; /* every child that has children is known to have a lower index than they have */
    bool order_is_fresh;
    eg_index_array order;         /* derived; see eg_tree_order */
    eg_words waiting;             /* its scratch: the children that are not listed yet */
    EG_ARRAY(eg_place) places[2]; /* by eg_side: the tables' places, in that order */
    uint64_t places_version;      /* the `tables_version` that they are of */
} eg_tree;

typedef struct {
    int64_t rank;
    uint32_t entity;
} eg_ranked;

typedef EG_ARRAY(eg_ranked) eg_ranked_array;

typedef struct eg_relations eg_relations;

typedef struct eg_relation {
    eg_entity id;
    eg_storage *storage;
    eg_relations *owner;
    const eg_type *type; /* these two are NULL for an entity that serves as a kind */
    eg_registered *registered;
    unsigned options;
    eg_store store;
    const struct eg_store_calls *calls; /* see edit.h */
    uint32_t flag;                      /* that its entities' records carry */
    uint32_t count;
    size_t value_size;

    eg_words present; /* a bit for each pair id in use */
    eg_graph graph;
    eg_tree tree;
    eg_index_map ranks; /* by entity; see cycles.h */

    struct eg_tables *tables;  /* NULL until a query needs them */
    uint64_t tables_version;   /* grows whenever a pair may have changed its table */
    bool wants_paired_rows[2]; /* by eg_side; see eg_tables.paired_rows */

    /* If the type keeps ticks: */
    eg_words ticks;        /* the last write to the pairs of each block of 64 sources */
    uint64_t tick_for_all; /* the last write that may have been to any of them */
    uint64_t tick;         /* the greatest of all */

    struct eg_relation *next_with_flag;
    uint32_t kind_position;
} eg_relation;

struct eg_relations {
    eg_storage *storage;
    eg_map by_id;
    eg_relation *by_flag[EG_RELATION_FLAG_COUNT]; /* the declared ones, each chain in order of id */
    eg_relation *is_a;                            /* the one that says `inherits`, or NULL */
    EG_ARRAY(eg_relation *) kinds;
    eg_adjacency kinds_by_entity; /* see graph.h */
    size_t cascade_pairs;    /* in the relations that eg_can_cascade: a bound on what one destroy reaches */
    void *pooled_blocks[32]; /* for the links of lists, chained; by the logarithm of their capacity */
    eg_ranked_array reached[2]; /* scratch of the cycle check */
};

static inline uint32_t eg_flag_number(eg_entity id) {
    return (uint32_t)((id & UINT32_MAX) * EG_RELATION_FLAG_COUNT >> 32);
}

static inline eg_relation *eg_relation_named(const eg_relations *relations, eg_entity id) {
    return eg_map_pointer(&relations->by_id, id);
}

/* The same, at less cost for a declared relation that is the first with its flag. */
static inline eg_relation *eg_relation_declared(const eg_relations *relations, eg_entity id) {
    eg_relation *first = relations->by_flag[eg_flag_number(id)];
    return EG_LIKELY(first && first->id == id) ? first : eg_relation_named(relations, id);
}

static inline bool eg_is_symmetric(const eg_relation *relation) {
    return relation->options & EG_OPTION_SYMMETRIC;
}

/* Whether destroying a target can destroy its sources: by `cascade`, or as a subtree. */
static inline bool eg_can_cascade(const eg_relation *relation) {
    return relation->options & (EG_OPTION_CASCADE | EG_OPTION_TREE);
}

/* A symmetric relation keeps both sides of an entity together, as the source side. */
static inline eg_side eg_stored_side(const eg_relation *relation, eg_side side) {
    return eg_is_symmetric(relation) ? EG_SOURCE : side;
}

static inline eg_side eg_other_side(eg_side side) {
    return side == EG_SOURCE ? EG_TARGET : EG_SOURCE;
}

static inline bool eg_relation_has_ticks(const eg_relation *relation) {
    return relation->registered && relation->registered->has_ticks;
}

/* These three return NULL or false if memory runs out. */
eg_relation *eg_relation_declare(eg_relations *relations, eg_registered *registered);
eg_relation *eg_relation_new_kind(eg_relations *relations, eg_entity kind);
bool eg_relation_keep_ticks(eg_relation *relation);

/* As eg_relation_new_kind, for an entity whose record is yet to come. */
eg_relation *eg_relation_add_kind(eg_relations *relations, eg_entity kind);

/* Drops the value of every pair that has an id. */
void eg_relation_drop_values(const eg_relation *relation);

/* Frees the relation and drops its values. Pairs in archetypes are left to storage. */
void eg_relation_free(eg_relation *relation);
void eg_relations_free(eg_relations *relations);

/* Removes every pair and every kind, after the values have moved elsewhere: nothing is dropped. With
 * `keeps_memory` it takes time for each pair, and the same pairs then need no allocation. */
void eg_relations_forget_pairs(eg_relations *relations, bool keeps_memory);

/* Gives back unused memory. Pairs may get other ids, and their values other addresses. */
void eg_relations_trim(eg_relations *relations);

/* Notes a write to a pair of this source, or with 0 to any pair. The relation keeps ticks. */
void eg_relation_stamp(eg_relation *relation, uint32_t source, uint64_t tick);

/* Whether a pair of this source may have been written after `since`. */
bool eg_relation_changed(const eg_relation *relation, uint32_t source, uint64_t since);

size_t eg_relation_bytes(const eg_relation *relation);

/* The first invariant that is broken, or NULL. */
const char *eg_relations_fault(const eg_relations *relations);

/* Visits the relations that an entity may be in, or with 0 all. The order does not depend on the order of
 * registration. The relation last returned may lose pairs or be freed meanwhile, but for a kind in a walk
 * over all. */
typedef struct {
    const eg_relations *relations;
    uint32_t flags;
    eg_relation *next;
    uint32_t entity, kinds_left;
} eg_relation_walk;

eg_relation_walk eg_relations_of(const eg_relations *relations, uint32_t entity);

/* The declared relations that any entity with these record flags may be in. */
static inline eg_relation_walk eg_relations_flagged(const eg_relations *relations, uint32_t flags) {
    return (eg_relation_walk){.relations = relations, .flags = flags >> EG_FIRST_RELATION_FLAG};
}

eg_relation *eg_next_relation(eg_relation_walk *walk);

#endif
