/* Making one world's relations an exact copy of another's: the same pairs under the same pair ids, in the
 * same order everywhere, and the same pair ids to come. Every relation that the source declares is declared
 * in the destination.
 *
 * Derived data is not copied. The destination's tables are told which pairs differ, so the next loop repairs
 * those alone, and a world that only holds snapshots never has tables. */
#ifndef EG_RELATIONS_COPY_H
#define EG_RELATIONS_COPY_H

#include "relations/relation.h"

/* If memory runs out it returns false, and nothing has changed. Otherwise eg_relations_copy must follow. */
bool eg_relations_reserve_copy(eg_relations *to, const eg_relations *from);

void eg_relations_copy(eg_relations *to, const eg_relations *from);

/* Whether anything is derived from the places of entities. */
bool eg_relations_have_tables(const eg_relations *relations);

#endif
