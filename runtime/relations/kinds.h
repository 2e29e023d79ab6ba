/* Which kinds of relation each entity is in. There may be any number of kinds, so unlike declared relations
 * they cannot be told from a record's flags.
 *
 * An entity has a list with an entry for each such kind. Its lists in that kind end with the position of the
 * entry, so that leaving a kind takes no search. */
#ifndef EG_RELATIONS_KINDS_H
#define EG_RELATIONS_KINDS_H

#include "relations/adjacency.h"

/* The relation at this position in the entity's list. */
eg_relation *eg_kind_at(const eg_relations *relations, uint32_t entity, uint32_t position);
uint32_t eg_kind_count(const eg_relations *relations, uint32_t entity);

/* Makes room for each of the two to be in one more kind. */
bool eg_kinds_reserve(eg_relations *relations, uint32_t from, uint32_t to);

/* The entity's list on this side has got its first link. `with_opposite`: so has its other list, just now. */
void eg_kind_enter(eg_relation *kind, eg_side side, uint32_t entity, bool with_opposite);

/* The entity's list on this side has lost its last link. */
void eg_kind_leave(eg_relation *kind, eg_side side, uint32_t entity);

#endif
