/* The usual pair, made or removed in one piece: its relation is_plain, and both its runs hold their links
 * themselves. With few instructions and no branch on the data, the cache misses of one call overlap with the
 * next call's. Each of these does just what the general way in edit.h would, or nothing, and returns false.
 */
#ifndef EG_RELATIONS_QUICK_H
#define EG_RELATIONS_QUICK_H

#include "base/bytes.h"
#include "relations/graph.h"
#include "relations/pairs.h"
#include "relations/tables.h"

/* Finds both runs, and where the link is in the source's. */
EG_INLINE bool eg_quick_find(const eg_relation *relation, uint32_t from, uint32_t to, eg_link_run **out,
                             eg_link_run **in, uint32_t *position) {
    const eg_pages *sources = &relation->graph.runs[EG_SOURCE];
    const eg_pages *targets = &relation->graph.runs[eg_stored_side(relation, EG_TARGET)];
    if (EG_UNLIKELY(!relation->is_plain || from == to || !eg_pages_hold(sources, from) ||
                    !eg_pages_hold(targets, to)))
        return false;
    *out = eg_pages_item(sources, from);
    *in = eg_pages_item(targets, to);
    if (EG_UNLIKELY((*out)->capacity | (*in)->capacity)) return false;
    *position = eg_inline_position(*out, relation->graph.inline_capacity[EG_SOURCE], to);
    return true;
}

/* Only a key that has been in use is sure to have all its room. */
EG_INLINE bool eg_quick_relate(eg_relation *relation, uint32_t from, uint32_t to, const void *value) {
    eg_graph *graph = &relation->graph;
    eg_link_run *out = NULL;
    eg_link_run *in = NULL;
    uint32_t position = 0;
    if (EG_UNLIKELY(!graph->first_free || !eg_quick_find(relation, from, to, &out, &in, &position) ||
                    position < out->count || out->count == graph->inline_capacity[EG_SOURCE] ||
                    in->count == graph->inline_capacity[EG_TARGET] || relation->registered->watched))
        return false;

    uint32_t key = eg_graph_take_key(graph, from, to);
    out->links[out->count++] = (eg_link){to, key};
    in->links[in->count++] = (eg_link){from, key};
    eg_record_at(relation->storage, from)->flags |= relation->flag;
    eg_record_at(relation->storage, to)->flags |= relation->flag;
    relation->count++;
    eg_bit_set(&relation->present, key);
    eg_tables_note(relation, key);
    if (value) eg_copy_value(eg_pages_item(&relation->values, key), value, relation->values.item_size);
    return true;
}

EG_INLINE bool eg_quick_unrelate(eg_relation *relation, uint32_t from, uint32_t to) {
    eg_link_run *out = NULL;
    eg_link_run *in = NULL;
    uint32_t position = 0;
    if (EG_UNLIKELY(!eg_quick_find(relation, from, to, &out, &in, &position) || position >= out->count))
        return false;

    uint32_t key = out->links[position].key;
    uint32_t position_in = eg_inline_position(in, relation->graph.inline_capacity[EG_TARGET], from);
    out->links[position] = out->links[--out->count];
    in->links[position_in] = in->links[--in->count];
    eg_graph_free_key(&relation->graph, key);
    relation->count--;
    eg_bit_clear(&relation->present, key);
    eg_tables_note(relation, key);
    if (EG_UNLIKELY(relation->type->internal.drop))
        eg_value_drop(relation->type, eg_pair_value(relation, key));
    return true;
}

#endif
