/* The pointers of a row that lead to shared components. */
#include "query/walk.h"
#include "relations/inherit.h"

void eg_locate_inherited(const eg_walk *walk, const eg_query_field *field, const eg_value *places,
                         eg_value *pointers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        eg_place place = places[i].place;
        const eg_archetype *archetype = eg_archetype_at(walk->relations->storage, place.archetype);
        uint32_t entity = place.archetype == EG_NOWHERE ? 0 : eg_index_of(archetype->entities[place.row]);
        pointers[i].data = eg_inherited_value(walk->relations, field->type, entity);
    }
}
