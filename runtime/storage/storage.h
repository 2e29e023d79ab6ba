/* Entities and their components.
 *
 * An entity is an index into the records, and a generation. Its record names an archetype and a row. An
 * archetype holds all entities with one set of keys, in a column for each key. A key is the id of a type, the
 * id of an entity that serves as a tag, a pair of a fragmenting relation, or EG_KEY_INACTIVE. A
 * sparse type is no key, and has a store of its own.
 *
 * Storage calls nothing above it. It logs the entities that move and the archetypes that change, and
 * relations and queries catch up when they are next used. */
#ifndef EG_STORAGE_STORAGE_H
#define EG_STORAGE_STORAGE_H

#include "base/array.h"
#include "base/bits.h"
#include "base/map.h"

#include <ecsgen/detail/descriptors.h>
#include <ecsgen/detail/lookup.h>

/* The keys of archetypes. None depends on the order in which types were registered. */

#define EG_PAIR_BIT (UINT64_C(1) << 62)
#define EG_KEY_INACTIVE (UINT64_C(1) << 61)

static inline bool eg_is_type_id(eg_entity id) {
    return (id & EG_TYPE_BIT) && id != EG_ANY;
}

static inline bool eg_is_entity_key(uint64_t key) {
    return key && key < EG_KEY_INACTIVE;
}

/* `target` is an entity's index. With 0 this is the wildcard key, which an archetype has whenever it has any
 * pair of the relation, and which sorts just before those pairs. */
static inline uint64_t eg_pair_key(eg_entity relation, uint32_t target) {
    return EG_PAIR_BIT | (relation & 0x3FFFFFFF) << 32 | target;
}

/* Wildcard keys too. */
static inline bool eg_is_pair_key(uint64_t key) {
    return (key & (EG_TYPE_BIT | EG_PAIR_BIT)) == EG_PAIR_BIT;
}

static inline uint32_t eg_key_target(uint64_t pair_key) {
    return (uint32_t)pair_key;
}

static inline uint64_t eg_key_wildcard(uint64_t pair_key) {
    return pair_key >> 32 << 32;
}

typedef struct eg_archetype eg_archetype;
typedef struct eg_registered eg_registered;
typedef struct eg_sparse eg_sparse;
typedef struct eg_tracker eg_tracker;
typedef EG_ARRAY(eg_tracker *) eg_tracker_array;

enum { EG_SPARSE_HASHES = 16 };

/* What decides when memory is next reclaimed; see reclaim.h. */
typedef struct {
    bool due;
    /* For archetypes. They decide the order of rows, so a world copy takes these two along. */
    size_t weight_made, weight_in_use;
    /* For unused rows. */
    size_t bytes_grown, bytes_in_use;
    size_t frames;
} eg_reclaiming;

typedef struct {
    eg_world_head head;
    eg_allocator allocator;

    uint32_t record_capacity;
    uint32_t first_free, free_count; /* free records are chained through place.row; 0 ends the chain */
    uint32_t alive_count;
    uint64_t deaths;    /* so far; while it stays the same, an entity that was alive still is */
    eg_dirty_set moved; /* entities with any of EG_RELATION_FLAGS whose place has changed */

    EG_ARRAY(eg_archetype *) archetypes; /* by index; a freed one keeps its struct until it is reused */
    uint32_t slot_table_capacity;
    uint32_t first_free_archetype, free_archetype_count;
    eg_map archetypes_by_hash;
    eg_archetype *last_changed; /* the newest in the log of changed archetypes */
    uint64_t archetype_version; /* its version */
    uint64_t caches_made;       /* kept here for the queries that read that log */
    eg_map id_index;            /* key -> eg_archetype_list */
    eg_word_array scratch_keys;
    eg_reclaiming reclaiming;

    EG_ARRAY(eg_registered *) types; /* in order of registration */
    eg_map types_by_key;             /* by id, and a fragmenting relation also by its wildcard key */

    EG_ARRAY(eg_sparse *) sparse;                /* the stores of the sparse types, in order of id */
    eg_sparse *sparse_by_hash[EG_SPARSE_HASHES]; /* one of those whose ids end alike, if there is any */

    uint64_t tick; /* what a write is stamped with now */

    eg_tracker_array trackers;      /* all of them; see tracker.h */
    eg_tracker_array life_trackers; /* those that hear of every entity that is placed or destroyed */
    bool tracks_lives;              /* there may be such, so every archetype has `has_bits` */
} eg_storage;

bool eg_storage_init(eg_storage *storage, eg_allocator allocator);

/* Drops every value in the archetypes. */
void eg_storage_free(eg_storage *storage);

/* The first invariant that is broken, or NULL. */
const char *eg_storage_fault(const eg_storage *storage);

#endif
