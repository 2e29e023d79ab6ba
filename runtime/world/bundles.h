/* What spawning and inserting have in common. */
#ifndef EG_WORLD_BUNDLES_H
#define EG_WORLD_BUNDLES_H

#include "storage/edges.h"
#include "world/queue.h"

/* The world is there, and has every member's type. */
bool eg_knows_bundle(const eg_world *world, const eg_bundle *bundle);

/* Drops `count` values, and tells why the call cannot go on: the bundle is not known.
 * Returns EG_OK if the reason is another, which the caller then tells. */
EG_COLD eg_status eg_refuse_bundle(const eg_world *world, eg_call call, const eg_bundle *bundle,
                                   const void *values, size_t count);

static inline eg_request eg_bundle_request(const eg_change_kind *kind, const eg_bundle *bundle, eg_entity id,
                                           size_t size, const void *value) {
    return (eg_request){kind, bundle, id, size, value, bundle->size, bundle->alignment};
}

/* Drops the members of `count` values that the world refuses. */
void eg_bundle_drop(const eg_bundle *bundle, const void *values, size_t count);

/* NULL if memory runs out. */
static inline eg_edge *eg_bundle_edge(eg_storage *storage, eg_archetype *from, const eg_bundle *bundle) {
    eg_edge *edge = eg_map_pointer(&from->adding, bundle->id);
    return edge ? edge : eg_edge_make_bundle(storage, from, bundle);
}

#endif
