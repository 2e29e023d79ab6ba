#include "relations/edit.h"

static inline bool cover(eg_relation *relation, uint32_t pair_id, uint32_t entity) {
    const eg_allocator *allocator = &relation->storage->allocator;
    return eg_words_cover(allocator, &relation->present, (size_t)pair_id + 1) &&
           (!relation->tables || eg_dirty_cover(allocator, &relation->tables->stale, (size_t)pair_id + 1)) &&
           (!eg_relation_has_ticks(relation) ||
            eg_words_cover(allocator, &relation->ticks, (size_t)entity + 1));
}

void eg_tree_sweep(eg_relation *tree) {
    eg_index_map_sweep(&tree->tree.nodes);
    eg_index_map_sweep(&tree->tree.values);
}

bool eg_node_reserve(eg_relation *tree, uint32_t entity, bool is_child) {
    const eg_allocator *allocator = &tree->storage->allocator;
    if (!eg_index_map_reserve(allocator, &tree->tree.nodes, entity)) return false;
    return !is_child || (cover(tree, entity, entity) &&
                         (!tree->value_size || eg_index_map_reserve(allocator, &tree->tree.values, entity)));
}

bool eg_child_reserve(eg_relation *tree, uint32_t child, uint32_t parent) {
    eg_tree_sweep(tree);
    return eg_node_reserve(tree, child, true) && eg_node_reserve(tree, parent, false);
}

bool eg_pair_cover(eg_relation *relation, uint32_t from, uint32_t to) {
    return cover(relation, eg_graph_next_pair_id(relation), from > to ? from : to);
}

void *eg_pair_insert(eg_relation *relation, uint32_t from, uint32_t to) {
    eg_pair_ref ref = eg_pair_ref_in(relation, relation->store, from, to);
    return eg_ref_insert(&ref);
}

static void remove_from_graph(eg_relation *relation, const eg_found_pair *pair) {
    eg_pair_ref ref = eg_pair_ref_in(relation, EG_STORE_GRAPH, pair->from, pair->to);
    eg_ref_remove(&ref, pair->pair_id);
}

static void remove_from_tree(eg_relation *tree, const eg_found_pair *pair) {
    eg_pair_ref ref = eg_pair_ref_in(tree, EG_STORE_TREE, pair->from, pair->to);
    eg_ref_remove(&ref, pair->pair_id);
}

static void uncount_pair(eg_relation *relation, const eg_found_pair *pair) {
    eg_track_pair(relation, pair->from, pair->to);
    eg_uncount_pairs(relation, 1);
}

void eg_child_reorder(eg_relation *tree, uint32_t child, uint32_t before) {
    eg_node *node = eg_node_at(tree, child);
    eg_tree_attach(tree, node, eg_node_at(tree, node->parent), child, node->parent, before);
}

static void remove_child(eg_relation *tree, uint32_t child) {
    remove_from_tree(tree,
                     &(eg_found_pair){.from = child, .to = eg_parent_of(tree, child), .pair_id = child});
}

static void clear_tree(eg_relation *tree) {
    for (uint32_t word = tree->present.count; word-- > 0;)
        for (const uint64_t *children = &tree->present.words[word]; *children;)
            remove_child(tree, word * 64 + eg_highest_bit(*children));
}

/* Empties the lists at one end of a word's pairs, with no search. A list that is empty already is written all
 * the same, since a branch on that would wait for memory. */
static void empty_lists(eg_relation *relation, eg_side side, const eg_ends *ends, uint64_t pair_ids) {
    const eg_index_map *map = &eg_adjacency_on(relation, side)->map;
    const eg_pages pages = map->pages;
    for (bool is_kind = !relation->type; pair_ids; pair_ids &= pair_ids - 1) {
        uint32_t entity = ends[eg_lowest_bit(pair_ids)].at[side];
        eg_link_list *list = eg_item_in(map, pages, entity);
        if (EG_UNLIKELY(list->capacity || is_kind)) eg_graph_empty_list(relation, side, entity);
        list->count = 0;
    }
}

/* The highest word goes first, so that the ids are handed out again in rising order. */
static void clear_graph(eg_relation *relation) {
    bool drops = relation->value_size && relation->type->internal.drop;
    bool is_tracked = relation->registered && relation->registered->trackers.count;
    eg_index_array *vacant = &relation->graph.vacant_words;
    if (!relation->count) return;
    vacant->count = 0;
    for (uint32_t word = (uint32_t)eg_words_for(relation->graph.pool.count); word-- > 0;) {
        vacant->items[vacant->count++] = word;
        uint64_t pair_ids = relation->present.words[word];
        if (!pair_ids) continue;
        const eg_ends *ends = &relation->graph.pool.items[64 * (size_t)word];
        empty_lists(relation, EG_SOURCE, ends, pair_ids);
        empty_lists(relation, EG_TARGET, ends, pair_ids);
        eg_tables_note_word(relation, word, pair_ids);
        for (; pair_ids && (drops || is_tracked); pair_ids &= pair_ids - 1) {
            uint32_t i = eg_lowest_bit(pair_ids);
            eg_track_pair(relation, ends[i].at[EG_SOURCE], ends[i].at[EG_TARGET]);
            if (drops) eg_value_drop(relation->type, eg_pair_value(relation, word * 64 + i));
        }
        relation->present.words[word] = 0;
    }
    eg_uncount_pairs(relation, relation->count);
    eg_map_clear(&relation->graph.long_pairs);
}

void eg_pair_turn(eg_relation *relation, const eg_found_pair *pair) {
    eg_ends *ends = &relation->graph.pool.items[pair->pair_id];
    if (ends->at[EG_SOURCE] == pair->from) return;
    *ends = (eg_ends){{pair->from, pair->to}};
    eg_tables_note(relation, pair->pair_id);
}

static bool is_dying(const eg_relation *relation, uint32_t entity) {
    return eg_record_at(relation->storage, entity)->flags & EG_FLAG_DYING;
}

static void note_loss(const eg_relation *relation, uint32_t source) {
    if (relation->registered && !is_dying(relation, source)) relation->registered->removals++;
}

/* From the end of the list, so that no link has to move. */
static void remove_links(eg_relation *relation, eg_side side, uint32_t entity) {
    for (eg_link_list *list = eg_list_of(relation, side, entity); list && list->count;) {
        eg_link link = eg_links_of(list)[list->count - 1];
        if (side == EG_TARGET) note_loss(relation, link.other);
        remove_from_graph(relation, &(eg_found_pair){.from = side == EG_SOURCE ? entity : link.other,
                                                     .to = side == EG_SOURCE ? link.other : entity,
                                                     .pair_id = link.pair_id});
    }
}

static void remove_lists(eg_relation *relation, const uint32_t *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!(eg_record_at(relation->storage, entities[i])->flags & relation->flag)) continue;
        remove_links(relation, EG_TARGET, entities[i]);
        remove_links(relation, EG_SOURCE, entities[i]);
    }
}

/* Only the pairs with one end that survives need their sibling links mended. */
static void detach_survivors(eg_relation *relation, uint32_t entity) {
    const eg_node *node = eg_node_at(relation, entity);
    if (!node) return;
    if (node->parent && !is_dying(relation, node->parent)) remove_child(relation, entity);
    if (relation->options & EG_OPTION_CASCADE) return;
    for (uint32_t child = node->first_child, next; child; child = next) {
        next = eg_node_at(relation, child)->next;
        if (is_dying(relation, child)) continue;
        note_loss(relation, child);
        remove_child(relation, child);
    }
}

static void remove_nodes(eg_relation *relation, const uint32_t *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) detach_survivors(relation, entities[i]);
    for (uint32_t i = 0; i < count; i++) {
        eg_node *node = eg_node_at(relation, entities[i]);
        if (!node) continue;
        if (node->parent) {
            relation->tree.order_is_fresh = false;
            eg_retire_pair(relation, entities[i]);
        }
        *node = (eg_node){0};
    }
}

/* A pair between two dying entities is counted at its source. */
static void uncount_fragmenting(eg_relation *relation, uint32_t entity) {
    eg_uncount_pairs(relation, eg_degree(relation, EG_SOURCE, entity));
    eg_pair_walk targets = eg_pairs_of(relation, EG_SOURCE, entity);
    for (eg_found_pair pair; relation->registered->trackers.count && eg_next_pair(&targets, &pair);)
        eg_track_pair(relation, entity, pair.to);
    eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, entity);
    for (eg_found_pair pair; eg_next_pair(&sources, &pair);) {
        if (is_dying(relation, pair.from)) continue;
        eg_track_pair(relation, pair.from, entity);
        eg_uncount_pairs(relation, 1);
        relation->registered->removals++;
    }
}

static void uncount_dying(eg_relation *relation, const uint32_t *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (eg_record_at(relation->storage, entities[i])->flags & relation->flag)
            uncount_fragmenting(relation, entities[i]);
}

void eg_graph_store(eg_relation *relation) {
    static const eg_store_calls calls = {&eg_graph_reads, remove_from_graph, remove_lists, clear_graph,
                                         eg_graph_free};
    relation->calls = &calls;
    eg_graph_init(relation);
}

void eg_tree_store(eg_relation *relation) {
    static const eg_store_calls calls = {&eg_tree_reads, remove_from_tree, remove_nodes, clear_tree,
                                         eg_tree_free};
    relation->calls = &calls;
    eg_tree_init(relation);
}

void eg_fragmenting_store(eg_relation *relation) {
    static const eg_store_calls calls = {&eg_fragmenting_reads, uncount_pair, uncount_dying, NULL, NULL};
    relation->calls = &calls;
    relation->store = EG_STORE_ARCHETYPES;
}

enum { NEIGHBOURS = 64 };

/* The node of an entity of the source, if it is in the tree. */
static inline const eg_node *node_in_source(const eg_forest *forest, uint32_t old) {
    const eg_node *node = eg_node_at(forest->source, old);
    return node && (node->parent || node->first_child) ? node : NULL;
}

/* Whether the node lies in a page in the source, and the entities after it get consecutive indices here too.
 * Then its copy is worth a page at once. */
static bool stays_dense(const eg_forest *forest, uint32_t old) {
    const uint32_t *now = forest->new_entities->items;
    return eg_pages_hold(&forest->source->tree.nodes.pages, old) &&
           old + NEIGHBOURS < forest->new_entities->count && now[old + NEIGHBOURS] - now[old] == NEIGHBOURS;
}

bool eg_forest_reserve(const eg_forest *forest) {
    eg_relation *tree = forest->tree;
    const eg_allocator *allocator = &tree->storage->allocator;
    uint32_t ready_word = UINT32_MAX; /* all of whose entities have room */
    eg_tree_sweep(tree);
    for (uint32_t old = 1; old < forest->new_entities->count; old++) {
        uint32_t entity = forest->new_entities->items[old];
        if (entity / 64 == ready_word || !node_in_source(forest, old)) continue;
        if (stays_dense(forest, old)) {
            if (!eg_index_map_reserve_page(allocator, &tree->tree.nodes, entity) ||
                (tree->value_size && !eg_index_map_reserve_page(allocator, &tree->tree.values, entity)))
                return false;
            ready_word = entity / 64;
        }
        if (!eg_node_reserve(tree, entity, true)) return false;
    }
    return true;
}

void eg_forest_add(const eg_forest *forest) {
    eg_relation *tree = forest->tree;
    const uint32_t *now = forest->new_entities->items;
    for (uint32_t old = 1; old < forest->new_entities->count; old++) {
        const eg_node *node = node_in_source(forest, old);
        if (!node) continue;
        uint32_t entity = now[old];
        uint32_t parent = now[node->parent];
        *eg_node_at(tree, entity) = (eg_node){parent, now[node->first_child], node->child_count,
                                              now[node->next], now[node->previous]};
        eg_record_at(tree->storage, entity)->flags |= tree->flag;
        if (!parent) continue;
        if (parent > entity && eg_bit_test(&forest->source->present, node->parent))
            tree->tree.in_index_order = false;
        eg_bit_set(&tree->present, entity);
        eg_tables_note(tree, entity);
        eg_pair_stamp(tree, entity, parent, tree->storage->tick);
    }
    tree->tree.order_is_fresh = false;
    tree->count += forest->source->count;
    tree->owner->cascade_pairs += forest->source->count;
}
