/* The store of every relation that is neither a tree nor fragmenting.
 *
 * A pair is found by scanning the shorter of its two runs. Only a pair between two long runs is hashed, and
 * only in a long run is its position kept, so the usual small degrees cost no upkeep. */
#ifndef EG_RELATIONS_GRAPH_H
#define EG_RELATIONS_GRAPH_H

#include "relations/runs.h"

#define EG_NO_KEY UINT32_MAX

void eg_graph_init(eg_relation *relation);
void eg_graph_free(eg_relation *relation);
size_t eg_graph_bytes(const eg_relation *relation);

/* The pair's key, or EG_NO_KEY. */
uint32_t eg_graph_find(const eg_relation *relation, uint32_t from, uint32_t to);

/* The key that the next new pair gets. */
static inline uint32_t eg_graph_next_key(const eg_graph *graph) {
    return graph->first_free ? graph->first_free - 1 : graph->pool.count;
}

static inline uint32_t eg_graph_take_key(eg_graph *graph, uint32_t from, uint32_t to) {
    uint32_t key = eg_graph_next_key(graph);
    if (graph->first_free)
        graph->first_free = graph->pool.items[key].at[EG_TARGET];
    else
        graph->pool.count++;
    graph->pool.items[key] = (eg_ends){{from, to}};
    return key;
}

static inline void eg_graph_free_key(eg_graph *graph, uint32_t key) {
    graph->pool.items[key] = (eg_ends){{0, graph->first_free}};
    graph->first_free = key + 1;
}

/* Makes room for a new pair. Removing the pairs that it replaces does not undo that. */
bool eg_graph_reserve(eg_relation *relation, uint32_t from, uint32_t to);

/* Returns the new pair's key. */
uint32_t eg_graph_insert(eg_relation *relation, uint32_t from, uint32_t to);

void eg_graph_remove(eg_relation *relation, uint32_t key);

/* For clearing a declared relation: frees the key, and empties both its runs with no search. */
void eg_graph_remove_with_runs(eg_relation *relation, uint32_t key);

#endif
