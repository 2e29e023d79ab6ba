/* eg_world_trim: each part of the world gives back what it does not need now. What is derived is dropped, and
 * made anew when it is next used. A part that lacks the memory to shrink stays as it is. */
#include "storage/mailbox.h"
#include "storage/reclaim.h"
#include "world/loops.h"

static void trim_scratch(eg_world *world) {
    const eg_allocator *allocator = eg_allocator_of(world);
    for (eg_context *context = &world->main; context; context = context->next) {
        eg_arena_free(allocator, &context->queue.arena);
        eg_arena_trim(allocator, &context->frame);
        eg_free_pooled_loops(context);
    }
    eg_arena_free(allocator, &world->applying.arena);
    eg_arena_free(allocator, &world->workspace.arena);
    eg_array_free(allocator, &world->scratch);
    eg_world_free(world->staging);
    world->staging = NULL;
    world->dying.count = 0;
    eg_array_shrink(allocator, &world->dying.items, &world->dying.capacity,
                    world->relations.cascade_pairs + 2, sizeof *world->dying.items);
}

eg_status eg_world_trim(eg_world *world) {
    eg_status status = eg_require_idle(world, EG_CALL("world_trim"));
    if (status) return status;
    trim_scratch(world);
    if (world->tracking) world->tracking->trim(world);
    /* Tables and caches know archetypes by indices, which are about to change. */
    eg_relations_trim(&world->relations);
    for (uint32_t i = 0; i < world->caches.count; i++) eg_cache_trim(world->caches.items[i]);
    eg_storage_trim(&world->storage);
    for (uint32_t i = 0; i < world->storage.types.count; i++)
        if (world->storage.types.items[i]->mailbox)
            eg_mailbox_trim(eg_allocator_of(world), world->storage.types.items[i]->mailbox);
    eg_names_trim(eg_allocator_of(world), &world->names, &world->storage);
    return EG_OK;
}
