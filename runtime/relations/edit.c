#include "relations/edit.h"

#include "relations/graph.h"
#include "relations/tables.h"
#include "relations/tree.h"

static inline bool reserve_key(eg_relation *relation, uint32_t key) {
    const eg_allocator *allocator = &relation->storage->allocator;
    return eg_words_cover(allocator, &relation->present, (size_t)key + 1) &&
           (!relation->values.item_size || eg_pages_reserve(allocator, &relation->values, key)) &&
           (!relation->tables || eg_dirty_cover(allocator, &relation->tables->stale, (size_t)key + 1));
}

static inline bool reserve_tick(eg_relation *relation, uint32_t entity) {
    return !eg_relation_watched(relation) ||
           eg_words_cover(&relation->storage->allocator, &relation->ticks, (size_t)entity + 1);
}

bool eg_child_reserve(eg_relation *tree, uint32_t child) {
    return reserve_tick(tree, child) && reserve_key(tree, child);
}

bool eg_pair_reserve(eg_relation *relation, uint32_t from, uint32_t to) {
    const eg_allocator *allocator = &relation->storage->allocator;
    if (!reserve_tick(relation, from > to ? from : to)) return false;
    if (relation->store == EG_STORE_GRAPH)
        return reserve_key(relation, eg_graph_next_key(&relation->graph)) &&
               eg_graph_reserve(relation, from, to);
    return relation->store == EG_STORE_ARCHETYPES ||
           (reserve_key(relation, from) && eg_pages_reserve(allocator, &relation->tree.nodes, from) &&
            eg_pages_reserve(allocator, &relation->tree.nodes, to));
}

static inline void count_in(eg_relation *relation) {
    relation->count++;
    if (eg_passes_doom(relation)) relation->owner->cascade_pairs++;
}

static inline void count_out(eg_relation *relation, size_t pairs) {
    relation->count -= (uint32_t)pairs;
    if (eg_passes_doom(relation)) relation->owner->cascade_pairs -= pairs;
}

static inline void drop_value(const eg_relation *relation, uint32_t key) {
    if (relation->values.item_size) eg_value_drop(relation->type, eg_pages_item(&relation->values, key));
}

void *eg_pair_insert(eg_relation *relation, uint32_t from, uint32_t to) {
    eg_storage *storage = relation->storage;
    eg_record_at(storage, from)->flags |= relation->flag;
    eg_record_at(storage, to)->flags |= relation->flag;
    eg_pair_stamp(relation, from, to, storage->tick);
    count_in(relation);
    if (relation->store == EG_STORE_ARCHETYPES) return NULL;

    uint32_t key = from;
    if (relation->store == EG_STORE_GRAPH) {
        key = eg_graph_insert(relation, from, to);
    } else {
        if (eg_node_at(relation, from)->parent) {
            drop_value(relation, key);
            count_out(relation, 1);
        }
        eg_tree_attach(relation, from, to, 0);
    }
    eg_bit_set(&relation->present, key);
    eg_tables_note(relation, key);
    return eg_pair_value(relation, key);
}

/* All that goes with a key, but for the store's own part. */
static inline void retire_key(eg_relation *relation, uint32_t key) {
    drop_value(relation, key);
    eg_bit_clear(&relation->present, key);
    eg_tables_note(relation, key);
    count_out(relation, 1);
}

static void remove_key(eg_relation *relation, uint32_t key) {
    retire_key(relation, key);
    if (relation->store == EG_STORE_GRAPH)
        eg_graph_remove(relation, key);
    else
        eg_tree_detach(relation, key);
}

void eg_pair_remove(eg_relation *relation, const eg_found *pair) {
    if (relation->store == EG_STORE_ARCHETYPES)
        count_out(relation, 1);
    else
        remove_key(relation, pair->key);
}

/* The last key goes first, so that the keys are handed out again in rising order. */
void eg_pairs_clear(eg_relation *relation) {
    bool by_whole_runs = relation->store == EG_STORE_GRAPH && relation->type;
    for (uint32_t word = relation->present.count; word-- > 0;) {
        for (const uint64_t *keys = &relation->present.words[word]; *keys;) {
            uint32_t key = word * 64 + eg_highest_bit(*keys);
            if (by_whole_runs) {
                retire_key(relation, key);
                eg_graph_remove_with_runs(relation, key);
            } else {
                remove_key(relation, key);
            }
        }
    }
    eg_map_clear(&relation->graph.long_pairs);
}

void eg_pair_turn(eg_relation *relation, const eg_found *pair) {
    eg_ends *ends = &relation->graph.pool.items[pair->key];
    if (ends->at[EG_SOURCE] == pair->from) return;
    *ends = (eg_ends){{pair->from, pair->to}};
    eg_tables_note(relation, pair->key);
}

static bool is_doomed(const eg_relation *relation, uint32_t entity) {
    return eg_record_at(relation->storage, entity)->flags & EG_FLAG_DOOMED;
}

static void note_loss(const eg_relation *relation, uint32_t source) {
    if (relation->registered && !is_doomed(relation, source)) relation->registered->removals++;
}

/* From the end of the run, so that no link has to move. A kind's runs are freed with their last link. */
static void remove_links(eg_relation *relation, eg_side side, uint32_t entity) {
    eg_link_run *run = NULL;
    while ((run = eg_run_of(relation, side, entity)) && run->count) {
        eg_link link = eg_links_of(run)[run->count - 1];
        if (side == EG_TARGET) note_loss(relation, link.other);
        remove_key(relation, link.key);
    }
}

/* Only the pairs with one end that survives need their sibling links mended. */
static void cut_loose(eg_relation *relation, uint32_t entity) {
    const eg_node *node = eg_node_at(relation, entity);
    if (node->parent && !is_doomed(relation, node->parent)) remove_key(relation, entity);
    if (relation->options & EG_OPTION_CASCADE) return;
    for (uint32_t child = node->first_child, next; child; child = next) {
        next = eg_node_at(relation, child)->next;
        if (is_doomed(relation, child)) continue;
        note_loss(relation, child);
        remove_key(relation, child);
    }
}

static void remove_nodes(eg_relation *relation, const uint32_t *entities, uint32_t count) {
    const eg_pages *nodes = &relation->tree.nodes;
    for (uint32_t i = 0; i < count; i++)
        if (eg_pages_hold(nodes, entities[i])) cut_loose(relation, entities[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (!eg_pages_hold(nodes, entities[i])) continue;
        eg_node *node = eg_node_at(relation, entities[i]);
        if (node->parent) {
            relation->tree.order_is_fresh = false;
            retire_key(relation, entities[i]);
        }
        *node = (eg_node){0};
    }
}

/* A pair between two doomed entities is counted at its source. */
static void count_out_fragments(eg_relation *relation, uint32_t entity) {
    count_out(relation, eg_degree(relation, EG_SOURCE, entity));
    eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, entity);
    for (eg_found pair; eg_next_pair(&sources, &pair);) {
        if (is_doomed(relation, pair.from)) continue;
        count_out(relation, 1);
        relation->registered->removals++;
    }
}

void eg_pairs_remove_doomed(eg_relation *relation, const uint32_t *entities, uint32_t count) {
    if (relation->store == EG_STORE_TREE) {
        remove_nodes(relation, entities, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!(eg_record_at(relation->storage, entities[i])->flags & relation->flag)) continue;
        if (relation->store == EG_STORE_ARCHETYPES) {
            count_out_fragments(relation, entities[i]);
        } else {
            remove_links(relation, EG_TARGET, entities[i]);
            remove_links(relation, EG_SOURCE, entities[i]);
        }
    }
}
