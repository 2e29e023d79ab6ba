#include "delta/format.h"

#include <stdio.h>

static bool add_to_digest(void *context, const eg_difference *fact) {
    eg_digest *digest = context;
    uint64_t hash = eg_wire_mix(eg_wire_mix(fact->id + fact->kind, fact->entity), fact->target);
    if (fact->preceding) hash = eg_wire_mix(hash, fact->preceding);
    if (fact->kind == EG_DIFF_NAMED) hash = eg_wire_mix_bytes(hash, fact->after, strlen(fact->after));
    if (eg_step_has_value(fact->kind, fact->type)) {
        if (fact->type != digest->type) digest->is_self_encoding = eg_is_self_encoding(fact->type);
        digest->type = fact->type;
        const char *bytes = fact->after;
        size_t size = fact->type->size;
        if (!digest->is_self_encoding) {
            if (!eg_encode_value(&digest->encoder, fact->type, fact->after)) return false;
            bytes = digest->encoder.out.bytes;
            size = digest->encoder.out.size;
        }
        hash = eg_wire_mix_bytes(hash, bytes, size);
        digest->value_bytes += size;
    }
    digest->sum += eg_wire_mix(hash, 0);
    return true;
}

eg_digest eg_digest_of(const eg_world *world) {
    eg_digest digest = {.encoder.out.world = world};
    eg_access_compare(NULL, world, false, add_to_digest, &digest);
    eg_wire_free(&digest.encoder.out);
    return digest;
}

eg_status eg_fail_encoding(const eg_world *world, const char *verb, const eg_type *type,
                           const eg_value_encoder *encoder) {
    char reason[512] = "out of memory";
    if (encoder->obstacle)
        snprintf(reason, sizeof reason, "%.128s%s%.128s %s", type->name, encoder->field ? "'s field " : "",
                 encoder->field ? encoder->field : "", encoder->obstacle);
    return eg_access_fail(world, encoder->status, verb, reason);
}
