/* Adding all the trees of a relation in another world at once. */
#ifndef EG_RELATIONS_FOREST_H
#define EG_RELATIONS_FOREST_H

#include "relations/relation.h"

typedef struct {
    eg_relation *tree;
    const eg_relation *source;
    /* By the index of each entity of the source: a new entity, in no pair of `tree`. 0 for 0 and the dead. */
    const eg_index_array *new_entities;
} eg_forest;

bool eg_forest_reserve(const eg_forest *forest);

/* The caller writes the values. */
void eg_forest_add(const eg_forest *forest);

#endif
