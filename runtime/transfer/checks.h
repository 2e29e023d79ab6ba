/* What cloning, merging and copying all check. Their failures go to the receiving world's handler. */
#ifndef EG_TRANSFER_CHECKS_H
#define EG_TRANSFER_CHECKS_H

#include "world/errors.h"

/* Why a transfer has stopped. It is told only after everything is undone. */
typedef struct {
    eg_status status;
    const eg_type *type; /* with EG_ERR_INVALID */
    const char *reason;  /* follows the type's name */
} eg_failure;

/* Notes that memory has run out unless `has_memory`, which it returns. */
static inline bool eg_check_memory(eg_failure *failure, bool has_memory) {
    if (!has_memory) failure->status = EG_ERR_MEMORY;
    return has_memory;
}

/* Whether `to` has the type, with the same layout. */
bool eg_check_receives(eg_failure *failure, const eg_world *to, const eg_type *type);

/* Whether values of the type can be duplicated. */
bool eg_check_copies(eg_failure *failure, const eg_type *type);

eg_status eg_fail_transfer(const eg_world *to, eg_call call, const eg_failure *failure);

/* Both worlds are there, and nothing is open in either. */
eg_status eg_require_both_idle(const eg_world *to, const eg_world *from, eg_call call);

#endif
