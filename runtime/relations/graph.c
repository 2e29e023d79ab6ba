#include "relations/graph.h"

/* A list fills half a cache line, or a whole one if it has both sides. Kinds may be many and small. */
void eg_graph_init(eg_relation *relation) {
    eg_adjacency *adjacency = relation->graph.adjacency;
    relation->store = EG_STORE_GRAPH;
    relation->graph.sides[EG_TARGET] = &adjacency[eg_stored_side(relation, EG_TARGET)];
    adjacency[EG_SOURCE] = adjacency[EG_TARGET] = relation->type
                                                      ? eg_adjacency_of(eg_is_symmetric(relation) ? 7 : 3, 0)
                                                      : eg_adjacency_of(1, sizeof(eg_link));
    if (relation->options & EG_OPTION_EXCLUSIVE) adjacency[EG_SOURCE] = eg_adjacency_of(1, 0);
    if (relation->type) relation->graph.values = eg_pages_of(relation->type->size, relation->type->alignment);
}

void eg_graph_free(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_graph *graph = &relation->graph;
    eg_adjacency_free(relation->owner, &graph->adjacency[EG_SOURCE]);
    eg_adjacency_free(relation->owner, &graph->adjacency[EG_TARGET]);
    eg_pages_free(allocator, &graph->values);
    eg_array_free(allocator, &graph->pool);
    eg_array_free(allocator, &graph->positions);
    eg_map_free(allocator, &graph->long_pairs);
    eg_array_free(allocator, &graph->vacant_words);
}

size_t eg_graph_bytes(const eg_relation *relation) {
    const eg_graph *graph = &relation->graph;
    return eg_adjacency_bytes(&graph->adjacency[EG_SOURCE]) +
           eg_adjacency_bytes(&graph->adjacency[EG_TARGET]) + eg_pages_bytes(&graph->values) +
           eg_array_bytes(&graph->pool) + eg_array_bytes(&graph->positions) +
           eg_map_bytes(&graph->long_pairs) + eg_array_bytes(&graph->vacant_words);
}

static eg_link_list *kinds_of(const eg_relations *relations, uint32_t entity) {
    return eg_index_map_find(&relations->kinds_by_entity.map, entity);
}

/* An entry is the two halves of the kind's id. */
eg_relation *eg_kind_at(const eg_relations *relations, uint32_t entity, uint32_t position) {
    eg_link entry = eg_links_of(kinds_of(relations, entity))[position];
    return eg_relation_named(relations, (uint64_t)entry.pair_id << 32 | entry.other);
}

uint32_t eg_kind_count(const eg_relations *relations, uint32_t entity) {
    const eg_link_list *list = kinds_of(relations, entity);
    return list ? list->count : 0;
}

static bool reserve_entry(eg_relations *relations, uint32_t entity) {
    eg_adjacency *lists = &relations->kinds_by_entity;
    return eg_index_map_reserve(&relations->storage->allocator, &lists->map, entity) &&
           (!eg_list_is_full(lists, kinds_of(relations, entity)) ||
            eg_link_list_grow(relations, kinds_of(relations, entity)));
}

/* Makes room for each of the two to be in one more kind. */
static bool reserve_kinds(eg_relations *relations, uint32_t from, uint32_t to) {
    eg_index_map_sweep(&relations->kinds_by_entity.map);
    return reserve_entry(relations, from) && reserve_entry(relations, to);
}

static uint32_t *position_in(eg_link_list *list) {
    return &list->links[1].other;
}

static eg_link_list *list_in_use(const eg_relation *kind, eg_side side, uint32_t entity) {
    eg_link_list *list = eg_list_of(kind, side, entity);
    return list && list->count ? list : NULL;
}

/* The entity's list on this side has got its first link. `with_opposite`: so has its other list, just now. */
static void enter_kind(eg_relation *kind, eg_side side, uint32_t entity, bool with_opposite) {
    eg_link_list *opposite = with_opposite ? NULL : list_in_use(kind, eg_other_side(side), entity);
    eg_link_list *list = kinds_of(kind->owner, entity);
    *position_in(eg_list_of(kind, side, entity)) = opposite ? *position_in(opposite) : list->count;
    if (!opposite)
        eg_links_of(list)[list->count++] = (eg_link){eg_index_of(kind->id), (uint32_t)(kind->id >> 32)};
}

/* The entity's list on this side has lost its last link. */
static void leave_kind(eg_relation *kind, eg_side side, uint32_t entity) {
    if (list_in_use(kind, eg_other_side(side), entity)) return;
    eg_relations *relations = kind->owner;
    eg_link_list *list = kinds_of(relations, entity);
    uint32_t position = *position_in(eg_list_of(kind, side, entity));
    const eg_relation *last = eg_kind_at(relations, entity, --list->count);
    eg_links_of(list)[position] = eg_links_of(list)[list->count];
    for (int end = EG_SOURCE; end <= EG_TARGET; end++)
        if (list_in_use(last, end, entity)) *position_in(eg_list_of(last, end, entity)) = position;
    if (list->capacity) eg_list_shrink(relations, &relations->kinds_by_entity, list);
}

static uint64_t hashed_key(const eg_relation *relation, uint32_t from, uint32_t to) {
    return eg_is_symmetric(relation) && from > to ? (uint64_t)to << 32 | from : (uint64_t)from << 32 | to;
}

/* Symmetric pairs go by the order of their indices, which turning a pair round does not change. */
static uint32_t *position_of(const eg_relation *relation, eg_side side, uint32_t entity, eg_link link) {
    return &relation->graph.positions.items[link.pair_id]
                .at[eg_is_symmetric(relation) ? entity > link.other : side];
}

uint32_t eg_graph_find_long(const eg_relation *relation, uint32_t from, uint32_t to) {
    eg_link_list *in = eg_list_of(relation, EG_TARGET, to);
    if (!in) return EG_NO_PAIR;
    if (eg_list_is_long(in)) {
        const eg_map_entry *entry = eg_map_find(&relation->graph.long_pairs, hashed_key(relation, from, to));
        return entry ? (uint32_t)entry->number : EG_NO_PAIR;
    }
    uint32_t position = eg_link_position(eg_adjacency_on(relation, EG_TARGET), in, from);
    return position < in->count ? eg_links_of(in)[position].pair_id : EG_NO_PAIR;
}

/* Notes where a link of a long list is. */
static void index_link(eg_relation *relation, eg_side side, uint32_t entity, eg_link_list *list,
                       uint32_t position) {
    eg_link link = eg_links_of(list)[position];
    *position_of(relation, side, entity, link) = position;
    if (!eg_list_is_long(eg_list_of(relation, eg_other_side(side), link.other))) return;
    const uint32_t *ends = relation->graph.pool.items[link.pair_id].at;
    eg_map_put(&relation->graph.long_pairs, hashed_key(relation, ends[EG_SOURCE], ends[EG_TARGET]))->number =
        link.pair_id;
}

void eg_graph_index_pair(eg_relation *relation, uint32_t from, uint32_t to) {
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        uint32_t entity = side == EG_SOURCE ? from : to;
        eg_link_list *list = eg_list_of(relation, side, entity);
        if (eg_list_is_long(list)) index_link(relation, side, entity, list, list->count - 1);
    }
    if (relation->type) return;
    bool enters_as_target = eg_list_of(relation, EG_TARGET, to)->count == 1;
    if (eg_list_of(relation, EG_SOURCE, from)->count == 1)
        enter_kind(relation, EG_SOURCE, from, from == to && enters_as_target);
    if (enters_as_target) enter_kind(relation, EG_TARGET, to, false);
}

/* Returns the link's position, which the last link is about to take. */
uint32_t eg_graph_unindex_link(eg_relation *relation, eg_side side, uint32_t entity, eg_link link) {
    eg_link_list *list = eg_list_of(relation, side, entity);
    if (side == EG_SOURCE && eg_list_is_long(eg_list_of(relation, EG_TARGET, link.other)))
        eg_map_remove(&relation->graph.long_pairs, hashed_key(relation, entity, link.other));
    return *position_of(relation, side, entity, eg_links_of(list)[list->count - 1]) =
               *position_of(relation, side, entity, link);
}

void eg_graph_after_remove(eg_relation *relation, uint32_t from, uint32_t to) {
    eg_link_list *out = eg_list_of(relation, EG_SOURCE, from);
    eg_link_list *in = eg_list_of(relation, EG_TARGET, to);
    if (out->capacity) eg_list_shrink(relation->owner, eg_adjacency_on(relation, EG_SOURCE), out);
    if (in->capacity) eg_list_shrink(relation->owner, eg_adjacency_on(relation, EG_TARGET), in);
    if (relation->type) return;
    if (!out->count) leave_kind(relation, EG_SOURCE, from);
    if (!in->count && (from != to || out->count)) leave_kind(relation, EG_TARGET, to);
}

static bool grow_list(eg_relation *relation, eg_side side, uint32_t entity, eg_link_list *list) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_graph *graph = &relation->graph;
    if (list->capacity != EG_SCANNED_LINKS) return eg_link_list_grow(relation->owner, list);
    if (!eg_array_reserve(allocator, &graph->positions, graph->pool.capacity) ||
        !eg_map_reserve(allocator, &graph->long_pairs, list->count) ||
        !eg_link_list_grow(relation->owner, list))
        return false;
    for (uint32_t i = 0; i < list->count; i++) index_link(relation, side, entity, list, i);
    return true;
}

/* An exclusive list needs no room: the new link takes the place of the old. */
static inline bool reserve_link(eg_relation *relation, eg_side side, uint32_t entity) {
    eg_adjacency *adjacency = relation->graph.sides[side];
    if (!eg_index_map_reserve(&relation->storage->allocator, &adjacency->map, entity)) return false;
    eg_link_list *list = eg_index_map_find(&adjacency->map, entity);
    return !eg_list_is_full(adjacency, list) ||
           (relation->options & EG_OPTION_EXCLUSIVE && eg_stored_side(relation, side) == EG_SOURCE) ||
           grow_list(relation, side, entity, list);
}

bool eg_graph_reserve(eg_relation *relation, uint32_t from, uint32_t to) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_graph *graph = &relation->graph;
    uint32_t pair_id = eg_graph_next_pair_id(relation);
    eg_index_map_sweep(&graph->adjacency[EG_SOURCE].map);
    eg_index_map_sweep(&graph->adjacency[EG_TARGET].map);
    if (!eg_array_reserve(allocator, &graph->pool, (size_t)pair_id + 1) ||
        !eg_array_reserve(allocator, &graph->vacant_words, (size_t)pair_id / 64 + 1) ||
        (graph->values.item_size && !eg_pages_reserve(allocator, &graph->values, pair_id)) ||
        (graph->positions.capacity &&
         !eg_array_reserve(allocator, &graph->positions, graph->pool.capacity)) ||
        !reserve_link(relation, EG_SOURCE, from) || !reserve_link(relation, EG_TARGET, to))
        return false;
    bool is_hashed = eg_list_is_long(eg_list_of(relation, EG_SOURCE, from)) &&
                     eg_list_is_long(eg_list_of(relation, EG_TARGET, to));
    return (!is_hashed || eg_map_reserve(allocator, &graph->long_pairs, 1)) &&
           (relation->type || reserve_kinds(relation->owner, from, to));
}

void eg_graph_empty_list(eg_relation *relation, eg_side side, uint32_t entity) {
    eg_link_list *list = eg_list_of(relation, side, entity);
    if (!list->count) return;
    list->count = 0;
    if (list->capacity) eg_list_shrink(relation->owner, eg_adjacency_on(relation, side), list);
    if (!relation->type) leave_kind(relation, side, entity);
}

static void renumber_link(eg_relation *relation, eg_side side, uint32_t entity, eg_link link,
                          uint32_t pair_id) {
    eg_link_list *list = eg_list_of(relation, side, entity);
    uint32_t position = eg_list_is_long(list)
                            ? *position_of(relation, side, entity, link)
                            : eg_link_position(eg_adjacency_on(relation, side), list, link.other);
    eg_links_of(list)[position].pair_id = pair_id;
    if (eg_list_is_long(list)) index_link(relation, side, entity, list, position);
}

static void renumber(eg_relation *relation, uint32_t old, uint32_t pair_id) {
    eg_graph *graph = &relation->graph;
    eg_ends ends = graph->pool.items[pair_id] = graph->pool.items[old];
    renumber_link(relation, EG_SOURCE, ends.at[EG_SOURCE], (eg_link){ends.at[EG_TARGET], old}, pair_id);
    renumber_link(relation, EG_TARGET, ends.at[EG_TARGET], (eg_link){ends.at[EG_SOURCE], old}, pair_id);
    if (graph->values.item_size)
        memcpy(eg_pages_item(&graph->values, pair_id), eg_pages_item(&graph->values, old),
               graph->values.item_size);
    eg_bit_clear(&relation->present, old);
    eg_bit_set(&relation->present, pair_id);
}

void eg_graph_trim(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_graph *graph = &relation->graph;
    for (uint32_t pair_id = 0, old = relation->count; eg_bit_next(&relation->present, &old); pair_id++) {
        while (eg_bit_test(&relation->present, pair_id)) pair_id++;
        renumber(relation, old, pair_id);
    }
    graph->vacant_words.count = 0;
    graph->pool.count = relation->count;
    eg_array_shrink(allocator, &graph->vacant_words.items, &graph->vacant_words.capacity,
                    eg_words_for(relation->count), sizeof(uint32_t));
    eg_array_trim(allocator, &graph->pool);
    eg_array_shrink(allocator, &graph->positions.items, &graph->positions.capacity, graph->pool.capacity,
                    sizeof(eg_ends));
    eg_map_trim(allocator, &graph->long_pairs);
    for (uint32_t page = graph->values.count; page-- > 0 && (size_t)page * EG_PAGE_ITEMS >= relation->count;)
        eg_pages_release(allocator, &graph->values, page);
    eg_adjacency_trim(relation->owner, &graph->adjacency[EG_SOURCE]);
    eg_adjacency_trim(relation->owner, &graph->adjacency[EG_TARGET]);
}
