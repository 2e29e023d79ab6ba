/* Where a world's memory is. The allocator counts the total, and what no part claims is "other". */
#include "relations/adjacency.h"
#include "storage/id_index.h"
#include "storage/sparse.h"
#include "world/errors.h"

#include <stdio.h>

enum { PART_NAME_SIZE = 1024, PART_KINDS = EG_PART_OTHER + 1 };

typedef struct {
    const eg_world *world;
    void (*visit)(const eg_part *part, void *context); /* may be NULL */
    void *context;
    size_t unclaimed;
    size_t bytes[PART_KINDS];
} survey;

static void claim(survey *taken, eg_part part) {
    if (part.bytes > taken->unclaimed) part.bytes = taken->unclaimed; /* it has grown under `visit` */
    taken->unclaimed -= part.bytes;
    taken->bytes[part.kind] += part.bytes;
    if (taken->visit) taken->visit(&part, taken->context);
}

static int print_key(char *text, size_t size, const eg_world *world, const eg_column *column) {
    if (column->key == EG_KEY_INACTIVE) return snprintf(text, size, ", inactive");
    if (!eg_is_pair_key(column->key))
        return snprintf(text, size, ", %s", eg_label_of(world, column->key).text);
    if (!eg_key_target(column->key)) return 0;
    return snprintf(text, size, ", %s %s", column->registered->type->name,
                    eg_label_of(world, eg_entity_at(&world->storage, eg_key_target(column->key))).text);
}

static void claim_archetype(survey *taken, const eg_archetype *archetype) {
    char name[PART_NAME_SIZE];
    size_t length = 0;
    for (uint32_t i = 0; taken->visit && i < archetype->column_count && length < sizeof name; i++)
        length +=
            (size_t)print_key(name + length, sizeof name - length, taken->world, &archetype->columns[i]);
    claim(taken, (eg_part){EG_PART_ARCHETYPE, length ? name + strlen(", ") : "no components",
                           archetype->count, eg_archetype_bytes(archetype)});
}

static size_t archetype_count(const eg_storage *storage) {
    return eg_archetypes_in_use(storage) - EG_BARE;
}

static void claim_indices(survey *taken) {
    const eg_storage *storage = &taken->world->storage;
    const eg_relations *relations = &taken->world->relations;
    claim(taken, (eg_part){EG_PART_INDEX, "entity index", storage->head.record_count - 1,
                           storage->record_capacity * sizeof(eg_record) + eg_dirty_bytes(&storage->moved)});
    claim(taken, (eg_part){EG_PART_INDEX, "ID index", storage->id_index.count, eg_id_index_bytes(storage)});
    claim(taken, (eg_part){EG_PART_INDEX, "archetype index", archetype_count(storage),
                           eg_array_bytes(&storage->archetypes) + eg_map_bytes(&storage->archetypes_by_hash) +
                               storage->slot_table_capacity * sizeof(eg_slot_table)});
    claim(taken, (eg_part){EG_PART_INDEX, "relation index", relations->by_id.count,
                           eg_map_bytes(&relations->by_id) + eg_array_bytes(&relations->kinds) +
                               eg_adjacency_bytes(&relations->kinds_by_entity)});
}

static void take_survey(survey *taken) {
    const eg_world *world = taken->world;
    taken->unclaimed = eg_atomic_load_size(&world->bytes);
    for (uint32_t i = EG_BARE; i < world->storage.archetypes.count; i++)
        if (!eg_archetype_at(&world->storage, i)->freed)
            claim_archetype(taken, eg_archetype_at(&world->storage, i));
    eg_relation_walk walk = eg_relations_of(&world->relations, 0);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));)
        claim(taken, (eg_part){EG_PART_RELATION, taken->visit ? eg_label_of(world, relation->id).text : NULL,
                               relation->count, eg_relation_bytes(relation)});
    claim(taken, (eg_part){EG_PART_RELATION, "spare links", 0, eg_pooled_blocks_bytes(&world->relations)});
    for (uint32_t i = 0; i < world->storage.sparse.count; i++) {
        const eg_sparse *store = world->storage.sparse.items[i];
        claim(taken,
              (eg_part){EG_PART_OTHER, store->registered->type->name, store->count, eg_sparse_bytes(store)});
    }
    claim_indices(taken);
    for (uint32_t i = 0; i < world->caches.count; i++) {
        const eg_query_cache *cache = world->caches.items[i];
        claim(taken, (eg_part){EG_PART_QUERY, cache->query->name, 0, eg_cache_bytes(cache)});
    }
    claim(taken, (eg_part){EG_PART_NAMES, "names", world->names.count, eg_names_bytes(&world->names)});
    claim(taken, (eg_part){EG_PART_OTHER, "other", 0, taken->unclaimed});
}

eg_stats eg_world_stats(const eg_world *world) {
    if (!world) return (eg_stats){0};
    survey taken = {.world = world};
    take_survey(&taken);
    eg_stats stats = {.entities = world->storage.alive_count,
                      .archetypes = archetype_count(&world->storage),
                      .archetype_bytes = taken.bytes[EG_PART_ARCHETYPE],
                      .relation_bytes = taken.bytes[EG_PART_RELATION],
                      .index_bytes = taken.bytes[EG_PART_INDEX],
                      .query_bytes = taken.bytes[EG_PART_QUERY],
                      .name_bytes = taken.bytes[EG_PART_NAMES],
                      .other_bytes = taken.bytes[EG_PART_OTHER]};
    for (int kind = 0; kind < PART_KINDS; kind++) stats.bytes += taken.bytes[kind];
    eg_relation_walk walk = eg_relations_of(&world->relations, 0);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));) stats.pairs += relation->count;
    return stats;
}

void eg_world_parts(eg_world *world, void (*visit)(const eg_part *part, void *context), void *context) {
    if (!world) {
        eg_fail_no_world(EG_CALL("world_parts"));
        return;
    }
    eg_defer_begin(world);
    take_survey(&(survey){.world = world, .visit = visit, .context = context});
    eg_defer_end(world);
}
