#include "relations/runs.h"

#include "relations/views.h"

/* An entity's runs of a kind come and go with its pairs, so they lie in a block that is reused. */
enum { KIND_RUNS_CAPACITY = 16 };
static const size_t kind_runs_size = KIND_RUNS_CAPACITY * sizeof(eg_link);
_Static_assert(sizeof(eg_kind_runs) + 2 * (size_t)EG_DIRECTED_RUN_SIZE <=
                   KIND_RUNS_CAPACITY * sizeof(eg_link),
               "the runs fit");

static void **spare_blocks_of(eg_relations *relations, size_t capacity) {
    return &relations->spare_blocks[eg_lowest_bit(capacity)];
}

static void *take_block(eg_relations *relations, size_t capacity) {
    size_t size = 0;
    if (capacity > UINT32_MAX || !eg_size_of(capacity, sizeof(eg_link), &size)) return NULL;
    void **spare = spare_blocks_of(relations, capacity);
    void *block = *spare;
    if (!block) return eg_allocate(&relations->storage->allocator, size, EG_DEFAULT_ALIGNMENT);
    memcpy(spare, block, sizeof *spare);
    return block;
}

static void keep_block(eg_relations *relations, void *block, size_t capacity) {
    void **spare = spare_blocks_of(relations, capacity);
    memcpy(block, spare, sizeof *spare);
    *spare = block;
}

static eg_link_run *run_in(eg_kind_runs *runs, eg_side side) {
    return (eg_link_run *)((char *)(runs + 1) + (size_t)side * EG_DIRECTED_RUN_SIZE);
}

eg_link_run *eg_kind_run_of(const eg_relation *relation, eg_side side, uint32_t entity) {
    eg_kind_runs *runs = eg_map_pointer(&relation->graph.kind_runs, entity);
    return runs ? run_in(runs, side) : NULL;
}

static eg_kind_runs *new_kind_runs(eg_relation *relation, uint32_t entity) {
    const eg_allocator *allocator = &relation->storage->allocator;
    eg_map *by_entity = &relation->owner->kind_runs_by_entity;
    if (!eg_map_reserve(allocator, &relation->graph.kind_runs, 1) || !eg_map_reserve(allocator, by_entity, 1))
        return NULL;
    eg_kind_runs *runs = take_block(relation->owner, KIND_RUNS_CAPACITY);
    if (!runs) return NULL;
    memset(runs, 0, kind_runs_size);

    eg_map_entry *first = eg_map_put(by_entity, entity);
    *runs = (eg_kind_runs){.relation = relation, .next = first->pointer, .entity = entity};
    if (runs->next) runs->next->previous = runs;
    first->pointer = runs;
    eg_map_put(&relation->graph.kind_runs, entity)->pointer = runs;
    return runs;
}

eg_link_run *eg_run_new(eg_relation *relation, eg_side side, uint32_t entity) {
    if (!relation->type) {
        eg_kind_runs *runs = new_kind_runs(relation, entity);
        return runs ? run_in(runs, side) : NULL;
    }
    eg_pages *pages = &relation->graph.runs[eg_stored_side(relation, side)];
    return eg_pages_add(&relation->storage->allocator, pages, entity) ? eg_pages_item(pages, entity) : NULL;
}

bool eg_run_rehouse(eg_relation *relation, eg_link_run *run, size_t capacity) {
    eg_link *links = take_block(relation->owner, capacity);
    if (!links) return false;
    memcpy(links, eg_links_of(run), run->count * sizeof(eg_link));
    if (run->capacity)
        keep_block(relation->owner, eg_links_of(run), run->capacity);
    else
        eg_view_store(run, (eg_view){0});
    memcpy(run->links, &links, sizeof(eg_link *));
    run->capacity = (uint32_t)capacity;
    return true;
}

void eg_run_shrink(eg_relation *relation, eg_link_run *run) {
    if (!run->capacity) return;
    eg_link *links = eg_links_of(run);
    memcpy(run->links, links, run->count * sizeof(eg_link));
    keep_block(relation->owner, links, run->capacity);
    run->capacity = 0;
}

bool eg_spare_blocks_reserve(eg_relations *relations, size_t capacity, size_t count) {
    for (void *block = *spare_blocks_of(relations, capacity); block && count;
         memcpy(&block, block, sizeof block))
        count--;
    for (; count; count--) {
        void *block =
            eg_allocate(&relations->storage->allocator, capacity * sizeof(eg_link), EG_DEFAULT_ALIGNMENT);
        if (!block) return false;
        keep_block(relations, block, capacity);
    }
    return true;
}

void eg_spare_blocks_free(eg_relations *relations) {
    for (size_t capacity = 1; capacity && capacity <= UINT32_MAX; capacity *= 2)
        while (*spare_blocks_of(relations, capacity))
            eg_release(&relations->storage->allocator, take_block(relations, capacity),
                       capacity * sizeof(eg_link));
}

size_t eg_spare_blocks_bytes(const eg_relations *relations) {
    size_t bytes = 0;
    for (size_t i = 0; i < sizeof relations->spare_blocks / sizeof(void *); i++)
        for (void *block = relations->spare_blocks[i]; block; memcpy(&block, block, sizeof block))
            bytes += sizeof(eg_link) << i;
    return bytes;
}

static void free_kind_runs(eg_kind_runs *runs) {
    eg_relation *relation = runs->relation;
    eg_map *by_entity = &relation->owner->kind_runs_by_entity;
    if (runs->next) runs->next->previous = runs->previous;
    if (runs->previous)
        runs->previous->next = runs->next;
    else if (runs->next)
        eg_map_put(by_entity, runs->entity)->pointer = runs->next;
    else
        eg_map_remove(by_entity, runs->entity);
    eg_run_clear(relation, run_in(runs, EG_SOURCE));
    eg_run_clear(relation, run_in(runs, EG_TARGET));
    keep_block(relation->owner, runs, KIND_RUNS_CAPACITY);
}

void eg_kind_runs_trim(eg_relation *relation, uint32_t entity) {
    eg_kind_runs *runs = eg_map_pointer(&relation->graph.kind_runs, entity);
    if (!runs || run_in(runs, EG_SOURCE)->count || run_in(runs, EG_TARGET)->count) return;
    eg_map_remove(&relation->graph.kind_runs, entity);
    free_kind_runs(runs);
}

/* The run at or after `entity` in the pages, or NULL. */
static eg_link_run *next_run(const eg_pages *pages, size_t *entity) {
    for (; *entity / EG_PAGE_ITEMS < pages->count; *entity += EG_PAGE_ITEMS)
        if (eg_pages_hold(pages, (uint32_t)*entity)) return eg_pages_item(pages, (uint32_t)*entity);
    return NULL;
}

void eg_runs_free(eg_relation *relation) {
    eg_graph *graph = &relation->graph;
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        eg_link_run *run = NULL;
        for (size_t entity = 0; (run = next_run(&graph->runs[side], &entity)); entity++)
            eg_run_clear(relation, run);
        eg_pages_free(&relation->storage->allocator, &graph->runs[side]);
    }
    for (uint32_t i = 0; i < graph->kind_runs.capacity; i++)
        if (graph->kind_runs.entries[i].key) free_kind_runs(graph->kind_runs.entries[i].pointer);
    eg_map_free(&relation->storage->allocator, &graph->kind_runs);
}

size_t eg_runs_bytes(const eg_relation *relation) {
    const eg_graph *graph = &relation->graph;
    size_t bytes = eg_map_bytes(&graph->kind_runs) + graph->kind_runs.count * kind_runs_size;
    for (int side = EG_SOURCE; side <= EG_TARGET; side++) {
        bytes += eg_pages_bytes(&graph->runs[side]);
        const eg_link_run *run = NULL;
        for (size_t entity = 0; (run = next_run(&graph->runs[side], &entity)); entity++)
            bytes += run->capacity * sizeof(eg_link);
        for (uint32_t i = 0; i < graph->kind_runs.capacity; i++)
            if (graph->kind_runs.entries[i].key)
                bytes += run_in(graph->kind_runs.entries[i].pointer, side)->capacity * sizeof(eg_link);
    }
    return bytes;
}
