/* Relation tables: the pairs of one relation between one archetype and another.
 *
 * A table is a set of pair ids, and `places` holds both ends' archetypes and rows for each pair. A query
 * unites the tables whose two archetypes match, and then tests nothing for each pair. It walks them in order
 * of pair id, which no repair can change, so a read never alters a later result.
 *
 * All this is derived. A change only marks a pair or a moved entity, and a loop repairs as it starts.
 * Nothing is applied while a loop is open, so a stale table has no walker. */
#ifndef EG_RELATIONS_TABLES_H
#define EG_RELATIONS_TABLES_H

#include "relations/relation.h"

typedef struct {
    uint32_t archetypes[2]; /* by eg_side */
    uint32_t count;         /* of its pairs */
    eg_map words;           /* 1 + pair id / 64 -> a bit for each of those 64 pairs that is here; never 0 */
} eg_table;

typedef struct eg_tables {
    eg_index_map places[2]; /* by eg_side, then by pair id; EG_NOWHERE if the pair is in no table */
    EG_ARRAY(eg_table) all;
    eg_map by_archetypes; /* the index in `all` */
    uint32_t lately_used; /* the most that had pairs after a recent repair */
    uint32_t used_count;  /* of the tables that have pairs */
    /* By eg_side, then by archetype: a bit for each row whose entity is on that side of a pair. Kept only for
     * the sides that a query tests, as with `a R any`. */
    EG_ARRAY(eg_words) paired_rows[2];
    bool has_paired_rows[2];
    eg_dirty_set stale; /* pair ids */
    eg_dirty_set moved; /* entities */
    /* The pair ids last repaired, one for each step of the relation's `tables_version`. */
    eg_index_array log;
} eg_tables;

static inline eg_place *eg_place_at(const eg_tables *tables, eg_side side, uint32_t pair_id) {
    return eg_index_map_sized(&tables->places[side], pair_id, sizeof(eg_place));
}

/* Whether the places of the 256 pair ids around this one form an array on each side. Only a tree's pair ids
 * can be scattered. */
static inline bool eg_places_are_adjacent(const eg_tables *tables, uint32_t pair_id) {
    return eg_pages_hold(&tables->places[EG_SOURCE].pages, pair_id) &&
           eg_pages_hold(&tables->places[EG_TARGET].pages, pair_id);
}

/* A pair was made, removed or turned. */
static inline void eg_tables_note(eg_relation *relation, uint32_t pair_id) {
    if (relation->tables) eg_dirty_add(&relation->tables->stale, pair_id);
}

/* The same for some pairs of one word, at least one. */
static inline void eg_tables_note_word(eg_relation *relation, uint32_t word, uint64_t pair_ids) {
    if (!relation->tables) return;
    eg_dirty_add(&relation->tables->stale, word * 64 + eg_lowest_bit(pair_ids));
    relation->tables->stale.bits.words[word] |= pair_ids;
}

/* Builds the tables or brings them up to date, and writes nothing if they are. False if memory runs out. */
bool eg_tables_repair(eg_relation *relation);

/* Has the next repair keep the paired rows of this side too. */
static inline void eg_tables_want_paired_rows(eg_relation *relation, eg_side side) {
    relation->wants_paired_rows[eg_stored_side(relation, side)] = true;
}

/* The rows of an archetype that are on this side of a pair. The tables are repaired. */
static inline eg_words eg_paired_rows_of(const eg_relation *relation, eg_side side, uint32_t archetype) {
    EG_ASSERT(relation->tables && !relation->tables->stale.any && !relation->tables->moved.any);
    const eg_tables *tables = relation->tables;
    side = eg_stored_side(relation, side);
    return archetype < tables->paired_rows[side].count ? tables->paired_rows[side].items[archetype]
                                                       : (eg_words){0};
}

/* Frees the tables. The next repair builds them anew. */
void eg_tables_discard(eg_relation *relation);

size_t eg_tables_bytes(const eg_relation *relation);

/* For repair.c: takes pair ids of one word out of the table between two archetypes, and puts others in. False
 * if memory runs out. */
bool eg_table_change(eg_relation *relation, uint32_t from, uint32_t to, uint32_t word, uint64_t leaving,
                     uint64_t joining);

/* Frees the empty tables, if they far outnumber those lately in use. Until then they serve again without
 * allocating. */
void eg_tables_trim(eg_relation *relation);

#endif
