#include "relations/runs.h"

#include "base/bytes.h"

static bool has_links(const void *owner, uint32_t entity, const void *run) {
    (void)owner, (void)entity;
    return ((const eg_link_run *)run)->count != 0;
}

eg_runs eg_runs_of(uint32_t inline_links, size_t extra) {
    size_t size = sizeof(eg_link_run) + inline_links * sizeof(eg_link);
    return (eg_runs){eg_index_map_of(size + extra, size, has_links, NULL), inline_links};
}

static void **spare_blocks_of(eg_relations *relations, size_t capacity) {
    return &relations->spare_blocks[eg_lowest_bit(capacity)];
}

static void *new_block(eg_relations *relations, size_t capacity) {
    size_t size = 0;
    if (capacity > UINT32_MAX || !eg_size_of(capacity, sizeof(eg_link), &size)) return NULL;
    return eg_allocate(&relations->storage->allocator, size, EG_DEFAULT_ALIGNMENT);
}

static void *take_block(eg_relations *relations, size_t capacity) {
    void *block = capacity <= UINT32_MAX ? *spare_blocks_of(relations, capacity) : NULL;
    if (!block) return new_block(relations, capacity);
    memcpy(spare_blocks_of(relations, capacity), block, sizeof block);
    return block;
}

static void keep_block(eg_relations *relations, void *block, size_t capacity) {
    void **spare = spare_blocks_of(relations, capacity);
    memcpy(block, spare, sizeof *spare);
    *spare = block;
}

/* Moves the links to a block with room for `capacity`, a power of two; or with 0 into the run. */
static bool move_links(eg_relations *relations, eg_link_run *run, size_t capacity) {
    if (capacity == run->capacity) return true;
    eg_link *old = eg_links_of(run);
    eg_link *links = capacity ? take_block(relations, capacity) : run->links;
    if (!links) return false;
    memcpy(links, old, run->count * sizeof(eg_link));
    if (run->capacity) keep_block(relations, old, run->capacity);
    if (capacity) memcpy(run->links, &links, sizeof(eg_link *));
    run->capacity = (uint32_t)capacity;
    return true;
}

bool eg_run_grow(eg_relations *relations, eg_link_run *run) {
    return move_links(relations, run, 2 * (run->capacity ? run->capacity : (size_t)run->count + 1));
}

static bool is_mostly_empty(const eg_link_run *run, uint32_t capacity) {
    return capacity / 2 > EG_SCANNED_LINKS && run->count <= capacity / 4;
}

void eg_run_settle(eg_relations *relations, const eg_runs *runs, eg_link_run *run) {
    if (!run->count || (!eg_run_is_long(run) && run->count < runs->inline_links))
        move_links(relations, run, 0);
    else if (is_mostly_empty(run, run->capacity) && *spare_blocks_of(relations, run->capacity / 2))
        move_links(relations, run, run->capacity / 2);
}

/* A run gets a block of just the source's capacity, which is what makes it long or short. */
bool eg_runs_reserve_copy(eg_relations *relations, eg_runs *to, const eg_runs *from, eg_block_needs *needs) {
    if (!eg_index_map_reserve_copy(&relations->storage->allocator, &to->map, &from->map)) return false;
    for (eg_index_walk walk = {0}; eg_index_map_next(&from->map, &walk);) {
        uint32_t capacity = ((const eg_link_run *)walk.item)->capacity;
        if (capacity && capacity != ((const eg_link_run *)eg_index_map_find(&to->map, walk.index))->capacity)
            needs->counts[eg_lowest_bit(capacity)]++;
    }
    return true;
}

bool eg_blocks_reserve(eg_relations *relations, const eg_block_needs *needs) {
    for (size_t i = 0; i < sizeof needs->counts / sizeof *needs->counts; i++) {
        uint32_t count = needs->counts[i];
        for (void *block = relations->spare_blocks[i]; block && count; memcpy(&block, block, sizeof block))
            count--;
        for (; count; count--) {
            void *block = new_block(relations, (size_t)1 << i);
            if (!block) return false;
            keep_block(relations, block, (size_t)1 << i);
        }
    }
    return true;
}

void eg_runs_copy(eg_relations *relations, eg_runs *to, const eg_runs *from) {
    for (eg_index_walk walk = {0}; eg_index_map_next(&to->map, &walk);) {
        eg_link_run *run = walk.item;
        eg_link_run *source = eg_index_map_find(&from->map, walk.index);
        run->count = 0;
        move_links(relations, run, source ? source->capacity : 0);
        if (!source) continue;
        eg_link *links = eg_links_of(run);
        eg_copy_value(run, source, to->map.pages.item_size);
        if (!run->capacity) continue;
        memcpy(run->links, &links, sizeof(eg_link *));
        memcpy(links, eg_links_of(source), source->count * sizeof(eg_link));
    }
}

void eg_runs_trim(eg_relations *relations, eg_runs *runs) {
    eg_index_map_trim(&relations->storage->allocator, &runs->map);
    for (eg_index_walk walk = {0}; eg_index_map_next(&runs->map, &walk);) {
        eg_link_run *run = walk.item;
        uint32_t capacity = run->capacity;
        while (is_mostly_empty(run, capacity)) capacity /= 2;
        move_links(relations, run, capacity);
    }
}

void eg_runs_free(eg_relations *relations, eg_runs *runs) {
    const eg_allocator *allocator = &relations->storage->allocator;
    for (eg_index_walk walk = {0}; eg_index_map_next(&runs->map, &walk);) {
        eg_link_run *run = walk.item;
        if (run->capacity) keep_block(relations, eg_links_of(run), run->capacity);
    }
    eg_index_map_free(allocator, &runs->map);
}

size_t eg_runs_bytes(const eg_runs *runs) {
    size_t bytes = eg_index_map_bytes(&runs->map);
    for (eg_index_walk walk = {0}; eg_index_map_next(&runs->map, &walk);)
        bytes += ((const eg_link_run *)walk.item)->capacity * sizeof(eg_link);
    return bytes;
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
