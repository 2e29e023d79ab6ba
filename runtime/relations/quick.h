/* The usual pair, made or removed in one piece. With few instructions and no branch on the data, the cache
 * misses of one call overlap with those of the next. Each function does just what the general way in edit.h
 * would, or else does nothing and returns false.
 *
 * The relation's `quick` is not EG_QUICK_NEVER. `symmetric` and `inline_only` are constants; with the second,
 * a run whose links lie in a block is refused, and without it only a long one is. */
#ifndef EG_RELATIONS_QUICK_H
#define EG_RELATIONS_QUICK_H

#include "base/bytes.h"
#include "relations/graph.h"
#include "relations/pairs.h"
#include "relations/views.h"

typedef struct {
    eg_link_run *run;
    eg_link *links;
    uint32_t capacity;
} eg_quick_run;

EG_INLINE bool eg_quick_open(const eg_relation *relation, eg_side side, uint32_t entity, bool symmetric,
                             bool inline_only, eg_quick_run *end) {
    const eg_pages *pages = &relation->graph.runs[symmetric ? EG_SOURCE : side];
    size_t size = symmetric ? EG_SYMMETRIC_RUN_SIZE : EG_DIRECTED_RUN_SIZE;
    if (EG_UNLIKELY(!eg_pages_hold(pages, entity))) return false;
    eg_link_run *run = (eg_link_run *)((char *)eg_page_of(pages, entity) + entity % EG_PAGE_ITEMS * size);
    *end = (eg_quick_run){run, run->links, eg_inline_capacity(size)};
    if (inline_only || !run->capacity) return EG_LIKELY(!run->capacity);
    *end = (eg_quick_run){run, eg_links_of(run), run->capacity};
    return !eg_run_is_long(run);
}

/* Where the link to `other` is, or else at least the count. */
EG_INLINE uint32_t eg_quick_position(eg_quick_run end, uint32_t other, bool symmetric, bool inline_only) {
    if (inline_only || !end.run->capacity)
        return eg_inline_position(
            end.run, eg_inline_capacity(symmetric ? EG_SYMMETRIC_RUN_SIZE : EG_DIRECTED_RUN_SIZE), other);
    uint32_t position = 0;
    while (position < end.run->count && end.links[position].other != other) position++;
    return position;
}

/* Only a key that has been in use is sure to have all its room. */
EG_INLINE bool eg_quick_relate(eg_relation *relation, uint32_t from, uint32_t to, const void *value,
                               bool symmetric, bool inline_only) {
    eg_quick_run out;
    eg_quick_run in;
    if (EG_UNLIKELY(from == to || !relation->graph.first_free ||
                    !eg_quick_open(relation, EG_SOURCE, from, symmetric, inline_only, &out) ||
                    !eg_quick_open(relation, EG_TARGET, to, symmetric, inline_only, &in) ||
                    out.run->count == out.capacity || in.run->count == in.capacity ||
                    eg_quick_position(out, to, symmetric, inline_only) < out.run->count))
        return false;

    uint32_t key = eg_graph_take_key(&relation->graph, from, to);
    out.links[out.run->count++] = (eg_link){to, key};
    in.links[in.run->count++] = (eg_link){from, key};
    eg_record_at(relation->storage, from)->flags |= relation->flag;
    eg_record_at(relation->storage, to)->flags |= relation->flag;
    if (!inline_only) eg_view_forget(relation, out.run);
    if (!inline_only) eg_view_forget(relation, in.run);
    relation->count++;
    eg_bit_set(&relation->present, key);
    eg_tables_note(relation, key);
    if (value) eg_copy_value(eg_pages_item(&relation->values, key), value, relation->values.item_size);
    return true;
}

EG_INLINE bool eg_quick_unrelate(eg_relation *relation, uint32_t from, uint32_t to, bool symmetric,
                                 bool inline_only) {
    eg_quick_run out;
    eg_quick_run in;
    if (EG_UNLIKELY(from == to || !eg_quick_open(relation, EG_SOURCE, from, symmetric, inline_only, &out) ||
                    !eg_quick_open(relation, EG_TARGET, to, symmetric, inline_only, &in)))
        return false;
    uint32_t position_out = eg_quick_position(out, to, symmetric, inline_only);
    uint32_t position_in = eg_quick_position(in, from, symmetric, inline_only);
    if (EG_UNLIKELY(position_out >= out.run->count)) return false;

    uint32_t key = out.links[position_out].key;
    out.links[position_out] = out.links[--out.run->count];
    in.links[position_in] = in.links[--in.run->count];
    eg_graph_free_key(&relation->graph, key);
    relation->count--;
    relation->registered->removals++;
    eg_bit_clear(&relation->present, key);
    eg_tables_note(relation, key);
    if (inline_only) return true;
    eg_view_forget(relation, out.run);
    eg_view_forget(relation, in.run);
    eg_run_settle(relation, EG_SOURCE, out.run);
    eg_run_settle(relation, EG_TARGET, in.run);
    return true;
}

#endif
