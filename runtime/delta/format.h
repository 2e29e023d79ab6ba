/* The bytes of a delta.
 *
 *   delta     "eg" VERSION has_base [digest:8] step... checksum:8
 *   step      varint(zigzag(entity's index - that of the step before) * 2 + has_heading) [heading] rest
 *   heading   kind, with EG_PATCHED if its values are patches; and for a kind with an id, a reference.
 *             It holds until the next one.
 *   reference varint: 0 and an entity's index; or 1, a type's id:8 and layout hash:8; or 2 + the number of a
 *             type that came before
 *   rest      the generation of a new entity, the index of a target, a name, or a value, as the kind needs
 *   patch     varint(bytes that stay) varint(bytes that follow) bytes... over the old encoding, to its end
 *
 * A step is one eg_difference. */
#ifndef EG_DELTA_FORMAT_H
#define EG_DELTA_FORMAT_H

#include "delta/values.h"

#define EG_DELTA_MAGIC "eg\1"

enum { EG_DELTA_MAGIC_SIZE = 3, EG_PATCHED = 0x80 };
enum { EG_ENTITY_REFERENCE, EG_NEW_TYPE_REFERENCE, EG_FIRST_KNOWN_TYPE };

static inline bool eg_step_has_target(eg_difference_kind kind) {
    return kind == EG_DIFF_PAIR_REMOVED || (kind >= EG_DIFF_PAIR_ADDED && kind <= EG_DIFF_MADE_LAST);
}

static inline bool eg_step_has_id(eg_difference_kind kind) {
    return eg_step_has_target(kind) || (kind >= EG_DIFF_REMOVED && kind <= EG_DIFF_ENABLED) ||
           kind == EG_DIFF_RESOURCE;
}

static inline bool eg_step_has_value(eg_difference_kind kind, const eg_type *type) {
    return type && type->size &&
           (kind == EG_DIFF_ADDED || kind == EG_DIFF_CHANGED || kind == EG_DIFF_PAIR_ADDED ||
            kind == EG_DIFF_PAIR_CHANGED || kind == EG_DIFF_RESOURCE);
}

/* Tells a replica that is not in the base's state. Unlike eg_world_hash it is the same on every machine, and
 * covers names and the way round of symmetric pairs. */
typedef struct {
    eg_value_encoder encoder; /* has the failure, if any */
    const eg_type *type;      /* of the last value */
    bool is_self_encoding;
    uint64_t sum, value_bytes;
} eg_digest;

eg_digest eg_digest_of(const eg_world *world);

/* Tells the handler why a value of the type could not be encoded. */
eg_status eg_fail_encoding(const eg_world *world, const char *verb, const eg_type *type,
                           const eg_value_encoder *encoder);

#endif
