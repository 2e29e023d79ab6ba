/* Working out the keys of an archetype, in the storage's scratch list. Those that return false or NULL have
 * run out of memory. */
#ifndef EG_STORAGE_KEY_SET_H
#define EG_STORAGE_KEY_SET_H

#include "storage/archetype.h"

/* Starts from an archetype's keys. */
bool eg_key_set_begin(eg_storage *storage, const eg_archetype *archetype);

/* Adds a key with all that it brings; see eg_edge_adding. */
bool eg_key_set_add(eg_storage *storage, uint64_t key);

/* A wildcard key takes all its pairs along. */
void eg_key_set_remove(eg_storage *storage, uint64_t key);

void eg_key_set_remove_dying(eg_storage *storage);

eg_archetype *eg_key_set_archetype(eg_storage *storage);

#endif
