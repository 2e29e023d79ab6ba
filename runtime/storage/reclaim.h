/* Giving back the memory of archetypes that a world no longer uses.
 *
 * Two things happen unasked, each once enough has been added to pay for a pass over all archetypes.
 *
 * - A sweep frees the archetypes that have had no row since the sweep before. Their indices are then reused,
 *   which decides the order of rows. So a sweep is timed by the archetypes that changes have made, and by
 *   nothing else: not by frames, reads, cached edges or unused room.
 * - Columns that have been far too long since the last such pass are shrunk. No program can see that, so
 *   it is timed by bytes, and waits for a whole frame to show what a frame needs.
 *
 * A steady frame makes no archetype and grows no column, so it sets off neither. */
#ifndef EG_STORAGE_RECLAIM_H
#define EG_STORAGE_RECLAIM_H

#include "storage/archetype.h"

void eg_reclaim_note_archetype(eg_storage *storage, const eg_archetype *made);
void eg_reclaim_note_freed(eg_storage *storage, const eg_archetype *freed);
void eg_reclaim_note_growth(eg_storage *storage, size_t bytes);

void eg_reclaim_now(eg_storage *storage);

/* Columns may move, and empty archetypes and their edges may go. Call it between changes, at places that the
 * changes alone decide: after a direct call, a command or a round of the queue. Not after a read, nor after a
 * batch, whose end depends on the threads. */
static inline void eg_reclaim(eg_storage *storage) {
    if (EG_UNLIKELY(storage->reclaiming.due)) eg_reclaim_now(storage);
}

/* Frees every empty archetype and all unused room, and then does eg_archetypes_compact. */
void eg_storage_trim(eg_storage *storage);

#endif
