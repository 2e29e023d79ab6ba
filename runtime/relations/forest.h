/* Adding all the trees of a relation in another world at once. `newcomers` gives, by the index of each entity
 * there, a new entity here that is in no pair of the relation; and 0 for 0 and the dead. */
#ifndef EG_RELATIONS_FOREST_H
#define EG_RELATIONS_FOREST_H

#include "relations/relation.h"

bool eg_forest_reserve(eg_relation *tree, const eg_relation *source, const eg_index_array *newcomers);

/* The caller writes the values. */
void eg_forest_add(eg_relation *tree, const eg_relation *source, const eg_index_array *newcomers);

#endif
