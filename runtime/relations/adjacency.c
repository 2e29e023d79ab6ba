#include "relations/adjacency.h"

#include "base/bytes.h"

static bool has_links(const void *owner, uint32_t entity, const void *list) {
    (void)owner, (void)entity;
    return ((const eg_link_list *)list)->count != 0;
}

eg_adjacency eg_adjacency_of(uint32_t inline_links, size_t extra) {
    size_t size = sizeof(eg_link_list) + inline_links * sizeof(eg_link);
    return (eg_adjacency){eg_index_map_of(size + extra, size, has_links, NULL), inline_links};
}

static void **pooled_blocks_of(eg_relations *relations, size_t capacity) {
    return &relations->pooled_blocks[eg_lowest_bit(capacity)];
}

static void *new_block(eg_relations *relations, size_t capacity) {
    size_t size = 0;
    if (capacity > UINT32_MAX || !eg_size_of(capacity, sizeof(eg_link), &size)) return NULL;
    return eg_allocate(&relations->storage->allocator, size, EG_DEFAULT_ALIGNMENT);
}

static void *take_block(eg_relations *relations, size_t capacity) {
    void *block = capacity <= UINT32_MAX ? *pooled_blocks_of(relations, capacity) : NULL;
    if (!block) return new_block(relations, capacity);
    memcpy(pooled_blocks_of(relations, capacity), block, sizeof block);
    return block;
}

static void keep_block(eg_relations *relations, void *block, size_t capacity) {
    void **pooled = pooled_blocks_of(relations, capacity);
    memcpy(block, pooled, sizeof *pooled);
    *pooled = block;
}

/* Moves the links to a block with room for `capacity`, a power of two; or with 0 into the list. */
static bool move_links(eg_relations *relations, eg_link_list *list, size_t capacity) {
    if (capacity == list->capacity) return true;
    eg_link *old = eg_links_of(list);
    eg_link *links = capacity ? take_block(relations, capacity) : list->links;
    if (!links) return false;
    memcpy(links, old, list->count * sizeof(eg_link));
    if (list->capacity) keep_block(relations, old, list->capacity);
    if (capacity) memcpy(list->links, &links, sizeof(eg_link *));
    list->capacity = (uint32_t)capacity;
    return true;
}

bool eg_link_list_grow(eg_relations *relations, eg_link_list *list) {
    return move_links(relations, list, 2 * (list->capacity ? list->capacity : (size_t)list->count + 1));
}

static bool is_mostly_empty(const eg_link_list *list, uint32_t capacity) {
    return capacity / 2 > EG_SCANNED_LINKS && list->count <= capacity / 4;
}

void eg_list_shrink(eg_relations *relations, const eg_adjacency *adjacency, eg_link_list *list) {
    if (!list->count || (!eg_list_is_long(list) && list->count < adjacency->inline_links))
        move_links(relations, list, 0);
    else if (is_mostly_empty(list, list->capacity) && *pooled_blocks_of(relations, list->capacity / 2))
        move_links(relations, list, list->capacity / 2);
}

/* A list gets a block of just the source's capacity, which is what makes it long or short. */
bool eg_adjacency_reserve_copy(eg_relations *relations, eg_adjacency *to, const eg_adjacency *from,
                               eg_block_needs *needs) {
    if (!eg_index_map_reserve_copy(&relations->storage->allocator, &to->map, &from->map)) return false;
    for (eg_index_walk walk = {0}; eg_index_map_next(&from->map, &walk);) {
        uint32_t capacity = ((const eg_link_list *)walk.item)->capacity;
        if (capacity && capacity != ((const eg_link_list *)eg_index_map_find(&to->map, walk.index))->capacity)
            needs->counts[eg_lowest_bit(capacity)]++;
    }
    return true;
}

bool eg_blocks_reserve(eg_relations *relations, const eg_block_needs *needs) {
    for (size_t i = 0; i < sizeof needs->counts / sizeof *needs->counts; i++) {
        uint32_t count = needs->counts[i];
        for (void *block = relations->pooled_blocks[i]; block && count; memcpy(&block, block, sizeof block))
            count--;
        for (; count; count--) {
            void *block = new_block(relations, (size_t)1 << i);
            if (!block) return false;
            keep_block(relations, block, (size_t)1 << i);
        }
    }
    return true;
}

void eg_adjacency_copy(eg_relations *relations, eg_adjacency *to, const eg_adjacency *from) {
    for (eg_index_walk walk = {0}; eg_index_map_next(&to->map, &walk);) {
        eg_link_list *list = walk.item;
        eg_link_list *source = eg_index_map_find(&from->map, walk.index);
        list->count = 0;
        move_links(relations, list, source ? source->capacity : 0);
        if (!source) continue;
        eg_link *links = eg_links_of(list);
        eg_copy_value(list, source, to->map.pages.item_size);
        if (!list->capacity) continue;
        memcpy(list->links, &links, sizeof(eg_link *));
        memcpy(links, eg_links_of(source), source->count * sizeof(eg_link));
    }
}

void eg_adjacency_trim(eg_relations *relations, eg_adjacency *adjacency) {
    eg_index_map_trim(&relations->storage->allocator, &adjacency->map);
    for (eg_index_walk walk = {0}; eg_index_map_next(&adjacency->map, &walk);) {
        eg_link_list *list = walk.item;
        uint32_t capacity = list->capacity;
        while (is_mostly_empty(list, capacity)) capacity /= 2;
        move_links(relations, list, capacity);
    }
}

EG_COLD void eg_adjacency_free(eg_relations *relations, eg_adjacency *adjacency) {
    const eg_allocator *allocator = &relations->storage->allocator;
    for (eg_index_walk walk = {0}; eg_index_map_next(&adjacency->map, &walk);) {
        eg_link_list *list = walk.item;
        if (list->capacity) keep_block(relations, eg_links_of(list), list->capacity);
    }
    eg_index_map_free(allocator, &adjacency->map);
}

size_t eg_adjacency_bytes(const eg_adjacency *adjacency) {
    size_t bytes = eg_index_map_bytes(&adjacency->map);
    for (eg_index_walk walk = {0}; eg_index_map_next(&adjacency->map, &walk);)
        bytes += ((const eg_link_list *)walk.item)->capacity * sizeof(eg_link);
    return bytes;
}

EG_COLD void eg_pooled_blocks_free(eg_relations *relations) {
    for (size_t capacity = 1; capacity && capacity <= UINT32_MAX; capacity *= 2)
        while (*pooled_blocks_of(relations, capacity))
            eg_release(&relations->storage->allocator, take_block(relations, capacity),
                       capacity * sizeof(eg_link));
}

size_t eg_pooled_blocks_bytes(const eg_relations *relations) {
    size_t bytes = 0;
    for (size_t i = 0; i < sizeof relations->pooled_blocks / sizeof(void *); i++)
        for (void *block = relations->pooled_blocks[i]; block; memcpy(&block, block, sizeof block))
            bytes += sizeof(eg_link) << i;
    return bytes;
}
