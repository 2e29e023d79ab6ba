/* What spawning and inserting have in common. */
#ifndef EG_WORLD_BUNDLES_H
#define EG_WORLD_BUNDLES_H

#include "storage/edges.h"
#include "world/errors.h"

/* The world is there, and has every member's type. */
eg_status eg_require_bundle(const eg_world *world, eg_call call, const eg_bundle *bundle);

/* Drops the members of `count` values that the world refuses. */
void eg_bundle_drop(const eg_bundle *bundle, const void *values, size_t count);

/* NULL if memory runs out. */
static inline eg_edge *eg_bundle_edge(eg_storage *storage, eg_archetype *from, const eg_bundle *bundle) {
    eg_edge *edge = eg_map_pointer(&from->adding, bundle->id);
    return edge ? edge : eg_edge_make_bundle(storage, from, bundle);
}

#endif
