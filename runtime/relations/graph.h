/* The store of every relation that is neither a tree nor fragmenting.
 *
 * A pair is found by searching one of its two lists. Only a pair between two long lists is hashed, and only
 * in a long list is its position kept, so the usual small degrees cost no upkeep. */
#ifndef EG_RELATIONS_GRAPH_H
#define EG_RELATIONS_GRAPH_H

#include "base/platform_simd.h"
#include "relations/adjacency.h"

#define EG_NO_PAIR UINT32_MAX

void eg_graph_init(eg_relation *relation);
void eg_graph_free(eg_relation *relation);
size_t eg_graph_bytes(const eg_relation *relation);

/* Renumbers the pair ids so that none is free, and gives back what is then unused. */
void eg_graph_trim(eg_relation *relation);

/* Where the link to `other` is, or else at least the count. Where a search would stop cannot be predicted, so
 * 3 or 7 inline links are compared at once, with the list's header as one more. */
EG_INLINE uint32_t eg_link_position(const eg_adjacency *adjacency, eg_link_list *list, uint32_t other) {
#ifdef EG_HAS_SIMD
    if (EG_LIKELY(!list->capacity && adjacency->inline_links >= 3)) {
        uint32_t matches = eg_four_matches(list, other) >> 1;
        if (adjacency->inline_links == 7) matches |= eg_four_matches(list->links + 3, other) << 3;
        return eg_lowest_bit(matches | UINT32_C(1) << 7);
    }
#endif
    (void)adjacency;
    const eg_link *links = eg_links_of(list);
    uint32_t position = 0;
    while (position < list->count && links[position].other != other) position++;
    return position;
}

EG_INLINE const eg_adjacency *eg_adjacency_on(const eg_relation *relation, eg_side side) {
    return relation->graph.sides[side];
}

/* eg_link_position, or 0 for a list that is missing or too long to search. */
EG_INLINE uint32_t eg_short_position(const eg_relation *relation, eg_side side, eg_link_list *list,
                                     uint32_t other) {
    return EG_LIKELY(list && !eg_list_is_long(list))
               ? eg_link_position(eg_adjacency_on(relation, side), list, other)
               : 0;
}

/* The rarer halves of the functions below: for a pair with a long list, or of a kind. */
uint32_t eg_graph_find_long(const eg_relation *relation, uint32_t from, uint32_t to);
void eg_graph_index_pair(eg_relation *relation, uint32_t from, uint32_t to);
uint32_t eg_graph_unindex_link(eg_relation *relation, eg_side side, uint32_t entity, eg_link link);
void eg_graph_after_remove(eg_relation *relation, uint32_t from, uint32_t to);
void eg_graph_empty_list(eg_relation *relation, eg_side side, uint32_t entity);

/* The pair's id, or EG_NO_PAIR. `out` is the source's list, and `position` what eg_short_position gives. */
EG_INLINE uint32_t eg_graph_pair_at(const eg_relation *relation, eg_link_list *out, uint32_t from,
                                    uint32_t to, uint32_t position) {
    if (EG_UNLIKELY(!out)) return EG_NO_PAIR;
    if (EG_UNLIKELY(eg_list_is_long(out))) return eg_graph_find_long(relation, from, to);
    return position < out->count ? eg_links_of(out)[position].pair_id : EG_NO_PAIR;
}

EG_INLINE uint32_t eg_graph_find(const eg_relation *relation, eg_link_list *out, uint32_t from, uint32_t to) {
    return eg_graph_pair_at(relation, out, from, to, eg_short_position(relation, EG_SOURCE, out, to));
}

/* The id that the next new pair gets. The free ids of one word are used up before those of another, so that
 * new pairs lie close together. */
static inline uint32_t eg_graph_next_pair_id(const eg_relation *relation) {
    const eg_index_array *vacant = &relation->graph.vacant_words;
    if (!vacant->count) return relation->graph.pool.count;
    uint32_t word = vacant->items[vacant->count - 1];
    return word * 64 + eg_lowest_bit(~relation->present.words[word]);
}

/* Whether the word of this pair id has another that is free. */
EG_INLINE bool eg_has_free_neighbour(const eg_relation *relation, uint32_t pair_id) {
    uint64_t absent = ~(relation->present.words[pair_id / 64] | eg_bit(pair_id));
    return absent && pair_id / 64 * 64 + eg_lowest_bit(absent) < relation->graph.pool.count;
}

/* Makes room for a new pair. Removing the pairs that it replaces does not undo that. */
bool eg_graph_reserve(eg_relation *relation, uint32_t from, uint32_t to);

/* The quick test before that: true only if nothing needs reserving. A freed id still has the room for its
 * value, its bits and its positions. */
EG_INLINE bool eg_graph_has_room(const eg_relation *relation, const eg_link_list *out,
                                 const eg_link_list *in) {
    return out && in && relation->graph.vacant_words.count && relation->type && !eg_list_is_long(out) &&
           !eg_list_is_full(eg_adjacency_on(relation, EG_SOURCE), out) &&
           !eg_list_is_full(eg_adjacency_on(relation, EG_TARGET), in);
}

/* Returns the new pair's id. */
EG_INLINE uint32_t eg_graph_insert(eg_relation *relation, eg_link_list *out, eg_link_list *in, uint32_t from,
                                   uint32_t to) {
    EG_ASSERT(eg_graph_next_pair_id(relation) < relation->graph.pool.capacity);
    EG_ASSERT(!eg_list_is_full(eg_adjacency_on(relation, EG_SOURCE), out));
    EG_ASSERT(!eg_list_is_full(eg_adjacency_on(relation, EG_TARGET), in));
    eg_graph *graph = &relation->graph;
    uint32_t pair_id = eg_graph_next_pair_id(relation);
    if (graph->vacant_words.count)
        graph->vacant_words.count -= !eg_has_free_neighbour(relation, pair_id);
    else
        graph->pool.count++;
    graph->pool.items[pair_id] = (eg_ends){{from, to}};
    bool is_indexed = (out->capacity | in->capacity) >= 2 * EG_SCANNED_LINKS || !relation->type;
    eg_links_of(out)[out->count++] = (eg_link){to, pair_id};
    if (EG_LIKELY(in != out)) eg_links_of(in)[in->count++] = (eg_link){from, pair_id};
    if (EG_UNLIKELY(is_indexed)) eg_graph_index_pair(relation, from, to);
    return pair_id;
}

/* `position` is the link's in a list that is not long. */
EG_INLINE void eg_take_link(eg_relation *relation, eg_side side, uint32_t entity, eg_link_list *list,
                            eg_link link, uint32_t position) {
    if (EG_UNLIKELY(eg_list_is_long(list))) position = eg_graph_unindex_link(relation, side, entity, link);
    eg_link *links = eg_links_of(list);
    EG_ASSERT(position < list->count && links[position].pair_id == link.pair_id);
    links[position] = links[--list->count];
}

/* `position` is what eg_short_position gives for `out`. */
EG_INLINE void eg_graph_remove(eg_relation *relation, eg_link_list *out, eg_link_list *in, uint32_t from,
                               uint32_t to, uint32_t pair_id, uint32_t position) {
    bool needs_upkeep = out->capacity | in->capacity || !relation->type;
    eg_take_link(relation, EG_SOURCE, from, out, (eg_link){to, pair_id}, position);
    if (EG_LIKELY(in != out))
        eg_take_link(relation, EG_TARGET, to, in, (eg_link){from, pair_id},
                     eg_short_position(relation, EG_TARGET, in, from));
    eg_index_array *vacant = &relation->graph.vacant_words;
    if (!eg_has_free_neighbour(relation, pair_id)) vacant->items[vacant->count++] = pair_id / 64;
    if (EG_UNLIKELY(needs_upkeep)) eg_graph_after_remove(relation, from, to);
}

/* Which kinds of relation each entity is in. There may be any number of kinds, so unlike declared relations
 * they cannot be told from a record's flags.
 *
 * An entity has a list with an entry for each such kind. Its lists in that kind end with the position of the
 * entry, so that leaving a kind takes no search. */

/* The relation at this position in the entity's list. */
eg_relation *eg_kind_at(const eg_relations *relations, uint32_t entity, uint32_t position);
uint32_t eg_kind_count(const eg_relations *relations, uint32_t entity);

#endif
