/* Entities and worlds as text. Entities are indices here. */
#include "inspect/print.h"
#include "relations/pairs.h"
#include "storage/values.h"

#include <inttypes.h>

enum { SHOWN_SOURCES = 32 };

static void dump_value(FILE *out, const eg_world *world, const eg_type *type, const void *value) {
    if (!value) return;
    fputs(" = ", out);
    eg_print_value(out, world, type, value);
}

static void dump_components(FILE *out, const eg_world *world, uint32_t entity) {
    eg_component_walk walk = eg_components_of(&world->storage, entity);
    for (eg_component held; eg_next_component(&walk, &held);) {
        fprintf(out, "  %s", eg_label_of(world, held.id).text);
        if (held.value) dump_value(out, world, held.registered->type, held.value);
        fputs(held.enabled ? "\n" : " (disabled)\n", out);
    }
}

static void dump_pair(FILE *out, const eg_world *world, const eg_relation *relation, const char *arrow,
                      uint32_t other, const void *value) {
    fprintf(out, "  %s %s %s", eg_label_of(world, relation->id).text, arrow,
            eg_label_of(world, eg_entity_at(&world->storage, other)).text);
    dump_value(out, world, relation->type, value);
    fputc('\n', out);
}

/* A pair's value is shown at its source. */
static void dump_pairs(FILE *out, const eg_world *world, const eg_relation *relation, uint32_t entity) {
    eg_pair_walk walk = eg_pairs_of(relation, EG_SOURCE, entity);
    eg_found_pair pair;
    while (eg_next_pair(&walk, &pair))
        dump_pair(out, world, relation, eg_is_symmetric(relation) ? "<->" : "->", pair.to, pair.value);
    if (eg_is_symmetric(relation)) return;

    walk = eg_pairs_of(relation, EG_TARGET, entity);
    for (int i = 0; i < SHOWN_SOURCES && eg_next_pair(&walk, &pair); i++)
        dump_pair(out, world, relation, "<-", pair.from, NULL);
    uint64_t sources = eg_degree(relation, EG_TARGET, entity);
    if (sources > SHOWN_SOURCES)
        fprintf(out, "  %s <- %" PRIu64 " more\n", eg_label_of(world, relation->id).text,
                sources - SHOWN_SOURCES);
}

static void dump_entity(FILE *out, const eg_world *world, uint32_t entity) {
    eg_entity id = eg_entity_at(&world->storage, entity);
    const char *name = eg_name(world, id);
    fprintf(out, "entity %" PRIu64 "%s", id, name ? " " : "");
    if (name) eg_print_text(out, name, strlen(name));
    fputs(eg_archetype_of(&world->storage, entity)->inactive ? " (inactive)\n" : "\n", out);
    dump_components(out, world, entity);
    eg_relation_walk walk = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));)
        dump_pairs(out, world, relation, entity);
}

eg_status eg_dump_entity(const eg_world *world, eg_entity entity, FILE *out) {
    eg_call call = EG_CALL("dump_entity");
    if (!world) return eg_fail_no_world(call);
    if (!out) out = stderr;
    if (eg_alive(world, entity))
        dump_entity(out, world, eg_index_of(entity));
    else
        fprintf(out, "%s is not a living entity\n", eg_label_of(world, entity).text);
    return eg_finish_printing(out, world, call);
}

eg_status eg_dump_world(const eg_world *world, FILE *out) {
    eg_call call = EG_CALL("dump_world");
    if (!world) return eg_fail_no_world(call);
    if (!out) out = stderr;
    eg_stats stats = eg_world_stats(world);
    fprintf(out, "entities: %" PRIu64 ", archetypes: %" PRIu64 ", pairs: %" PRIu64 ", bytes: %" PRIu64 "\n",
            (uint64_t)stats.entities, (uint64_t)stats.archetypes, (uint64_t)stats.pairs,
            (uint64_t)stats.bytes);
    const eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < storage->types.count; i++) {
        const eg_registered *registered = storage->types.items[i];
        if (!registered->resource) continue;
        fprintf(out, "resource %s", registered->type->name);
        dump_value(out, world, registered->type, registered->resource);
        fputc('\n', out);
    }
    for (uint32_t index = 1; index < storage->head.record_count && !ferror(out); index++)
        if (!(eg_record_at(storage, index)->flags & EG_FLAG_FREE)) dump_entity(out, world, index);
    return eg_finish_printing(out, world, call);
}
