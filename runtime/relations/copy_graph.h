/* The part of copy.h that concerns graphs: pools, runs, and the runs of kinds. */
#ifndef EG_RELATIONS_COPY_GRAPH_H
#define EG_RELATIONS_COPY_GRAPH_H

#include "relations/relation.h"

/* How many spare blocks a copy will take, by the logarithm of their capacity. */
typedef struct {
    uint32_t counts[32];
} eg_block_needs;

bool eg_graph_reserve_copy(eg_relation *to, const eg_relation *from, eg_block_needs *needs);
bool eg_blocks_reserve(eg_relations *relations, const eg_block_needs *needs);

/* Frees the empty runs that reserving has made for a kind. */
void eg_graph_cancel_copy(eg_relation *to, const eg_relation *from);

void eg_graph_copy(eg_relation *to, const eg_relation *from);

/* After every kind is copied: gives each entity's kinds the source's order. */
void eg_kind_runs_copy_order(eg_relations *to, const eg_relations *from);

#endif
