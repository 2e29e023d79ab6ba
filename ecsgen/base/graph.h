/* A directed graph of numbered nodes, for finding cycles and an order. */
#ifndef ECSGEN_BASE_GRAPH_H
#define ECSGEN_BASE_GRAPH_H

#include "base/memory.h"
#include "base/source.h"

typedef struct {
    size_t from, to;
    Span span; /* the words that made it */
} Edge;

typedef LIST(Edge) EdgeList;

typedef struct {
    size_t node_count;
    EdgeList *edges; /* by `from` */
} Graph;

typedef struct {
    LIST(size_t) order;    /* every node, after all that it leads to, unless they share a cycle */
    LIST(EdgeList) cycles; /* at least one if there is any; each edge leads to the next */
} GraphWalk;

Graph graph_new(size_t node_count);
void graph_add(Graph *graph, size_t from, size_t to, Span span);
GraphWalk graph_walk(const Graph *graph);

#endif
