#include "relations/copy.h"

#include "relations/adjacency.h"
#include "relations/pairs.h"
#include "relations/tables.h"
#include "relations/tree.h"

/* A relation that the source does not have is copied from one without pairs. */
static const eg_relation *source_of(const eg_relations *from, const eg_relation *relation) {
    static const eg_relation nothing = {.tree.in_index_order = true};
    const eg_relation *source = eg_relation_named(from, relation->id);
    return source ? source : &nothing;
}

bool eg_relations_have_tables(const eg_relations *relations) {
    eg_relation_walk walk = eg_relations_flagged(relations, EG_RELATION_FLAGS);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));)
        if (relation->tables) return true;
    return false;
}

static bool reserve_graph(eg_relation *to, const eg_graph *source, eg_block_needs *needs) {
    const eg_allocator *allocator = &to->storage->allocator;
    eg_graph *graph = &to->graph;
    return eg_array_reserve(allocator, &graph->pool, source->pool.count) &&
           eg_array_reserve(allocator, &graph->vacant_words, eg_words_for(source->pool.count)) &&
           (!(source->positions.capacity || graph->positions.capacity) ||
            eg_array_reserve(allocator, &graph->positions, graph->pool.capacity)) &&
           eg_map_reserve_copy(allocator, &graph->long_pairs, &source->long_pairs) &&
           eg_pages_reserve_copy(allocator, &graph->values, &source->values) &&
           eg_adjacency_reserve_copy(to->owner, &graph->adjacency[EG_SOURCE], &source->adjacency[EG_SOURCE],
                                     needs) &&
           eg_adjacency_reserve_copy(to->owner, &graph->adjacency[EG_TARGET], &source->adjacency[EG_TARGET],
                                     needs);
}

static void copy_graph(eg_relation *to, const eg_graph *source) {
    eg_graph *graph = &to->graph;
    uint32_t pair_ids = graph->pool.count = source->pool.count;
    uint32_t placed_ids = pair_ids < source->positions.capacity ? pair_ids : source->positions.capacity;
    graph->vacant_words.count = source->vacant_words.count;
    for (uint32_t i = 0; i < source->vacant_words.count; i++)
        graph->vacant_words.items[i] = source->vacant_words.items[i];
    if (pair_ids) memcpy(graph->pool.items, source->pool.items, pair_ids * sizeof(eg_ends));
    if (placed_ids) memcpy(graph->positions.items, source->positions.items, placed_ids * sizeof(eg_ends));
    eg_map_copy(&graph->long_pairs, &source->long_pairs);
    eg_adjacency_copy(to->owner, &graph->adjacency[EG_SOURCE], &source->adjacency[EG_SOURCE]);
    eg_adjacency_copy(to->owner, &graph->adjacency[EG_TARGET], &source->adjacency[EG_TARGET]);
}

/* Room is made for the free ids of a graph too, because eg_graph_has_room counts on it. */
static bool reserve_relation(eg_relation *to, const eg_relation *from, size_t entities,
                             eg_block_needs *needs) {
    const eg_allocator *allocator = &to->storage->allocator;
    return eg_words_reserve_copy(allocator, &to->present, &from->present) &&
           eg_words_cover(allocator, &to->present, from->graph.pool.count) &&
           (!to->tables || eg_dirty_cover(allocator, &to->tables->stale, 64 * (size_t)to->present.count)) &&
           (!eg_relation_has_ticks(to) || eg_words_cover(allocator, &to->ticks, entities)) &&
           eg_index_map_reserve_copy(allocator, &to->tree.values, &from->tree.values) &&
           eg_index_map_reserve_copy(allocator, &to->tree.nodes, &from->tree.nodes) &&
           eg_index_map_reserve_copy(allocator, &to->ranks, &from->ranks) &&
           reserve_graph(to, &from->graph, needs);
}

static bool reserve(eg_relations *to, const eg_relations *from) {
    for (uint32_t i = 0; i < from->kinds.count; i++)
        if (!eg_relation_named(to, from->kinds.items[i]->id) &&
            !eg_relation_add_kind(to, from->kinds.items[i]->id))
            return false;
    eg_block_needs needs = {0};
    eg_relation_walk walk = eg_relations_of(to, 0);
    for (eg_relation *relation; (relation = eg_next_relation(&walk));)
        if (!reserve_relation(relation, source_of(from, relation), (size_t)from->storage->head.record_count,
                              &needs))
            return false;
    return (!from->kinds.count ||
            eg_adjacency_reserve_copy(to, &to->kinds_by_entity, &from->kinds_by_entity, &needs)) &&
           eg_blocks_reserve(to, &needs);
}

bool eg_relations_reserve_copy(eg_relations *to, const eg_relations *from) {
    uint32_t old_kind_count = to->kinds.count;
    if (reserve(to, from)) return true;
    while (to->kinds.count > old_kind_count) eg_relation_free(to->kinds.items[to->kinds.count - 1]);
    return false;
}

/* Of the `pair_ids` in one word, which both relations use, those whose ends differ between the two. */
static uint64_t pairs_with_other_ends(const eg_relation *a, const eg_relation *b, uint32_t word,
                                      uint64_t pair_ids) {
    uint32_t first = word * 64;
    size_t span = eg_highest_bit(pair_ids) + (size_t)1;
    if (a->store == EG_STORE_GRAPH &&
        memcmp(a->graph.pool.items + first, b->graph.pool.items + first, span * sizeof(eg_ends)) == 0)
        return 0;
    if (eg_pages_hold(&a->tree.nodes.pages, first) && eg_pages_hold(&b->tree.nodes.pages, first) &&
        memcmp(eg_node_at(a, first), eg_node_at(b, first), span * sizeof(eg_node)) == 0)
        return 0;
    uint64_t other = 0;
    for (; pair_ids; pair_ids &= pair_ids - 1) {
        uint32_t pair_id = first + eg_lowest_bit(pair_ids);
        eg_ends ours = eg_pair_ends(a, pair_id);
        eg_ends theirs = eg_pair_ends(b, pair_id);
        if (memcmp(&ours, &theirs, sizeof ours) != 0) other |= eg_bit(pair_id);
    }
    return other;
}

/* Tells the tables of every pair that differs, and returns whether any does. */
static bool note_differences(eg_relation *to, const eg_relation *from) {
    bool differs = false;
    for (uint32_t word = 0; word < to->present.count; word++) {
        uint64_t ours = to->present.words[word];
        uint64_t theirs = eg_word_at(&from->present, word);
        uint64_t pair_ids = ours ^ theirs;
        if (ours & theirs) pair_ids |= pairs_with_other_ends(to, from, word, ours & theirs);
        differs |= pair_ids != 0;
        for (; pair_ids; pair_ids &= pair_ids - 1) eg_tables_note(to, word * 64 + eg_lowest_bit(pair_ids));
    }
    return differs;
}

static void copy_values(eg_relation *to, const eg_relation *from) {
    if (!to->value_size) return;
    eg_relation_drop_values(to);
    if (!to->type->internal.copy) {
        eg_pages_copy(&to->graph.values, &from->graph.values);
        eg_index_map_copy(&to->tree.values, &from->tree.values);
        return;
    }
    for (uint32_t pair_id = 0; eg_bit_next(&from->present, &pair_id); pair_id++)
        eg_values_duplicate(to->type, eg_pair_value(to, pair_id), eg_pair_value(from, pair_id), 1);
}

/* If the source keeps no ticks for the relation, every pair counts as just written. */
static void copy_ticks(eg_relation *to, const eg_relation *from, uint64_t now) {
    eg_words_copy(&to->ticks, &from->ticks);
    to->tick_for_all = from->tick_for_all;
    to->tick = from->tick;
    if (!eg_relation_has_ticks(from)) eg_relation_stamp(to, 0, now);
}

static void copy_relation(eg_relation *to, const eg_relation *from, uint64_t now) {
    bool has_derived_data = to->tables || to->tree.order_is_fresh;
    if (!has_derived_data || note_differences(to, from)) {
        to->tree.order_is_fresh = false;
        to->tree.in_index_order = from->tree.in_index_order;
    }
    copy_values(to, from);
    copy_graph(to, &from->graph);
    eg_index_map_copy(&to->tree.nodes, &from->tree.nodes);
    eg_index_map_copy(&to->ranks, &from->ranks);
    eg_words_copy(&to->present, &from->present);
    to->count = from->count;
    if (eg_relation_has_ticks(to)) copy_ticks(to, from, now);
}

void eg_relations_copy(eg_relations *to, const eg_relations *from) {
    for (uint32_t i = to->kinds.count; i-- > 0;)
        if (!eg_relation_named(from, to->kinds.items[i]->id)) eg_relation_free(to->kinds.items[i]);
    for (uint32_t i = 0; i < from->kinds.count; i++) {
        to->kinds.items[i] = eg_relation_named(to, from->kinds.items[i]->id);
        to->kinds.items[i]->kind_position = i;
    }
    eg_relation_walk walk = eg_relations_of(to, 0);
    for (eg_relation *relation; (relation = eg_next_relation(&walk));)
        copy_relation(relation, source_of(from, relation), from->storage->tick);
    eg_adjacency_copy(to, &to->kinds_by_entity, &from->kinds_by_entity);
    to->cascade_pairs = from->cascade_pairs;
}
