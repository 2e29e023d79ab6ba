/* The values that a graft brings, and the ids in them. */
#include "transfer/graft.h"

#include <ecsgen/detail/walk.h>

static eg_entity new_id(void *graft, eg_entity id) {
    return eg_graft_id(graft, id);
}

void eg_graft_rewrite(eg_graft *graft, const eg_type *type, void *values, size_t count) {
    const eg_type **known = &graft->without_ids[type->id % EG_REMEMBERED_TYPES];
    if (!graft->keeps_ids && *known != type && !eg_map_ids(type, values, count, new_id, graft)) *known = type;
}

void eg_graft_values(eg_graft *graft, const eg_type *type, void *to, const void *from, size_t count) {
    if (graft->duplicates)
        eg_values_duplicate(type, to, from, count);
    else
        memcpy(to, from, count * type->size);
    eg_graft_rewrite(graft, type, to, count);
}
