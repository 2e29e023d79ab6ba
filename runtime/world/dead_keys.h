/* When an entity that serves as a tag or as a fragmenting target is destroyed, the rows of every archetype
 * with such a key move to one without it, and the archetype is freed. The dying are in world->dying. */
#ifndef EG_WORLD_DEAD_KEYS_H
#define EG_WORLD_DEAD_KEYS_H

#include "storage/edges.h"
#include "world/state.h"

typedef struct eg_evacuation {
    eg_archetype *archetype;
    eg_edge *edge; /* NULL if all its rows are dying */
} eg_evacuation;

/* Plans the moves in world->evacuations, and makes room. False if memory runs out. */
bool eg_plan_evacuations(eg_world *world);

/* After the rows of the dying are gone: carries out the plan, and frees it. */
void eg_evacuate(eg_world *world);

/* Frees a plan that will not be carried out. */
void eg_forget_evacuations(eg_world *world);

#endif
