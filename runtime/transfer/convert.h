/* Carrying a value over to another layout of its type, by the rules of scenes: fields and enumerators go by
 * name, and numbers must fit. But what is gone is left out, and pointers and transient fields are kept. */
#ifndef EG_TRANSFER_CONVERT_H
#define EG_TRANSFER_CONVERT_H

#include "base/array.h"

#include <ecsgen/detail/walk.h>

typedef struct {
    eg_piece piece;
    void *block; /* if not NULL, only this is to be freed */
} eg_leftover;

/* The old values stay whole until eg_conversion_end. Start with the allocator, and zeros. */
typedef struct {
    const eg_allocator *allocator;
    EG_ARRAY(void *) new_arrays;     /* to free if the conversions are given up */
    EG_ARRAY(eg_leftover) leftovers; /* of the old values, to free otherwise */
    bool has_lost_field;
    eg_status status;
    const char *field; /* that does not fit */
} eg_conversion;

/* Whether the bytes of one mean the same in the other. */
bool eg_same_shape(const eg_field *a, const eg_field *b);

/* Fills in memory that holds no value. Fails with EG_ERR_FORMAT or EG_ERR_MEMORY in `status`. */
bool eg_convert_value(eg_conversion *conversion, const eg_type *type, void *value, eg_piece old);

void eg_conversion_end(eg_conversion *conversion, bool keeps_new_values);

/* Whether a list of earlier names, which may be NULL, has this one. */
bool eg_was_named(const char *const *was, const char *name);

#endif
