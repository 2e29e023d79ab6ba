/* A world's pairs as a Graphviz graph. Entities are indices here, and name the nodes. */
#include "inspect/print.h"
#include "relations/pairs.h"

#include <inttypes.h>

enum { SHOWN_CHARACTERS = 80 };

/* In a label Graphviz gives meaning to backslashes and to HTML entities, and it refuses broken UTF-8. */
static void print_escaped(FILE *out, const char *text) {
    size_t size = strlen(text);
    size_t at = 0;
    for (int shown = 0; at < size && shown < SHOWN_CHARACTERS; shown++) {
        size_t length = eg_printable_size(text + at, size - at);
        if (text[at] == '"' || text[at] == '\\') fputc('\\', out);
        if (text[at] == '&')
            fputs("&amp;", out);
        else if (length)
            fwrite(text + at, 1, length, out);
        else
            fputs(text[at] == '\n' ? "\\n" : "?", out);
        at += length ? length : 1;
    }
    if (at < size) fputs("...", out);
}

static void print_attributes(FILE *out, const eg_world *world, eg_entity id, const char *others) {
    fputs(" [label=\"", out);
    if (eg_name(world, id))
        print_escaped(out, eg_name(world, id));
    else
        fprintf(out, "%" PRIu64, id);
    fprintf(out, "\"%s];\n", others);
}

static bool is_in_a_pair(const eg_relations *relations, uint32_t entity) {
    eg_relation_walk walk = eg_relations_of(relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&walk));)
        if (eg_is_on_side(relation, EG_SOURCE, entity) || eg_is_on_side(relation, EG_TARGET, entity))
            return true;
    return false;
}

eg_status eg_dump_dot(const eg_world *world, FILE *out) {
    eg_call call = EG_CALL("dump_dot");
    if (!world) return eg_fail_no_world(call);
    if (!out) out = stderr;
    const eg_storage *storage = &world->storage;
    fputs("digraph world {\n    node [shape=box];\n", out);
    for (uint32_t index = 1; index < storage->head.record_count; index++) {
        if (!is_in_a_pair(&world->relations, index)) continue;
        fprintf(out, "    e%" PRIu32, index);
        print_attributes(out, world, eg_entity_at(storage, index),
                         eg_archetype_of(storage, index)->inactive ? ", style=dashed" : "");
    }
    eg_match_walk walk = eg_pairs_matching(&world->relations, 0, NULL, 0);
    for (eg_found_pair pair; eg_next_match(&walk, &pair);) {
        fprintf(out, "    e%" PRIu32 " -> e%" PRIu32, pair.from, pair.to);
        print_attributes(out, world, walk.pairs.relation->id,
                         eg_is_symmetric(walk.pairs.relation) ? ", dir=none" : "");
    }
    fputs("}\n", out);
    return eg_finish_printing(out, world, call);
}
