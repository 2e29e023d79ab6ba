/* Shared components, which an entity without its own takes from the nearest one up the relation that says
 * `inherits`. Entities are indices here. */
#ifndef EG_RELATIONS_INHERIT_H
#define EG_RELATIONS_INHERIT_H

#include "relations/tree.h"
#include "storage/values.h"

/* The entity's own value, or else the nearest one above it, or NULL. */
static inline void *eg_inherited_value(const eg_relations *relations, const eg_type *type, uint32_t entity) {
    eg_component found;
    for (; entity; entity = relations->is_a ? eg_parent_of(relations->is_a, entity) : 0)
        if (eg_find_component(relations->storage, entity, type->id, &found)) return found.value;
    return NULL;
}

#endif
