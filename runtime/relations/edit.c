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

bool eg_pair_reserve(eg_relation *relation, uint32_t from, uint32_t to) {
    const eg_allocator *allocator = &relation->storage->allocator;
    if (eg_relation_watched(relation) &&
        !eg_words_cover(allocator, &relation->ticks, (size_t)(from > to ? from : to) + 1))
        return false;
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

static inline void remove_key(eg_relation *relation, uint32_t key) {
    drop_value(relation, key);
    if (relation->store == EG_STORE_GRAPH)
        eg_graph_remove(relation, key);
    else
        eg_tree_detach(relation, key);
    eg_bit_clear(&relation->present, key);
    eg_tables_note(relation, key);
    count_out(relation, 1);
}

void eg_pair_remove(eg_relation *relation, const eg_found *pair) {
    if (relation->store == EG_STORE_ARCHETYPES)
        count_out(relation, 1);
    else
        remove_key(relation, pair->key);
}

void eg_pair_turn(eg_relation *relation, const eg_found *pair) {
    eg_ends *ends = &relation->graph.pool.items[pair->key];
    if (ends->at[EG_SOURCE] == pair->from) return;
    *ends = (eg_ends){{pair->from, pair->to}};
    eg_tables_note(relation, pair->key);
}

static void note_loss(const eg_relation *relation, uint32_t source) {
    if (relation->registered && !(eg_record_at(relation->storage, source)->flags & EG_FLAG_DOOMED))
        relation->registered->removals++;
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

static void remove_node(eg_relation *relation, uint32_t entity) {
    if (!eg_pages_hold(&relation->tree.nodes, entity)) return;
    const eg_node *node = eg_node_at(relation, entity);
    if (node->parent) remove_key(relation, entity);
    while (node->first_child) {
        note_loss(relation, node->first_child);
        remove_key(relation, node->first_child);
    }
}

/* A pair between two doomed entities is counted at its source. */
static void count_out_fragments(eg_relation *relation, uint32_t entity) {
    count_out(relation, eg_degree(relation, EG_SOURCE, entity));
    eg_pair_walk sources = eg_pairs_of(relation, EG_TARGET, entity);
    for (eg_found pair; eg_next_pair(&sources, &pair);) {
        if (eg_record_at(relation->storage, pair.from)->flags & EG_FLAG_DOOMED) continue;
        count_out(relation, 1);
        relation->registered->removals++;
    }
}

void eg_pairs_remove_doomed(eg_relation *relation, uint32_t entity) {
    if (relation->store == EG_STORE_TREE) {
        remove_node(relation, entity);
    } else if (relation->store == EG_STORE_ARCHETYPES) {
        count_out_fragments(relation, entity);
    } else {
        remove_links(relation, EG_TARGET, entity);
        remove_links(relation, EG_SOURCE, entity);
    }
}
