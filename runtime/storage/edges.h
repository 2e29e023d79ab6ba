/* An edge is the plan for moving a row from one archetype to another. It reaches everything that the new key
 * requires in one step. Edges are cached, and last as long as both their archetypes. */
#ifndef EG_STORAGE_EDGES_H
#define EG_STORAGE_EDGES_H

#include "storage/archetype.h"

typedef struct {
    eg_column *from, *to;
} eg_column_pair;

typedef struct {
    eg_column *column; /* in `to` */
    size_t offset;     /* in the bundle */
} eg_member_column;

typedef struct {
    eg_sparse *store;
    size_t offset; /* in the bundle, or EG_NO_OFFSET */
} eg_sparse_member;

enum { EG_USUAL_SIZES = 4 };

/* Each list of columns has those that hold values first. */
struct eg_edge {
    eg_archetype *from, *to;    /* may be the same */
    eg_column *column;          /* of the key that is added or removed; NULL for a bundle or a relation */
    const eg_type *required_by; /* if the key cannot be removed; `to` is then `from` */

    uint32_t sparse_count, kept_count;
    /* Where the values of 4, 8, 12, 16 and other sizes end in `kept`. */
    eg_column_pair *kept_ends[EG_USUAL_SIZES + 1];
    uint32_t lost_count, lost_stored;
    uint32_t gained_count;
    uint32_t implied_count; /* the first of `gained`: values that the call does not bring */
    eg_column_pair *kept;
    eg_column **lost, **gained;
    uint32_t member_count;
    eg_member_column *members; /* for a bundle: those that it has values for */
    eg_sparse_member
        *sparse; /* what the key requires, or the bundle brings, and is not in `to`; see sparse.h */

    uint64_t key; /* what it is cached under */
    eg_map *cache;
    eg_edge *next_incoming, **incoming_link;
    size_t size;
};

/* These return NULL if memory runs out. */

eg_edge *eg_edge_make_adding(eg_storage *storage, eg_archetype *from, uint64_t key);
eg_edge *eg_edge_make_removing(eg_storage *storage, eg_archetype *from, uint64_t key);
eg_edge *eg_edge_make_bundle(eg_storage *storage, eg_archetype *from, const eg_bundle *bundle);

/* Adds a key, which is registered, and what it requires. A pair of an exclusive relation takes the place of
 * the old one. The id of a relation or of a sparse type adds only what that requires. */
static inline eg_edge *eg_edge_adding(eg_storage *storage, eg_archetype *from, uint64_t key) {
    eg_edge *edge = eg_map_pointer(&from->adding, key);
    return edge ? edge : eg_edge_make_adding(storage, from, key);
}

/* Removes a key that `from` has. A wildcard key takes all its pairs along. */
static inline eg_edge *eg_edge_removing(eg_storage *storage, eg_archetype *from, uint64_t key) {
    eg_edge *edge = eg_map_pointer(&from->removing, key);
    return edge ? edge : eg_edge_make_removing(storage, from, key);
}

/* Removes the keys that name a dying entity. It is not cached, and goes with eg_edge_free. */
eg_edge *eg_edge_without_dying(eg_storage *storage, eg_archetype *from);

/* A component or fragmenting relation of the archetype that requires the type, or NULL. */
const eg_type *eg_requirer_in(const eg_archetype *archetype, eg_entity id);

void eg_edge_free(eg_storage *storage, eg_edge *edge);

/* Frees the edges that leave or reach the archetype. */
void eg_edges_free(eg_storage *storage, eg_archetype *archetype);

size_t eg_edges_bytes(const eg_archetype *archetype);

#endif
