/* Writing pairs, relation by relation. */
#include "scene/writer.h"

#include <ecsgen/detail/descriptors.h>

static int compare_pairs(const void *a, const void *b) {
    const eg_pair *x = a;
    const eg_pair *y = b;
    if (x->relation != y->relation) return eg_order_ids(x->relation, y->relation);
    return x->from != y->from ? eg_order_ids(x->from, y->from) : eg_order_ids(x->to, y->to);
}

/* The pairs of one saved entity. */
typedef struct {
    eg_writer *writer;
    eg_entity entity;
    bool is_tree;
} visit;

/* A pair of two saved entities is written once: at its source, or in a tree at its parent, which knows the
 * order. */
static bool is_written(const visit *at, const eg_pair *pair) {
    const eg_writer *writer = at->writer;
    bool is_its_turn = (at->is_tree ? pair->to : pair->from) == at->entity;
    if (!writer->is_partial) return is_its_turn;
    if (!(pair->relation & EG_TYPE_BIT) && !eg_is_saved(writer, pair->relation)) return false;
    eg_entity other = pair->from == at->entity ? pair->to : pair->from;
    if (eg_is_saved(writer, other)) return is_its_turn;
    return !(at->is_tree && is_its_turn) && eg_goes_by_name(writer, other);
}

static bool keep_pair(void *context, const eg_pair *pair) {
    const visit *at = context;
    return !is_written(at, pair) || eg_list_push(at->writer->job, &at->writer->pairs, *pair);
}

/* The section of relations, and in it the array of the one whose pairs are being written. */
typedef struct {
    eg_section relations;
    eg_entity current;
    eg_group pairs;
} pair_lists;

static bool write_pair(eg_writer *writer, pair_lists *lists, const eg_type *type, const eg_pair *pair) {
    eg_output *out = &writer->out;
    if (pair->relation != lists->current) {
        if (lists->current) eg_end_group(out, &lists->pairs);
        lists->current = pair->relation;
        eg_begin_in_section(out, &lists->relations);
        eg_put_key(out, type, pair->relation);
        lists->pairs = eg_begin_group(out, '[', 1);
    }
    eg_begin_item(out, &lists->pairs);
    eg_group members = eg_begin_group(out, '{', 0);
    eg_begin_member(out, &members, "from");
    eg_write_entity_id(writer, pair->from);
    eg_begin_member(out, &members, "to");
    eg_write_entity_id(writer, pair->to);
    if (pair->value) {
        eg_begin_member(out, &members, "value");
        if (!eg_write_value(writer, type, pair->value, pair->from)) return false;
    }
    eg_end_group(out, &members);
    return eg_output_flush(out, false);
}

/* With NULL, the pairs of all kinds, which are sorted together. Others are written entity by entity. */
static bool write_relation(eg_writer *writer, pair_lists *lists, const eg_type *type) {
    for (size_t i = 0; i < writer->saved.count; i++) {
        visit at = {writer, writer->saved.items[i], type && type->options & EG_OPTION_TREE};
        if (!eg_access_pairs(writer->job->world, at.entity, type, keep_pair, &at)) return false;
        if (!type && i + 1 < writer->saved.count) continue;
        if (!at.is_tree) eg_list_sort(&writer->pairs, compare_pairs);
        for (size_t k = 0; k < writer->pairs.count; k++)
            if (!write_pair(writer, lists, type, &writer->pairs.items[k])) return false;
        writer->pairs.count = 0;
    }
    return true;
}

bool eg_write_relations(eg_writer *writer, eg_group *scene) {
    pair_lists lists = {.relations = {.outer = scene, .key = "relations", .opener = '{'}};
    for (size_t i = 0; i < writer->types.count; i++) {
        const eg_type *type = writer->types.items[i];
        if (type->role == EG_ROLE_RELATION && eg_related(writer->job->world, EG_ANY, type->id, EG_ANY) &&
            !write_relation(writer, &lists, type))
            return false;
    }
    if (!write_relation(writer, &lists, NULL)) return false;
    if (lists.current) eg_end_group(&writer->out, &lists.pairs);
    eg_end_section(&writer->out, &lists.relations);
    return true;
}
