/* The values that a graft brings, and the ids in them. */
#include "transfer/graft.h"

#include <ecsgen/detail/walk.h>

static eg_entity new_id(void *graft, eg_entity id) {
    return eg_graft_id(graft, id);
}

void eg_graft_rewrite(const eg_graft *graft, const eg_type *type, void *values, size_t count) {
    if (!graft->keeps_ids) eg_map_ids(type, values, count, new_id, (void *)graft);
}

void eg_graft_values(const eg_graft *graft, const eg_type *type, void *to, const void *from, size_t count) {
    if (graft->duplicates)
        eg_values_duplicate(type, to, from, count);
    else
        memcpy(to, from, count * type->size);
    eg_graft_rewrite(graft, type, to, count);
}
