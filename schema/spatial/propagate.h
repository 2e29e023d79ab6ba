/* Passing a property down the tree, at the cost of what has changed.
 *
 * A holder is an active node that has the property. Its result depends on its own value and on the result of
 * the nearest holder above it. */
#ifndef EG_SPATIAL_PROPAGATE_H
#define EG_SPATIAL_PROPAGATE_H

#include "spatial.ecs.h"

typedef struct eg_spatial_walk eg_spatial_walk;

typedef struct {
    eg_entity (*id)(void);
    size_t (*count_holders)(eg_world *world);
    size_t (*count_changes)(eg_world *world);
    /* Consumes the changes, handing them to eg_spatial_visit. */
    void (*visit_changes)(eg_world *world, eg_spatial_walk *walk);
    /* Returns whether the result is new. `above` is the nearest holder, or EG_NONE. */
    bool (*update)(eg_world *world, eg_entity holder, eg_entity above);
    /* Parents first. Returns how many holders it reached. */
    size_t (*update_all)(eg_world *world);
} eg_spatial_property;

/* `answered` is the property's own count of removals, which lasts from run to run. */
void eg_spatial_propagate(eg_world *world, const eg_spatial_property *property, uint64_t *answered);

/* Updates nodes whose value or parent may have changed, and what follows from them. */
void eg_spatial_visit(eg_spatial_walk *walk, const eg_entity *nodes, size_t count);

#endif
