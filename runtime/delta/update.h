/* A delta that has been read, and has not touched the replica yet. Changes of structure are made in a draft,
 * through the usual calls, which refuse whatever would make a world invalid. Values wait in a list. */
#ifndef EG_DELTA_UPDATE_H
#define EG_DELTA_UPDATE_H

#include "delta/format.h"

typedef struct {
    const eg_type *type;
    eg_entity entity, target;
    size_t offset; /* in `value_bytes` */
    bool replaces; /* the replica has such a value already */
} eg_new_value;

typedef struct {
    eg_world *replica;
    eg_draft_world *draft;           /* NULL while only values change */
    eg_wire_out values, value_bytes; /* eg_new_value, and what they hold */
    eg_status status;
    char reason[256];
} eg_update;

/* Notes the first failure, and returns false. */
EG_PRINTF(3, 4) bool eg_update_fail(eg_update *update, eg_status status, const char *format, ...);

/* Reads the steps. Patches may rebuild at most `patch_budget` bytes, so that a few cannot ask for many. */
bool eg_update_read(eg_update *update, eg_wire_in steps, uint64_t patch_budget);

/* Where a world has that value, or NULL. */
const void *eg_value_in(const eg_world *world, const eg_new_value *value);

#endif
