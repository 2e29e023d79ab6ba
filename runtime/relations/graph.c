#include "relations/graph.h"

#include "relations/views.h"

static void lay_out_runs(eg_graph *graph, eg_side side, size_t size) {
    graph->runs[side] = eg_pages_of(size, size);
    graph->inline_capacity[side] = eg_inline_capacity(size);
}

void eg_graph_init(eg_relation *relation) {
    size_t source_size = eg_is_symmetric(relation) ? EG_SYMMETRIC_RUN_SIZE : EG_DIRECTED_RUN_SIZE;
    if (relation->options & EG_OPTION_EXCLUSIVE) source_size = sizeof(eg_link_run) + sizeof(eg_link);
    relation->store = EG_STORE_GRAPH;
    lay_out_runs(&relation->graph, EG_SOURCE, source_size);
    lay_out_runs(&relation->graph, EG_TARGET, eg_is_symmetric(relation) ? source_size : EG_DIRECTED_RUN_SIZE);
}

void eg_graph_free(eg_relation *relation) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_runs_free(relation);
    eg_array_free(allocator, &relation->graph.pool);
    eg_array_free(allocator, &relation->graph.positions);
    eg_map_free(allocator, &relation->graph.long_pairs);
}

size_t eg_graph_bytes(const eg_relation *relation) {
    const eg_graph *graph = &relation->graph;
    return eg_runs_bytes(relation) + eg_array_bytes(&graph->pool) + eg_array_bytes(&graph->positions) +
           eg_map_bytes(&graph->long_pairs);
}

static uint64_t hashed_key(const eg_relation *relation, uint32_t from, uint32_t to) {
    return eg_is_symmetric(relation) && from > to ? (uint64_t)to << 32 | from : (uint64_t)from << 32 | to;
}

/* Symmetric pairs go by the order of their indices, which turning a pair round does not change. */
static uint32_t *position_of(const eg_relation *relation, eg_side side, uint32_t entity, eg_link link) {
    return &relation->graph.positions.items[link.key]
                .at[eg_is_symmetric(relation) ? entity > link.other : side];
}

static uint32_t scan(eg_link_run *run, uint32_t other) {
    const eg_link *links = eg_links_of(run);
    for (uint32_t i = 0; i < run->count; i++)
        if (links[i].other == other) return links[i].key;
    return EG_NO_KEY;
}

uint32_t eg_graph_find(const eg_relation *relation, uint32_t from, uint32_t to) {
    eg_link_run *out = eg_run_of(relation, EG_SOURCE, from);
    eg_link_run *in = eg_run_of(relation, EG_TARGET, to);
    if (!out || !in) return EG_NO_KEY;
    if (EG_UNLIKELY(eg_run_is_long(out) && eg_run_is_long(in))) {
        const eg_map_entry *entry = eg_map_find(&relation->graph.long_pairs, hashed_key(relation, from, to));
        return entry ? (uint32_t)entry->number : EG_NO_KEY;
    }
    bool by_source = out->count <= in->count;
    return scan(by_source ? out : in, by_source ? to : from);
}

/* Indexes the links of a run that has just become long. */
static void index_links(eg_relation *relation, eg_side side, uint32_t entity, eg_link_run *run) {
    const eg_link *links = eg_links_of(run);
    for (uint32_t i = 0; i < run->count; i++) {
        *position_of(relation, side, entity, links[i]) = i;
        if (!eg_run_is_long(eg_run_of(relation, eg_other_side(side), links[i].other))) continue;
        const uint32_t *ends = relation->graph.pool.items[links[i].key].at;
        eg_map_put(&relation->graph.long_pairs, hashed_key(relation, ends[EG_SOURCE], ends[EG_TARGET]))
            ->number = links[i].key;
    }
}

static bool grow_run(eg_relation *relation, eg_side side, uint32_t entity, eg_link_run *run) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_graph *graph = &relation->graph;
    size_t capacity = 2 * (run->capacity ? run->capacity : (size_t)run->count + 1);
    if (run->capacity != EG_SCANNED_LINKS) return eg_run_rehouse(relation, run, capacity);
    if (!eg_array_reserve(allocator, &graph->positions, graph->pool.capacity) ||
        !eg_map_reserve(allocator, &graph->long_pairs, run->count) ||
        !eg_run_rehouse(relation, run, capacity))
        return false;
    index_links(relation, side, entity, run);
    return true;
}

/* An exclusive run needs no room: the new link takes the place of the old. */
static inline eg_link_run *reserve_link(eg_relation *relation, eg_side side, uint32_t entity) {
    eg_link_run *run = eg_run_of(relation, side, entity);
    if (EG_UNLIKELY(!run)) return eg_run_new(relation, side, entity);
    if (EG_LIKELY(!eg_run_is_full(&relation->graph, side, run))) return run;
    bool exclusive = relation->options & EG_OPTION_EXCLUSIVE && eg_stored_side(relation, side) == EG_SOURCE;
    return exclusive || grow_run(relation, side, entity, run) ? run : NULL;
}

bool eg_graph_reserve(eg_relation *relation, uint32_t from, uint32_t to) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_graph *graph = &relation->graph;
    if (!eg_array_reserve(allocator, &graph->pool, (size_t)eg_graph_next_key(graph) + 1)) return false;
    if (graph->positions.capacity && !eg_array_reserve(allocator, &graph->positions, graph->pool.capacity))
        return false;
    const eg_link_run *out = reserve_link(relation, EG_SOURCE, from);
    const eg_link_run *in = out ? reserve_link(relation, EG_TARGET, to) : NULL;
    if (in)
        return !(eg_run_is_long(out) && eg_run_is_long(in)) ||
               eg_map_reserve(allocator, &graph->long_pairs, 1);
    if (!relation->type) eg_kind_runs_trim(relation, from);
    return false;
}

static inline void append(eg_relation *relation, eg_side side, uint32_t entity, eg_link_run *run,
                          eg_link link) {
    if (eg_run_is_long(run)) *position_of(relation, side, entity, link) = run->count;
    eg_links_of(run)[run->count++] = link;
    eg_view_forget(relation, run);
}

uint32_t eg_graph_insert(eg_relation *relation, uint32_t from, uint32_t to) {
    eg_graph *graph = &relation->graph;
    uint32_t key = eg_graph_take_key(graph, from, to);

    eg_link_run *out = eg_run_of(relation, EG_SOURCE, from);
    eg_link_run *in = eg_run_of(relation, EG_TARGET, to);
    append(relation, EG_SOURCE, from, out, (eg_link){to, key});
    if (in != out) append(relation, EG_TARGET, to, in, (eg_link){from, key});
    if (EG_UNLIKELY(eg_run_is_long(out) && eg_run_is_long(in)))
        eg_map_put(&graph->long_pairs, hashed_key(relation, from, to))->number = key;
    return key;
}

static inline void take_out(eg_relation *relation, eg_side side, uint32_t entity, eg_link_run *run,
                            eg_link link) {
    eg_link *links = eg_links_of(run);
    eg_link last = links[--run->count];
    uint32_t position = 0;
    if (eg_run_is_long(run))
        position = *position_of(relation, side, entity, last) = *position_of(relation, side, entity, link);
    else
        while (links[position].key != link.key) position++;
    links[position] = last;
    eg_view_forget(relation, run);
    eg_run_settle(relation, side, run);
}

void eg_graph_remove(eg_relation *relation, uint32_t key) {
    eg_graph *graph = &relation->graph;
    uint32_t from = graph->pool.items[key].at[EG_SOURCE];
    uint32_t to = graph->pool.items[key].at[EG_TARGET];
    eg_link_run *out = eg_run_of(relation, EG_SOURCE, from);
    eg_link_run *in = eg_run_of(relation, EG_TARGET, to);
    if (EG_UNLIKELY(eg_run_is_long(out) && eg_run_is_long(in)))
        eg_map_remove(&graph->long_pairs, hashed_key(relation, from, to));
    take_out(relation, EG_SOURCE, from, out, (eg_link){to, key});
    if (in != out) take_out(relation, EG_TARGET, to, in, (eg_link){from, key});

    eg_graph_free_key(graph, key);
    if (EG_LIKELY(relation->type)) return;
    eg_kind_runs_trim(relation, from);
    eg_kind_runs_trim(relation, to);
}

void eg_graph_remove_with_runs(eg_relation *relation, uint32_t key) {
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        eg_link_run *run = eg_run_of(relation, side, relation->graph.pool.items[key].at[side]);
        eg_view_forget(relation, run);
        run->count = 0;
        eg_run_settle(relation, side, run);
    }
    eg_graph_free_key(&relation->graph, key);
}
