/* Making one storage an exact copy of another: the same records, archetype indices, rows and ID index order,
 * and the same indices to come. Every type of the source is registered in the destination.
 *
 * The destination keeps the archetypes that the source has too, with their memory and edges, and gives them
 * the source's indices. `counterparts` says, by index in the source, which they are. */
#ifndef EG_STORAGE_COPY_H
#define EG_STORAGE_COPY_H

#include "storage/storage.h"

/* False if memory runs out. Follow it with one of the two below, and after false with the first. */
bool eg_storage_reserve_copy(eg_storage *to, const eg_storage *from, eg_index_array *counterparts);

void eg_storage_cancel_copy(eg_storage *to, const eg_index_array *counterparts);

/* With `log_moves`, an entity whose place differs counts as moved. Returns whether an archetype has changed
 * its index, which its place in the log does not tell. */
bool eg_storage_copy(eg_storage *to, const eg_storage *from, eg_index_array *counterparts, bool log_moves);

#endif
