/* An archetype: all entities with one set of keys. For a placed entity e, entities[row] == e. */
#ifndef EG_STORAGE_ARCHETYPE_H
#define EG_STORAGE_ARCHETYPE_H

#include "storage/column.h"
#include "storage/records.h"

/* The two archetypes without keys. The first has no rows;
 * the second holds the entities with nothing on them. */
enum { EG_NOWHERE = 0, EG_BARE = 1 };

typedef struct eg_edge eg_edge;

struct eg_archetype {
    /* Past `capacity`, room must be reserved. That is how reclaiming learns which archetypes are in use, so
     * it may be less than is allocated. */
    uint32_t count, capacity;
    eg_entity *entities;
    uint32_t index;
    bool has_bits;  /* a row that comes or goes needs more than its values: switches, ticks or trackers */
    bool has_drops; /* some column's type has `drop` */
    bool observed;  /* some component or tag has an observer */
    bool inactive;
    bool freed;
    bool marked;  /* for one step of a change, which clears it again */
    bool entered; /* it has held a row since the last sweep; if not, `capacity` is 0 */
    uint32_t column_count, stored_count;
    eg_column *columns; /* by key */
    eg_column **stored; /* those that hold values */
    eg_slot_table slot_table;

    eg_map adding, removing;              /* key -> eg_edge */
    eg_edge *last_adding, *last_removing; /* the components' edges that were last taken, or NULL */
    eg_edge *incoming;

    uint64_t hash;
    eg_archetype *next_with_hash;
    uint32_t next_free;
    uint32_t allocated; /* rows */
    uint32_t wanted;    /* the greatest `capacity` since unused rows were last given back */
    uint32_t written;   /* of those allocated, the rows whose pages have been asked for */
    uint32_t expected;  /* rows promised by eg_archetype_expect and not yet forgotten */

    /* The log of changes: an archetype goes to its end when it is made or freed, or its columns move. */
    uint64_t version;
    eg_archetype *changed_before, *changed_after;
};

static inline eg_archetype *eg_archetype_at(const eg_storage *storage, uint32_t index) {
    return storage->archetypes.items[index];
}

/* Those that are not freed, with EG_NOWHERE and EG_BARE. */
static inline uint32_t eg_archetypes_in_use(const eg_storage *storage) {
    return storage->archetypes.count - storage->free_archetype_count;
}

static inline eg_archetype *eg_archetype_of(const eg_storage *storage, uint32_t entity_index) {
    return eg_archetype_at(storage, eg_record_at(storage, entity_index)->place.archetype);
}

static inline eg_column *eg_column_of(const eg_archetype *archetype, uint64_t key) {
    const eg_slot *slot = eg_slot_in(&archetype->slot_table, key);
    return slot ? slot->column : NULL;
}

/* The archetype with these keys, which are sorted and distinct; made if need be. NULL if memory runs out. */
eg_archetype *eg_archetype_for(eg_storage *storage, const uint64_t *keys, uint32_t count);

/* An archetype without keys, for EG_NOWHERE and EG_BARE. */
eg_archetype *eg_archetype_new_bare(eg_storage *storage);

/* Adds a freed struct with the next index, at the head of the free list. False if memory runs out. */
bool eg_archetype_add_struct(eg_storage *storage);

/* Makes the columns long enough for `needed` rows, and leaves `capacity` alone. */
bool eg_archetype_allocate(eg_storage *storage, eg_archetype *archetype, size_t needed);
/* Raises `capacity` to `needed` at least, and allocates if the columns are shorter than that. */
bool eg_archetype_grow(eg_storage *storage, eg_archetype *archetype, size_t needed);

/* Keeps memory for `rows` rows only, if it can.  */
void eg_archetype_shrink(eg_storage *storage, eg_archetype *archetype, uint32_t rows);

/* Closes the gaps that freed archetypes have left among the indices. Whatever remembers an archetype by its
 * index or through the log must start afresh. */
void eg_archetypes_compact(eg_storage *storage);

/* Makes room for `extra` more rows. */
static inline bool eg_archetype_reserve(eg_storage *storage, eg_archetype *archetype, size_t extra) {
    return EG_LIKELY(extra <= archetype->capacity - archetype->count) ||
           eg_archetype_grow(storage, archetype, archetype->count + extra);
}

/* For a change that brings rows from several places: makes room for these on top of all expected so far.
 * The change sets `expected` back to 0 when it has reserved everything, or has failed to. */
static inline bool eg_archetype_expect(eg_storage *storage, eg_archetype *archetype, uint32_t rows) {
    archetype->expected += rows;
    return eg_archetype_reserve(storage, archetype, archetype->expected);
}

/* Publishes the addresses of the columns after they have moved. */
void eg_archetype_moved(eg_storage *storage, eg_archetype *archetype);

/* Drops the values of its rows, without telling their records, and lets its index be reused. */
void eg_archetype_free(eg_storage *storage, eg_archetype *archetype);

size_t eg_archetype_row_bytes(const eg_archetype *archetype);
size_t eg_archetype_bytes(const eg_archetype *archetype);

#endif
