/* The encoding of a value: its data, field after field, without padding and without what is transient. Two
 * values are equal to a delta exactly when their encodings are. */
#ifndef EG_DELTA_VALUES_H
#define EG_DELTA_VALUES_H

#include "delta/wire.h"

#include <ecsgen/detail/walk.h>

/* Whether it is sent and compared whole: a number, raw bytes, or a union whose members nobody has described.
 */
static inline bool eg_is_leaf(const eg_field *field) {
    if (field->kind == EG_KIND_UNION) return !eg_member_count(field);
    return field->kind != EG_KIND_STRUCT && !eg_element_of(field);
}

typedef struct {
    eg_wire_out out;
    const char *field, *obstacle; /* why a value cannot be sent */
    eg_status status;
} eg_value_encoder;

/* Replaces what the encoder holds with the value's encoding. On failure it sets `status`. */
bool eg_encode_value(eg_value_encoder *encoder, const eg_type *type, const void *value);

/* Whether each value of the type is its own encoding. */
bool eg_is_self_encoding(const eg_type *type);

/* Fills in zeroed memory. Whatever the result, eg_free_owned can then free it. Fails with EG_ERR_FORMAT or
 * EG_ERR_MEMORY. */
eg_status eg_decode_value(eg_wire_in *in, const eg_type *type, void *value);

/* Moves a decoded value over a living one, of which only what is transient stays. */
void eg_replace_value(const eg_type *type, void *living, void *decoded);

/* A hash of the options, and of the names, kinds and sizes of the fields that are sent. */
uint64_t eg_layout_hash(const eg_type *type);

#endif
