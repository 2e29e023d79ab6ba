/* When an entity that serves as a tag or as a fragmenting target is destroyed, the rows of every archetype
 * with such a key move to one without it, and the archetype is freed. The doomed are in world->doomed. */
#ifndef EG_WORLD_DEAD_KEYS_H
#define EG_WORLD_DEAD_KEYS_H

#include "storage/edges.h"
#include "world/state.h"

typedef struct {
    eg_archetype *archetype;
    eg_edge *edge; /* NULL if all its rows are doomed */
} eg_evacuation;

typedef EG_ARRAY(eg_evacuation) eg_evacuations;

/* Plans the moves, and makes room. If memory runs out it returns false, and the plan is empty. */
bool eg_plan_evacuations(eg_world *world, eg_evacuations *plan);

/* After the rows of the doomed are gone: carries out the plan, and frees it. */
void eg_evacuate(eg_world *world, eg_evacuations *plan);

#endif
