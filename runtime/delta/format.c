#include "delta/format.h"

#include <stdio.h>

/* `bytes` is NULL for a fact without a value. */
EG_INLINE uint64_t hash_fact(const eg_difference *fact, eg_entity entity, const char *bytes, size_t size) {
    uint64_t hash = eg_wire_mix(eg_wire_mix(fact->id + fact->kind, entity), fact->target);
    if (EG_UNLIKELY(fact->preceding)) hash = eg_wire_mix(hash, fact->preceding);
    return eg_wire_mix(bytes ? eg_wire_mix_bytes(hash, bytes, size) : hash, 0);
}

EG_INLINE uint64_t hash_facts(const eg_difference *fact, const eg_entity *entities, size_t count,
                              const char *bytes, size_t size) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += hash_fact(fact, entities[i], bytes ? bytes + i * size : NULL, size);
    return sum;
}

/* The usual sizes are constants, so that a value needs no loop of its own. */
static uint64_t hash_sized_facts(const eg_difference *fact, const eg_entity *entities, size_t count,
                                 const char *bytes, size_t size) {
    if (!bytes) return hash_facts(fact, entities, count, NULL, 0);
    switch (size) {
    case 4: return hash_facts(fact, entities, count, bytes, 4);
    case 8: return hash_facts(fact, entities, count, bytes, 8);
    case 12: return hash_facts(fact, entities, count, bytes, 12);
    case 16: return hash_facts(fact, entities, count, bytes, 16);
    default: return hash_facts(fact, entities, count, bytes, size);
    }
}

static bool add_to_digest(void *context, const eg_difference *fact, const eg_entity *entities, size_t count) {
    eg_digest *digest = context;
    if (!eg_step_has_value(fact->kind, fact->type)) {
        const char *name = fact->kind == EG_DIFF_NAMED ? fact->after : NULL;
        digest->sum += hash_sized_facts(fact, entities, count, name, name ? strlen(name) : 0);
        return true;
    }
    if (fact->type != digest->type) digest->is_self_encoding = eg_is_self_encoding(fact->type);
    digest->type = fact->type;
    const char *values = fact->after;
    size_t size = fact->type->size;
    if (digest->is_self_encoding) {
        digest->sum += hash_sized_facts(fact, entities, count, values, size);
        digest->value_bytes += count * size;
        return true;
    }
    const eg_wire_out *encoded = &digest->encoder.out;
    for (size_t i = 0; i < count; i++) {
        if (!eg_encode_value(&digest->encoder, fact->type, values + i * size)) return false;
        digest->sum += hash_fact(fact, entities[i], encoded->size ? encoded->bytes : "", encoded->size);
        digest->value_bytes += encoded->size;
    }
    return true;
}

eg_digest eg_digest_of(const eg_world *world) {
    eg_digest digest = {.encoder.out.world = world};
    eg_access_facts(world, add_to_digest, &digest);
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
