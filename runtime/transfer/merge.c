#include "transfer/merge.h"

#include "storage/sparse.h"
#include "transfer/graft.h"
#include "world/queue.h"
#include "world/register.h"

void eg_say_nothing(eg_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
}

eg_world *eg_world_new_like(const eg_world *model, bool with_resources) {
    eg_world_options options = model->options;
    options.threads = 1;
    options.on_error = eg_say_nothing;
    eg_world *world = eg_world_new(&options);
    if (!world || eg_register_types_of(world, model, with_resources)) return world;
    eg_world_free(world);
    return NULL;
}

static bool names_an_entity(const eg_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count; i++)
        if (eg_is_entity_key(archetype->columns[i].key) || eg_is_pair_key(archetype->columns[i].key))
            return true;
    return false;
}

void eg_world_forget_entities(eg_world *world, bool keeps_memory) {
    eg_storage *storage = &world->storage;
    eg_relations_forget_pairs(&world->relations, keeps_memory);
    if (keeps_memory)
        eg_names_clear(&world->names);
    else
        eg_names_free(&storage->allocator, &world->names);
    for (uint32_t i = storage->archetypes.count; i-- > 0;) {
        eg_archetype *archetype = eg_archetype_at(storage, i);
        archetype->count = 0;
        if (names_an_entity(archetype)) eg_archetype_free(storage, archetype);
    }
    for (uint32_t i = 0; i < storage->sparse.count; i++) eg_sparse_forget(storage->sparse.items[i]);
    eg_trackers_mark_all(storage);
    eg_records_free_all(storage);
}

static void swap_resource(eg_graft *graft, const eg_type *type) {
    char *ours = eg_registered_as(&graft->to->storage, type->id)->resource;
    char *theirs = eg_registered_as(&graft->from->storage, type->id)->resource;
    eg_graft_rewrite(graft, type, theirs, 1);
    for (size_t i = 0; i < type->size; i++) {
        char held = ours[i];
        ours[i] = theirs[i];
        theirs[i] = held;
    }
}

/* Each old id is one generation behind its record by now. */
static void notify_moved(const eg_graft *graft, const eg_merge_options *options) {
    for (uint32_t index = 0; index < graft->new_entities.count; index++)
        if (graft->new_entities.items[index])
            options->moved(eg_entity_at(&graft->from->storage, index) - (UINT64_C(1) << 32),
                           eg_entity_at(&graft->to->storage, graft->new_entities.items[index]),
                           options->context);
}

static void free_graft(eg_world *world, void *graft) {
    eg_graft_free(graft);
    eg_workspace_clear(&world->workspace);
}

/* A graft of all of `from` that lies in the workspace of `to`, under a guard, so that an observer may leave
 * by a jump. NULL if memory runs out. */
static eg_graft *begin_merge(eg_world *to, eg_world *from) {
    eg_graft *graft = eg_allocate(&to->workspace.allocator, sizeof *graft, _Alignof(eg_graft));
    if (!graft) return NULL;
    *graft = (eg_graft){.to = to, .from = from};
    eg_guard_begin(to, free_graft, graft);
    return graft;
}

static void end_merge(eg_graft *graft) {
    eg_guard_end(graft->to);
    free_graft(graft->to, graft);
}

eg_status eg_merge(eg_world *to, eg_world *from, const eg_merge_options *options) {
    eg_status status = eg_require_both_idle(to, from, options->call);
    if (status) return status;
    if (to == from) return eg_fail(to, EG_ERR_INVALID, options->call, "a world cannot be merged into itself");

    eg_graft *graft = begin_merge(to, from);
    if (!graft) return eg_fail_memory(to, options->call, EG_NONE);
    graft->keeps_ids = options->keeps_ids;
    if (!eg_graft_prepare(graft)) {
        eg_failure failure = graft->failure;
        end_merge(graft);
        return eg_fail_transfer(to, options->call, &failure);
    }
    eg_graft_commit(graft);
    for (size_t i = 0; i < options->resource_count; i++) swap_resource(graft, options->resources[i]);
    eg_world_forget_entities(from, false);

    /* Both worlds stay open, so that what the program answers waits until it has heard everything. */
    to->main.depth++;
    from->main.depth++;
    if (options->moved) notify_moved(graft, options);
    from->main.depth--;
    eg_flush(from);
    eg_graft_announce(graft);
    end_merge(graft);
    to->main.depth--;
    return eg_finish_call(to, EG_OK);
}

eg_status eg_world_merge(eg_world *to, eg_world *from,
                         void (*moved)(eg_entity was, eg_entity now, void *context), void *context) {
    return eg_merge(to, from,
                    &(eg_merge_options){.call = EG_CALL("world_merge"), .moved = moved, .context = context});
}
