/* What differs between two worlds: as bytes that bring a replica up to date, or in words. Link ecsgen::delta.
 */
#ifndef ECSGEN_DELTA_H
#define ECSGEN_DELTA_H

#include <ecsgen/runtime.h>

EG_BEGIN_C

/* Structs, unions and arrays within one another, in one value. */
#define EG_MAX_DELTA_NESTING 1000

/* The bytes that bring a replica from the state of `base` to that of `now`; free(*bytes) afterwards. A NULL
 * base stands for no entities, and sends every resource. */
EG_API eg_status eg_delta_write(eg_world *now, eg_world *base_or_null, void **bytes, size_t *size);

/* All or nothing. Damaged bytes, and a replica that is not in the base's state, are EG_ERR_FORMAT. */
EG_API eg_status eg_delta_apply(eg_world *replica, const void *bytes, size_t size);

/* Prints and counts what differs, to the field. It is 0 exactly when a delta would change nothing. */
EG_API size_t eg_world_diff(eg_world *a, eg_world *b, FILE *out_or_null);

EG_END_C

#endif
