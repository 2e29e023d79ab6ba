/* The hash of a world: a sum over its facts, so that the order of rows, of keys and of registration cannot
 * matter. */
#include "relations/pairs.h"
#include "relations/tree.h"
#include "storage/sparse.h"
#include "world/errors.h"

#include <ecsgen/detail/walk.h>

/* The first word of each kind of fact. */
enum { ENTITY = 1, COMPONENT, PAIR, RESOURCE };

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

static uint64_t mix_pieces(uint64_t hash, eg_piece piece);

/* Inline, so that a number costs no call. */
EG_INLINE uint64_t mix_piece(uint64_t hash, eg_piece piece) {
    const eg_field *field = piece.field;
    if (!eg_is_kept(field)) return hash;
    if (eg_is_solid(field)) return mix_bytes(hash, eg_piece_bytes(piece), field->size);
    if (field->bit_width) return mix(hash, eg_integer_get(piece));
    if (field->kind == EG_KIND_FLOAT) return mix_bytes(hash, eg_piece_bytes(piece), eg_data_size(field));
    return mix_pieces(hash, piece);
}

static uint64_t mix_pieces(uint64_t hash, eg_piece piece) {
    const eg_field *field = piece.field;
    eg_pieces pieces = eg_pieces_of(piece);
    if (field->element) {
        /* Empty text is not NULL, but an empty array is: a load makes it so. */
        hash = mix(hash, pieces.left + (!field->selector && eg_pointer_get(piece)));
        if (pieces.left && eg_is_solid(field->element))
            return mix_bytes(hash, pieces.next.holder, pieces.left * field->element->size);
    }
    for (eg_piece inner; eg_next_piece(&pieces, &inner);) hash = mix_piece(hash, inner);
    return hash;
}

/* `value` is NULL without data. */
static uint64_t mix_value(uint64_t hash, const eg_type *type, const void *value) {
    return value ? mix_piece(hash, eg_whole_value(type, value)) : hash;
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

/* The same facts as if the type were in columns. */
static uint64_t hash_sparse(const eg_storage *storage, const eg_sparse *store) {
    const eg_type *type = store->registered->type;
    uint64_t seed = mix(COMPONENT, type->id);
    uint64_t sum = 0;
    for (uint32_t slot = 0; !is_transient(type) && eg_bit_next(&store->present, &slot); slot++)
        sum += mix_value(mix(mix(seed, eg_entity_at(storage, store->holders.items[slot])), true), type,
                         eg_sparse_value(store, slot));
    return sum;
}

/* A symmetric pair is one pair whichever way round it was made. */
static uint64_t hash_pairs(const eg_relation *relation) {
    uint64_t seed = mix(PAIR, relation->id);
    uint64_t sum = 0;
    eg_pair_walk walk = eg_pairs_between(relation, 0, 0);
    for (eg_found_pair pair; eg_next_pair(&walk, &pair);) {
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
    for (uint32_t i = 0; i < storage->sparse.count; i++)
        sum += hash_sparse(storage, storage->sparse.items[i]);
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
