/* The caches of queries that are made from text, which come and go. None has `changed`. */
#include "world/loops.h"

#include <ecsgen/detail/scenes.h>

eg_status eg_access_add_search(eg_world *world, const eg_query *query) {
    if (world->staged_context) return EG_ERR_INVALID;
    const eg_allocator *allocator = eg_allocator_of(world);
    bool has_room = eg_array_reserve(allocator, &world->caches, (size_t)world->caches.count + 1) &&
                    eg_map_reserve(allocator, &world->caches_by_id, 1);
    eg_query_cache *cache = has_room ? eg_cache_new(&world->relations, query) : NULL;
    if (!cache) return EG_ERR_MEMORY;
    world->caches.items[world->caches.count++] = cache;
    eg_map_put(&world->caches_by_id, query->id)->pointer = cache;
    eg_query_want_paired_rows(cache);
    world->search_count++;
    return EG_OK;
}

bool eg_access_remove_search(eg_world *world, const eg_query *query) {
    if (world->staged_context) return false;
    eg_query_cache *cache = eg_map_pointer(&world->caches_by_id, query->id);
    for (const eg_open_loop *loop = world->main.open_loops; loop; loop = loop->next)
        if (loop->walk.cache == cache && loop->call.prefix == query->name) return false;
    uint32_t position = --world->caches.count;
    while (world->caches.items[position] != cache) position--;
    world->caches.items[position] = world->caches.items[world->caches.count];
    eg_map_remove(&world->caches_by_id, query->id);
    eg_cache_free(cache);
    world->search_count--;
    return true;
}
