/* The hash of a world: a sum over its facts, so that the order of rows, of keys and of registration cannot
 * matter. The recursion is as deep as a type's declaration. */
#include "relations/pairs.h"
#include "relations/tree.h"
#include "world/errors.h"

#include <float.h>

/* The first word of each kind of fact. */
enum { ENTITY = 1, COMPONENT, PAIR, RESOURCE };

/* An x87 long double is ten bytes and then padding. */
enum { X87_DIGITS = 64, X87_SIZE = 10 };

static inline uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ hash >> 32) * UINT64_C(0xbf58476d1ce4e5b9) + word;
    hash = (hash ^ hash >> 29) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

static uint64_t mix_bytes(uint64_t hash, const char *bytes, size_t size) {
    uint64_t word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; size; size--) word = word << 8 | (unsigned char)bytes[size - 1];
    return mix(hash, word);
}

static bool has_padded_float(const eg_field *field) {
    return LDBL_MANT_DIG == X87_DIGITS && field->kind == EG_KIND_FLOAT && field->size == sizeof(long double);
}

/* Whether each of its bytes counts. */
static bool is_plain(const eg_field *field) {
    return !field->field_count && field->kind != EG_KIND_POINTER && field->kind != EG_KIND_STRUCT &&
           !has_padded_float(field);
}

static uint64_t mix_field(uint64_t hash, const eg_field *field, const char *holder) {
    const char *value = holder + field->offset;
    if (field->transient || field->kind == EG_KIND_POINTER) return hash;
    if (field->bit_width) return mix(hash, field->read_bits(holder));
    if (has_padded_float(field)) return mix_bytes(hash, value, X87_SIZE);
    if (is_plain(field) || (field->kind == EG_KIND_ARRAY && is_plain(field->fields)))
        return mix_bytes(hash, value, field->size);
    if (field->kind == EG_KIND_ARRAY)
        for (size_t i = 0; i < field->length; i++)
            hash = mix_field(hash, field->fields, value + i * field->fields->size);
    else
        for (size_t i = 0; i < field->field_count; i++) hash = mix_field(hash, &field->fields[i], value);
    return hash;
}

/* `value` is NULL without data. */
static uint64_t mix_value(uint64_t hash, const eg_type *type, const void *value) {
    return value ? mix_field(hash, type->layout, value) : hash;
}

static bool is_transient(const eg_type *type) {
    return type && type->options & EG_OPTION_TRANSIENT;
}

static uint64_t hash_entities(const eg_storage *storage) {
    uint64_t sum = 0;
    for (uint32_t index = 1; index < storage->head.record_count; index++)
        if (!(eg_record_at(storage, index)->flags & EG_FLAG_FREE))
            sum += mix(mix(ENTITY, eg_entity_at(storage, index)), eg_archetype_of(storage, index)->inactive);
    return sum;
}

static uint64_t hash_column(const eg_archetype *archetype, const eg_column *column) {
    const eg_type *type = column->registered ? column->registered->type : NULL;
    if (is_transient(type) || !(eg_is_type_id(column->key) || eg_is_entity_key(column->key))) return 0;
    uint64_t seed = mix(COMPONENT, column->key);
    uint64_t sum = 0;
    for (uint32_t row = 0; row < archetype->count; row++)
        sum += mix_value(mix(mix(seed, archetype->entities[row]), eg_column_enabled(column, row)), type,
                         column->size ? eg_column_value(column, row) : NULL);
    return sum;
}

/* A symmetric pair is one pair whichever way round it was made. */
static uint64_t hash_pairs(const eg_relation *relation) {
    uint64_t seed = mix(PAIR, relation->id);
    uint64_t sum = 0;
    eg_pair_walk walk = eg_pairs_between(relation, 0, 0);
    for (eg_found pair; eg_next_pair(&walk, &pair);) {
        bool turn = eg_is_symmetric(relation) && pair.from > pair.to;
        uint64_t hash = mix(mix(seed, turn ? pair.to : pair.from), turn ? pair.from : pair.to);
        if (relation->store == EG_STORE_TREE) hash = mix(hash, eg_node_at(relation, pair.from)->next);
        sum += mix_value(hash, relation->type, pair.value);
    }
    return sum;
}

uint64_t eg_world_hash(eg_world *world) {
    if (!world) {
        eg_fail_no_world(EG_CALL("world_hash"));
        return 0;
    }
    const eg_storage *storage = &world->storage;
    uint64_t sum = hash_entities(storage);
    for (uint32_t i = 0; i < storage->archetypes.count; i++) {
        const eg_archetype *archetype = eg_archetype_at(storage, i);
        for (uint32_t k = 0; k < archetype->column_count; k++)
            sum += hash_column(archetype, &archetype->columns[k]);
    }
    eg_relation_walk walk = eg_relations_of(&world->relations, 0);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));)
        if (!is_transient(relation->type)) sum += hash_pairs(relation);
    for (uint32_t i = 0; i < storage->types.count; i++) {
        const eg_registered *registered = storage->types.items[i];
        if (registered->resource && !is_transient(registered->type))
            sum += mix_value(mix(RESOURCE, registered->type->id), registered->type, registered->resource);
    }
    return mix(sum, storage->alive_count);
}
