/* Making, freeing and validating a world. */
#include "world/loops.h"
#include "world/queue.h"

void eg_context_init(eg_world *world, eg_context *context) {
    context->world = world;
    context->clock = &world->storage.tick;
    context->last_runs = &world->last_runs;
    context->trackers = &world->trackers;
    if (context == &world->main) return;
    context->next = world->main.next;
    world->main.next = context;
}

static void free_context(eg_world *world, eg_context *context) {
    eg_queue_discard(world, &context->queue);
    eg_arena_free(eg_allocator_of(world), &context->queue.arena);
    eg_arena_free(eg_allocator_of(world), &context->frame);
    eg_free_pooled_loops(context);
}

EG_COLD void eg_forget_systems(eg_world *world, uint32_t kept) {
    while (world->systems.count > kept) {
        eg_system_state *state = world->systems.items[--world->systems.count];
        eg_words_free(eg_allocator_of(world), &state->last_runs);
        eg_release(eg_allocator_of(world), state, eg_system_state_size(state->turn_count));
    }
}

static void free_world(eg_world *world);

EG_COLD void eg_world_finish(eg_world *world) {
    eg_allocator allocator = world->storage.allocator;
    for (eg_context *context = &world->main; context; context = context->next) free_context(world, context);
    if (world->staging) free_world(world->staging);
    if (world->free_schedule) world->free_schedule(world);
    if (world->tracking) world->tracking->free(world);
    eg_forget_systems(world, 0);
    for (uint32_t i = 0; i < world->caches.count; i++) eg_cache_free(world->caches.items[i]);
    eg_relations_free(&world->relations);
    eg_storage_free(&world->storage);

    eg_names_free(&allocator, &world->names);
    eg_map_free(&allocator, &world->caches_by_id);
    eg_array_free(&allocator, &world->caches);
    eg_array_free(&allocator, &world->modules);
    eg_array_free(&allocator, &world->systems);
    eg_array_free(&allocator, &world->dying);
    eg_array_free(&allocator, &world->scratch);
    eg_arena_free(&allocator, &world->workspace.arena);
    eg_words_free(&allocator, &world->last_runs);
    eg_arena_free(&allocator, &world->applying.arena);
    eg_mutex_destroy(&world->lock);
}

static void free_world(eg_world *world) {
    eg_allocator allocator = world->storage.allocator;
    eg_world_finish(world);
    eg_release(&allocator, world, sizeof *world);
}

static eg_world *refuse(const eg_world_options *options, eg_status status, const char *reason) {
    eg_fail(&(eg_world){.options = *options}, status, EG_CALL("world_new"), "%s", reason);
    return NULL;
}

EG_COLD bool eg_world_init(eg_world *world, const eg_world_options *options) {
    eg_allocator allocator = eg_allocator_from(options);
    world->options = *options;
    world->bytes = sizeof *world;
    allocator.held = &world->bytes;
    world->names = eg_names_empty();
    world->relations.storage = &world->storage;
    eg_mutex_init(&world->lock);
    eg_context_init(world, &world->main);
    eg_workspace_init(&world->workspace, eg_allocator_of(world));
    bool ready = eg_storage_init(&world->storage, allocator);
    eg_set_current(world, &world->main);
    world->storage.head.depth = &world->main.depth;
    return ready && eg_array_reserve(&allocator, &world->dying, 2);
}

EG_COLD eg_world *eg_world_new(const eg_world_options *options) {
    eg_world_options chosen = options ? *options : (eg_world_options){0};
    if (chosen.threads < 0) return refuse(&chosen, EG_ERR_INVALID, "the number of threads is negative");
    if (chosen.threads > EG_MAX_THREADS)
        return refuse(&chosen, EG_ERR_LIMIT, "the number of threads is more than EG_MAX_THREADS");
    if (!chosen.allocate != !chosen.release || (chosen.reallocate && !chosen.allocate))
        return refuse(&chosen, EG_ERR_INVALID, "give both `allocate` and `release`, or no allocator hook");
    if (!chosen.threads) chosen.threads = 1;

    eg_allocator allocator = eg_allocator_from(&chosen);
    eg_world *world = eg_allocate_zeroed(&allocator, sizeof *world);
    if (!world) return refuse(&chosen, EG_ERR_MEMORY, "out of memory");
    if (eg_world_init(world, &chosen)) return world;
    free_world(world);
    return refuse(&chosen, EG_ERR_MEMORY, "out of memory");
}

/* An open eg_defer_begin is no obstacle: nobody will come back to the world on its account. */
EG_COLD void eg_world_free(eg_world *world) {
    if (!world) return;
    if (world->running || world->guard_count || world->main.depth > world->main.defers)
        eg_fail(world, EG_ERR_INVALID, EG_CALL("world_free"),
                "a loop, an observer or a system is still open; if a jump has left it, call eg_unwind");
    else
        free_world(world);
}

static const char *world_fault(const eg_world *world) {
    const eg_storage *storage = &world->storage;
    for (uint32_t index = 1; !world->main.depth && index < storage->head.record_count; index++) {
        const eg_record *record = eg_record_at(storage, index);
        if (record->flags & EG_FLAG_DYING) return "an entity is still marked as dying";
        if (!(record->flags & EG_FLAG_FREE) && record->place.archetype == EG_NOWHERE)
            return "an entity has no row";
    }
    if (!world->main.depth && world->main.queue.first) return "changes are queued though nothing is open";
    return world->dying.capacity >= world->relations.cascade_pairs + 2 ? NULL : "a destroy would need memory";
}

bool eg_world_validate(eg_world *world) {
    eg_call call = EG_CALL("world_validate");
    if (!world) return !eg_fail_no_world(call);
    const char *fault = eg_storage_fault(&world->storage);
    if (!fault) fault = eg_relations_fault(&world->relations);
    if (!fault) fault = eg_names_fault(&world->names, &world->storage);
    if (!fault) fault = world_fault(world);
    return !fault || !eg_fail(world, EG_ERR_INVALID, call, "%s", fault);
}

bool eg_alive(const eg_world *world, eg_entity entity) {
    return eg_is_alive(world, entity);
}

size_t eg_count(const eg_world *world) {
    return world ? world->storage.alive_count : 0;
}
