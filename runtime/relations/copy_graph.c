#include "relations/copy_graph.h"

#include "base/bytes.h"
#include "relations/runs.h"

/* A run gets a block of just the source's capacity, which is what makes it long or short. */
static inline void count_block(eg_block_needs *needs, const eg_link_run *run, const eg_link_run *source) {
    if (source->capacity && source->capacity != run->capacity)
        needs->counts[eg_lowest_bit(source->capacity)]++;
}

/* `size` is that of a run in its page. */
static inline void copy_run(eg_relation *relation, eg_link_run *run, eg_link_run *source, size_t size) {
    if (EG_UNLIKELY(run->capacity != source->capacity)) {
        eg_run_clear(relation, run);
        if (source->capacity) eg_run_rehouse(relation, run, source->capacity);
    }
    if (EG_LIKELY(!source->capacity)) {
        eg_copy_value(run, source, size);
        return;
    }
    run->count = source->count;
    memcpy(eg_links_of(run), eg_links_of(source), source->count * sizeof(eg_link));
}

static eg_link_run *run_at(const eg_pages *pages, uint32_t page, uint32_t i) {
    return (eg_link_run *)(pages->pages[page] + i * pages->item_size);
}

static bool reserve_pages(eg_relation *to, eg_pages *pages, const eg_pages *source, eg_block_needs *needs) {
    if (!eg_pages_reserve_copy(&to->storage->allocator, pages, source)) return false;
    for (uint32_t page = 0; page < source->count; page++)
        for (uint32_t i = 0; source->pages[page] && i < EG_PAGE_ITEMS; i++)
            if (run_at(source, page, i)->capacity)
                count_block(needs, run_at(pages, page, i), run_at(source, page, i));
    return true;
}

static void copy_pages(eg_relation *to, const eg_pages *pages, const eg_pages *source) {
    for (uint32_t page = 0; page < pages->count; page++) {
        bool in_source = page < source->count && source->pages[page];
        for (uint32_t i = 0; in_source && i < EG_PAGE_ITEMS; i++)
            copy_run(to, run_at(pages, page, i), run_at(source, page, i), pages->item_size);
        for (uint32_t i = 0; !in_source && pages->pages[page] && i < EG_PAGE_ITEMS; i++)
            eg_run_clear(to, run_at(pages, page, i));
    }
}

/* The entity in a slot of a kind's map of runs, or 0. */
static uint32_t entity_in_slot(const eg_relation *kind, uint32_t slot) {
    return (uint32_t)kind->graph.kind_runs.entries[slot].key;
}

static bool reserve_kind_runs(eg_relation *to, const eg_relation *from, eg_block_needs *needs) {
    for (uint32_t slot = 0; slot < from->graph.kind_runs.capacity; slot++) {
        uint32_t entity = entity_in_slot(from, slot);
        if (!entity) continue;
        if (!eg_kind_run_of(to, EG_SOURCE, entity) && !eg_run_new(to, EG_SOURCE, entity)) return false;
        for (int side = EG_SOURCE; side <= EG_TARGET; side++)
            count_block(needs, eg_kind_run_of(to, side, entity), eg_kind_run_of(from, side, entity));
    }
    return true;
}

void eg_graph_cancel_copy(eg_relation *to, const eg_relation *from) {
    for (uint32_t slot = 0; slot < from->graph.kind_runs.capacity; slot++)
        if (entity_in_slot(from, slot)) eg_kind_runs_trim(to, entity_in_slot(from, slot));
}

/* Freeing an entity's runs may move another entity into its slot. */
static void copy_kind_runs(eg_relation *to, const eg_relation *from) {
    for (uint32_t slot = 0; slot < to->graph.kind_runs.capacity; slot++) {
        uint32_t entity = 0;
        while ((entity = entity_in_slot(to, slot)) && !eg_kind_run_of(from, EG_SOURCE, entity)) {
            for (int side = EG_SOURCE; side <= EG_TARGET; side++)
                eg_run_clear(to, eg_kind_run_of(to, side, entity));
            eg_kind_runs_trim(to, entity);
        }
        for (int side = EG_SOURCE; entity && side <= EG_TARGET; side++)
            copy_run(to, eg_kind_run_of(to, side, entity), eg_kind_run_of(from, side, entity),
                     EG_DIRECTED_RUN_SIZE);
    }
}

void eg_kind_runs_copy_order(eg_relations *to, const eg_relations *from) {
    for (uint32_t slot = 0; slot < from->kind_runs_by_entity.capacity; slot++) {
        const eg_map_entry *first = &from->kind_runs_by_entity.entries[slot];
        eg_kind_runs *previous = NULL;
        for (const eg_kind_runs *source = first->key ? first->pointer : NULL; source; source = source->next) {
            eg_relation *kind = eg_relation_named(to, source->relation->id);
            eg_kind_runs *runs = eg_map_put(&kind->graph.kind_runs, source->entity)->pointer;
            runs->previous = previous;
            runs->next = NULL;
            if (previous)
                previous->next = runs;
            else
                eg_map_put(&to->kind_runs_by_entity, source->entity)->pointer = runs;
            previous = runs;
        }
    }
}

bool eg_graph_reserve_copy(eg_relation *to, const eg_relation *from, eg_block_needs *needs) {
    const eg_allocator *allocator = &to->storage->allocator;
    eg_graph *graph = &to->graph;
    const eg_graph *source = &from->graph;
    return eg_array_reserve(allocator, &graph->pool, source->pool.count) &&
           (!source->positions.capacity ||
            eg_array_reserve(allocator, &graph->positions, graph->pool.capacity)) &&
           eg_map_reserve_copy(allocator, &graph->long_pairs, &source->long_pairs) &&
           reserve_pages(to, &graph->runs[EG_SOURCE], &source->runs[EG_SOURCE], needs) &&
           reserve_pages(to, &graph->runs[EG_TARGET], &source->runs[EG_TARGET], needs) &&
           reserve_kind_runs(to, from, needs);
}

bool eg_blocks_reserve(eg_relations *relations, const eg_block_needs *needs) {
    for (size_t i = 0; i < sizeof needs->counts / sizeof *needs->counts; i++)
        if (!eg_spare_blocks_reserve(relations, (size_t)1 << i, needs->counts[i])) return false;
    return true;
}

void eg_graph_copy(eg_relation *to, const eg_relation *from) {
    eg_graph *graph = &to->graph;
    const eg_graph *source = &from->graph;
    uint32_t keys = graph->pool.count = source->pool.count;
    uint32_t placed_keys = keys < source->positions.capacity ? keys : source->positions.capacity;
    graph->first_free = source->first_free;
    if (keys) memcpy(graph->pool.items, source->pool.items, keys * sizeof(eg_ends));
    if (placed_keys) memcpy(graph->positions.items, source->positions.items, placed_keys * sizeof(eg_ends));
    eg_map_copy(&graph->long_pairs, &source->long_pairs);
    for (int side = EG_SOURCE; side <= EG_TARGET; side++)
        copy_pages(to, &graph->runs[side], &source->runs[side]);
    copy_kind_runs(to, from);
}
