/* Bringing a relation's tables up to date with its store and with the moves of its entities. */
#include "relations/adjacency.h"
#include "relations/pairs.h"
#include "relations/tables.h"
#include "relations/tree.h"

/* Hands the storage's log of moves to the relations that have tables. Each works off its own when
 * its tables are next walked, so moving a hub costs its degree only in the relations that are. */
static void distribute_moves(eg_relations *relations) {
    eg_storage *storage = relations->storage;
    uint64_t bits = 0;
    for (uint32_t word = 0; (bits = eg_dirty_take(&storage->moved, &word));) {
        for (; bits; bits &= bits - 1) {
            uint32_t entity = word * 64 + eg_lowest_bit(bits);
            eg_relation_walk walk = eg_relations_of(relations, entity);
            for (eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;) {
                if (!relation->tables) continue;
                if (eg_dirty_cover(&storage->allocator, &relation->tables->moved, (size_t)entity + 1))
                    eg_dirty_add(&relation->tables->moved, entity);
                else
                    eg_tables_discard(relation);
            }
        }
    }
}

static void note_list(eg_relation *relation, eg_side side, uint32_t entity) {
    eg_link_list *list = eg_list_of(relation, side, entity);
    if (!list) return;
    const eg_link *links = eg_links_of(list);
    /* Links that were made in a row have their pair ids in one word, which is then written once. */
    for (const eg_link *link = links, *end = links + list->count; link < end;) {
        uint32_t first = link->pair_id;
        uint64_t pair_ids = 0;
        for (; link < end && link->pair_id / 64 == first / 64; link++) pair_ids |= eg_bit(link->pair_id);
        eg_tables_note_word(relation, first / 64, pair_ids);
    }
}

static void note_pairs_of(eg_relation *relation, uint32_t entity) {
    if (relation->store == EG_STORE_GRAPH) {
        note_list(relation, EG_SOURCE, entity);
        if (!eg_is_symmetric(relation)) note_list(relation, EG_TARGET, entity);
        return;
    }
    eg_node node = eg_node_of(relation, entity);
    if (node.parent) eg_dirty_add(&relation->tables->stale, entity);
    for (uint32_t child = node.first_child; child; child = eg_node_at(relation, child)->next)
        eg_dirty_add(&relation->tables->stale, child);
}

static bool set_paired_row(eg_relation *relation, eg_side side, eg_place place) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tables *tables = relation->tables;
    while (tables->paired_rows[side].count <= place.archetype)
        if (!eg_array_push(allocator, &tables->paired_rows[side], (eg_words){0})) return false;
    eg_words *paired_rows = &tables->paired_rows[side].items[place.archetype];
    if (!eg_words_cover(allocator, paired_rows, (size_t)place.row + 1)) return false;
    eg_bit_set(paired_rows, place.row);
    return true;
}

/* The row that a pair has left may hold another entity by now, or the same one with other pairs. */
static bool move_paired_row(eg_relation *relation, eg_side end, eg_place was, eg_place now) {
    eg_side side = eg_stored_side(relation, end);
    if (was.archetype == now.archetype && was.row == now.row) return true;
    if (was.archetype != EG_NOWHERE) {
        const eg_archetype *archetype = eg_archetype_at(relation->storage, was.archetype);
        bool still = was.row < archetype->count &&
                     eg_is_on_side(relation, side, eg_index_of(archetype->entities[was.row]));
        eg_bit_assign(&relation->tables->paired_rows[side].items[was.archetype], was.row, still);
    }
    return now.archetype == EG_NOWHERE || set_paired_row(relation, side, now);
}

/* The places of one word's pairs, by eg_side. */
typedef struct {
    eg_place *at[2];
} word_places;

static uint64_t archetypes_of(word_places places, size_t i) {
    return (uint64_t)places.at[EG_SOURCE][i].archetype << 32 | places.at[EG_TARGET][i].archetype;
}

/* The pair ids of one word that leave and join one table, gathered so that the table is searched once. */
typedef struct {
    uint64_t archetypes;
    uint64_t leaving, joining;
} table_change;

enum { CHANGE_SLOTS = 16, DENSE_WORD = 32 };

typedef struct {
    eg_relation *relation;
    uint32_t word;
    uint32_t logged;
    uint32_t used; /* a bit for each slot */
    bool failed;
    table_change slots[CHANGE_SLOTS];
} word_repair;

EG_NOINLINE static void apply_change(word_repair *repair, table_change *change) {
    uint64_t leaving = change->leaving & ~change->joining;
    uint64_t joining = change->joining & ~change->leaving;
    change->leaving = change->joining = 0;
    if (!change->archetypes || !(leaving | joining)) return;
    repair->failed |= !eg_table_change(repair->relation, (uint32_t)(change->archetypes >> 32),
                                       (uint32_t)change->archetypes, repair->word, leaving, joining);
}

static inline table_change *change_for(word_repair *repair, uint64_t archetypes) {
    uint32_t slot = (uint32_t)((archetypes >> 32) * 5 + archetypes) % CHANGE_SLOTS;
    table_change *change = &repair->slots[slot];
    if (EG_UNLIKELY(change->archetypes != archetypes)) {
        apply_change(repair, change);
        change->archetypes = archetypes;
    }
    repair->used |= UINT32_C(1) << slot;
    return change;
}

/* Reads where the ends of these pairs are now. It does nothing else, so that the cache misses overlap. */
static void read_places(const eg_relation *relation, uint32_t first_id, uint64_t pair_ids,
                        word_places places) {
    const eg_record *records = relation->storage->head.records;
    if (relation->store == EG_STORE_GRAPH) {
        for (const eg_ends *pool = relation->graph.pool.items + first_id; pair_ids;
             pair_ids &= pair_ids - 1) {
            size_t i = eg_lowest_bit(pair_ids);
            places.at[EG_SOURCE][i] = records[pool[i].at[EG_SOURCE]].place;
            places.at[EG_TARGET][i] = records[pool[i].at[EG_TARGET]].place;
        }
    } else {
        for (; pair_ids; pair_ids &= pair_ids - 1) {
            size_t i = eg_lowest_bit(pair_ids);
            places.at[EG_SOURCE][i] = records[first_id + i].place;
            places.at[EG_TARGET][i] = records[eg_node_at(relation, first_id + (uint32_t)i)->parent].place;
        }
    }
}

static void move_paired_rows(word_repair *repair, uint64_t pair_ids, word_places was, word_places now) {
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        if (!repair->relation->tables->has_paired_rows[eg_stored_side(repair->relation, side)]) continue;
        for (uint64_t left = pair_ids; left; left &= left - 1)
            repair->failed |= !move_paired_row(repair->relation, side, was.at[side][eg_lowest_bit(left)],
                                               now.at[side][eg_lowest_bit(left)]);
    }
}

/* A whole word that goes from one table to one other, as when tables are built or a hub moves. */
static bool move_together(word_repair *repair, uint64_t stale, word_places places, word_places now) {
    if (stale != UINT64_MAX) return false;
    uint32_t differences = 0;
    for (int side = EG_SOURCE; side <= EG_TARGET; side++)
        for (size_t i = 0; i < 64; i++)
            differences |= (places.at[side][i].archetype ^ places.at[side]->archetype) |
                           (now.at[side][i].archetype ^ now.at[side]->archetype);
    if (differences) return false;
    change_for(repair, archetypes_of(places, 0))->leaving = stale;
    change_for(repair, archetypes_of(now, 0))->joining = stale;
    for (int side = EG_SOURCE; side <= EG_TARGET; side++)
        memcpy(places.at[side], now.at[side], 64 * sizeof(eg_place));
    return true;
}

/* Selections follow the log pair by pair. A repair that would overflow it leaves it empty, and they are then
 * made anew from the tables, which is cheaper for so many. */
static void log_pairs(word_repair *repair, uint64_t pair_ids) {
    eg_index_array *log = &repair->relation->tables->log;
    for (; pair_ids && repair->logged < log->capacity; pair_ids &= pair_ids - 1, repair->logged++) {
        if (log->count == log->capacity) log->count = 0;
        log->items[log->count++] = repair->word * 64 + eg_lowest_bit(pair_ids);
        repair->relation->tables_version++;
    }
    if (!pair_ids) return;
    log->count = 0;
    repair->relation->tables_version++;
}

static void repair_places(word_repair *repair, uint64_t stale, word_places places) {
    eg_relation *relation = repair->relation;
    uint32_t first_id = repair->word * 64;
    uint64_t present = relation->present.words[repair->word];
    eg_place sources[64], targets[64];
    word_places now = {{sources, targets}};
    read_places(relation, first_id, stale & present, now);
    for (uint64_t gone = stale & ~present; gone; gone &= gone - 1)
        sources[eg_lowest_bit(gone)] = targets[eg_lowest_bit(gone)] = (eg_place){0};
    move_paired_rows(repair, stale, places, now);
    log_pairs(repair, stale);

    if (!move_together(repair, stale, places, now)) {
        for (uint64_t pair_ids = stale; pair_ids; pair_ids &= pair_ids - 1) {
            size_t i = eg_lowest_bit(pair_ids);
            uint64_t leaves = archetypes_of(places, i), joins = archetypes_of(now, i);
            places.at[EG_SOURCE][i] = sources[i];
            places.at[EG_TARGET][i] = targets[i];
            if (leaves == joins) continue;
            change_for(repair, leaves)->leaving |= pair_ids & -pair_ids;
            change_for(repair, joins)->joining |= pair_ids & -pair_ids;
        }
    }
    for (; repair->used; repair->used &= repair->used - 1)
        apply_change(repair, &repair->slots[eg_lowest_bit(repair->used)]);
}

/* For a pair whose neighbours have no places. */
static void repair_alone(word_repair *repair, uint32_t i) {
    eg_tables *tables = repair->relation->tables;
    uint32_t pair_id = repair->word * 64 + i;
    eg_place word[2][64];
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        repair->failed |=
            !eg_index_map_reserve(&repair->relation->storage->allocator, &tables->places[side], pair_id);
        if (repair->failed) return;
        word[side][i] = *eg_place_at(tables, side, pair_id);
    }
    repair_places(repair, eg_bit(i), (word_places){{word[EG_SOURCE], word[EG_TARGET]}});
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) *eg_place_at(tables, side, pair_id) = word[side][i];
}

static void repair_word(word_repair *repair, uint64_t stale) {
    const eg_allocator *allocator = &repair->relation->storage->allocator;
    eg_tables *tables = repair->relation->tables;
    uint32_t first_id = repair->word * 64;
    if (!eg_places_are_adjacent(tables, first_id) &&
        (repair->relation->store == EG_STORE_GRAPH || eg_bit_count(stale) >= DENSE_WORD))
        for (int side = EG_SOURCE; side <= EG_TARGET; side++)
            repair->failed |= !eg_index_map_reserve_page(allocator, &tables->places[side], first_id);
    if (eg_places_are_adjacent(tables, first_id))
        repair_places(repair, stale,
                      (word_places){{eg_place_at(tables, EG_SOURCE, first_id),
                                     eg_place_at(tables, EG_TARGET, first_id)}});
    else
        for (; stale && !repair->failed; stale &= stale - 1) repair_alone(repair, eg_lowest_bit(stale));
}

static bool is_in_a_table(const void *owner, uint32_t pair_id, const void *place) {
    (void)owner, (void)pair_id;
    return ((const eg_place *)place)->archetype != EG_NOWHERE;
}

static bool build(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_tables *tables = relation->tables = eg_allocate_zeroed(allocator, sizeof *tables);
    if (!tables) return false;
    memcpy(tables->has_paired_rows, relation->wants_paired_rows, sizeof tables->has_paired_rows);
    tables->places[EG_SOURCE] = tables->places[EG_TARGET] =
        eg_index_map_of(sizeof(eg_place), sizeof(eg_place), is_in_a_table, NULL);
    if (!eg_dirty_cover(allocator, &tables->stale, 64 * (size_t)relation->present.count)) return false;
    for (uint32_t word = 0; word < relation->present.count; word++)
        if (relation->present.words[word]) eg_tables_note_word(relation, word, relation->present.words[word]);
    return true;
}

enum { WORDS_AHEAD = 4 };

/* When few pairs have changed, each is alone in its word, and would wait for memory by itself. */
static void prefetch_next_word(const eg_relation *relation, uint32_t *word) {
    const eg_tables *tables = relation->tables;
    if (!eg_bit_next(&tables->stale.summary, word)) {
        *word = tables->stale.bits.count;
        return;
    }
    uint32_t pair_id = *word * 64 + eg_lowest_bit(tables->stale.bits.words[*word]);
    ++*word;
    for (int side = EG_SOURCE; side <= EG_TARGET && eg_places_are_adjacent(tables, pair_id); side++)
        EG_PREFETCH_TO_WRITE(eg_place_at(tables, side, pair_id));
    if (relation->store == EG_STORE_TREE) {
        EG_PREFETCH(eg_node_at(relation, pair_id));
        EG_PREFETCH(eg_record_at(relation->storage, pair_id));
    }
}

static bool repair_stale(eg_relation *relation) {
    eg_tables *tables = relation->tables;
    uint64_t bits = 0;
    for (uint32_t word = 0; (bits = eg_dirty_take(&tables->moved, &word));)
        for (; bits; bits &= bits - 1) note_pairs_of(relation, word * 64 + eg_lowest_bit(bits));

    if (!eg_array_reserve(&relation->storage->allocator, &tables->log, relation->present.count / 4 + 16))
        return false;
    word_repair repair = {.relation = relation};
    uint32_t ahead = 0;
    for (int i = 0; i < WORDS_AHEAD; i++) prefetch_next_word(relation, &ahead);
    while (!repair.failed && (bits = eg_dirty_take(&tables->stale, &repair.word))) {
        prefetch_next_word(relation, &ahead);
        repair_word(&repair, bits);
    }
    eg_tables_trim(relation);
    eg_index_map_sweep(&tables->places[EG_SOURCE]);
    eg_index_map_sweep(&tables->places[EG_TARGET]);
    return !repair.failed;
}

/* For a query that came after the tables, which are up to date. They are added to and not built anew, because
 * a query from text may be made inside a loop that is walking them. */
EG_NOINLINE static bool add_paired_rows(eg_relation *relation) {
    eg_tables *tables = relation->tables;
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        if (tables->has_paired_rows[side] || !relation->wants_paired_rows[side]) continue;
        for (uint32_t i = 0; i < tables->paired_rows[side].count; i++)
            eg_words_clear(&tables->paired_rows[side].items[i]); /* of an attempt that ran out of memory */
        for (uint32_t pair_id = 0; eg_bit_next(&relation->present, &pair_id); pair_id++) {
            if (!set_paired_row(relation, side, *eg_place_at(tables, side, pair_id)) ||
                (eg_is_symmetric(relation) &&
                 !set_paired_row(relation, side, *eg_place_at(tables, EG_TARGET, pair_id))))
                return false;
        }
        tables->has_paired_rows[side] = true;
    }
    return true;
}

bool eg_tables_repair(eg_relation *relation) {
    if (relation->storage->moved.any) distribute_moves(relation->owner);
    const eg_tables *tables = relation->tables;
    bool is_fresh = tables && !tables->stale.any && !tables->moved.any;
    if (!is_fresh && !((tables || build(relation)) && repair_stale(relation))) {
        eg_tables_discard(relation);
        return false;
    }
    return !memcmp(relation->tables->has_paired_rows, relation->wants_paired_rows,
                   sizeof relation->wants_paired_rows) ||
           add_paired_rows(relation);
}
