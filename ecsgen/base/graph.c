#include "base/graph.h"

#include <stdbool.h>

typedef struct {
    bool seen, on_path, in_cycle;
    size_t next_edge;
    const Edge *way_in;
} Visit;

Graph graph_new(size_t node_count) {
    return (Graph){node_count, NEW_ARRAY(EdgeList, node_count)};
}

void graph_add(Graph *graph, size_t from, size_t to, Span span) {
    LIST_PUSH(graph->edges[from], (Edge){from, to, span});
}

/* Cycles that share a node with an earlier one are left out: they are usually the same mistake. */
static void record_cycle(GraphWalk *walk, Visit *visits, const Edge *closing) {
    EdgeList backward = {0}, cycle = {0};
    for (const Edge *edge = closing;; edge = visits[edge->from].way_in) {
        if (visits[edge->from].in_cycle) return;
        LIST_PUSH(backward, *edge);
        if (edge->from == closing->to) break;
    }
    for (size_t i = backward.count; i-- > 0;) {
        visits[backward.items[i].from].in_cycle = true;
        LIST_PUSH(cycle, backward.items[i]);
    }
    LIST_PUSH(walk->cycles, cycle);
}

static void walk_from(const Graph *graph, size_t node, Visit *visits, GraphWalk *walk) {
    for (;;) {
        Visit *visit = &visits[node];
        visit->seen = visit->on_path = true;
        if (visit->next_edge == graph->edges[node].count) {
            visit->on_path = false;
            LIST_PUSH(walk->order, node);
            if (!visit->way_in) return;
            node = visit->way_in->from;
            continue;
        }
        const Edge *edge = &graph->edges[node].items[visit->next_edge++];
        if (visits[edge->to].on_path) {
            record_cycle(walk, visits, edge);
        } else if (!visits[edge->to].seen) {
            node = edge->to;
            visits[node].way_in = edge;
        }
    }
}

GraphWalk graph_walk(const Graph *graph) {
    GraphWalk walk = {0};
    Visit *visits = NEW_ARRAY(Visit, graph->node_count);
    for (size_t node = 0; node < graph->node_count; node++)
        if (!visits[node].seen) walk_from(graph, node, visits, &walk);
    return walk;
}
