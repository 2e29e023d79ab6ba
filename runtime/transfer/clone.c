/* Cloning and instantiating. If the receiving world is open, the copy's id is made at once and placed by a
 * change. Within one world the change reads its source. Another world may be gone by then, so the copy is
 * made at once in the receiver's staging world, from where the change moves it. That is emptied when no copy
 * waits in it. */
#include "storage/rows.h"
#include "storage/values.h"
#include "transfer/graft.h"
#include "transfer/merge.h"
#include "world/destroy.h"
#include "world/queue.h"

/* NULL if memory runs out. No type is registered while a copy waits. */
static eg_world *staging_of(eg_world *world) {
    if (world->staging && world->staging_type_count == world->storage.types.count) return world->staging;
    eg_world_free(world->staging);
    world->staging = eg_world_new_like(world, false);
    if (!world->staging) return NULL;
    world->staging_type_count = world->storage.types.count;
    eg_atomic_add_size(&world->bytes, world->staging->bytes);
    world->staging->storage.allocator.held = &world->bytes;
    return world->staging;
}

/* A staged copy's values have moved out, or were dropped. Nobody has seen the ids, so they start anew. */
static void unstage(eg_world *world) {
    if (--world->staged_count) return;
    eg_storage *storage = &world->staging->storage;
    eg_world_forget_entities(world->staging, true);
    storage->head.record_count = 1;
    storage->first_free = storage->free_count = 0;
}

static void drop_values_of(const eg_world *world, uint32_t entity) {
    eg_component_walk components = eg_components_of(&world->storage, entity);
    for (eg_component held; eg_next_component(&components, &held);)
        if (held.value) eg_value_drop(held.registered->type, held.value);
    eg_relation_walk relations = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&relations)) && relation->type;) {
        eg_pair_walk pairs = eg_pairs_of(relation, EG_SOURCE, entity);
        for (eg_found_pair pair; relation->type->internal.drop && eg_next_pair(&pairs, &pair);)
            if (eg_as_related(relation, pair).from == entity) eg_value_drop(relation->type, pair.value);
    }
}

static void discard_staged(eg_world *world, eg_entity root) {
    eg_world *staging = world->staging;
    eg_mark_dying(staging, eg_index_of(root), NULL);
    for (uint32_t i = 0; i < staging->dying.count; i++) drop_values_of(staging, staging->dying.items[i]);
    unstage(world);
}

/* A clone that is under way. Its lists lie in the receiver's workspace. */
typedef struct {
    eg_members members;
    eg_graft graft;
} cloning;

/* `is_a` is NULL for a clone, and for an instance its relation. */
static bool begin_cloning(cloning *job, eg_world *to, const eg_world *from, eg_entity root,
                          const eg_type *is_a) {
    *job = (cloning){.graft = {.to = to,
                               .from = from,
                               .members = &job->members,
                               .duplicates = from != to->staging,
                               .is_a = is_a ? to->relations.is_a : NULL}};
    return eg_check_memory(&job->graft.failure,
                           eg_members_find(&job->members, &to->workspace.allocator, from, eg_index_of(root)));
}

/* Returns the root's copy, which is `id` if that is given; or EG_NONE. After a success it may be called
 * again. */
static eg_entity make_copy(eg_graft *graft, eg_entity id) {
    graft->first_id = id;
    if (!eg_graft_prepare(graft)) return EG_NONE;
    eg_entity copy = eg_entity_at(&graft->to->storage, graft->new_entities.items[0]);
    eg_graft_commit(graft);
    if (!graft->duplicates) unstage(graft->to);
    eg_graft_announce(graft);
    eg_graft_repeat(graft);
    return copy;
}

static eg_entity clone_now(eg_world *to, const eg_world *from, eg_entity root, const eg_type *is_a,
                           eg_failure *failure) {
    cloning job;
    eg_entity copy = begin_cloning(&job, to, from, root, is_a) ? make_copy(&job.graft, EG_NONE) : EG_NONE;
    eg_workspace_clear(&to->workspace);
    *failure = job.graft.failure;
    return copy;
}

/* The batch's type is `is_a`. */
typedef struct {
    eg_entity copy;
    eg_entity source;
    bool is_staged;
} clone_command;

static void discard_clone(eg_world *world, const eg_batch *batch, const void *command) {
    (void)batch;
    const clone_command *clone = command;
    if (clone->is_staged) discard_staged(world, clone->source);
    eg_record_free(&world->storage, eg_index_of(clone->copy));
}

/* With no memory even for an empty row, the id dies, as that of eg_create would. */
static void leave_empty(eg_world *world, eg_call call, eg_entity copy, eg_failure failure) {
    eg_storage *storage = &world->storage;
    eg_archetype *bare = eg_archetype_at(storage, EG_BARE);
    if (eg_check_memory(&failure, eg_archetype_reserve(storage, bare, 1)))
        eg_row_append(storage, bare, copy);
    else
        eg_record_free(storage, eg_index_of(copy));
    if (failure.status) eg_fail_transfer(world, call, &failure);
}

static bool next_repeats(const eg_batch *batch, const clone_command *clone) {
    const clone_command *next = eg_command_ahead(batch, 0);
    return next && next->source == clone->source && !next->is_staged && !clone->is_staged;
}

/* Consecutive copies of one source share the search for its parts and their archetypes. */
static void apply_clones(eg_world *world, eg_batch *batch) {
    cloning job;
    bool repeats = false;
    for (const clone_command *clone; (clone = eg_take_command(batch)); eg_reclaim(&world->storage)) {
        const eg_world *from = clone->is_staged ? world->staging : world;
        bool is_alive = eg_alive(from, clone->source);
        bool made = is_alive && (repeats || begin_cloning(&job, world, from, clone->source, batch->type)) &&
                    make_copy(&job.graft, clone->copy);
        repeats = made && next_repeats(batch, clone);
        if (!repeats) eg_workspace_clear(&world->workspace);
        if (made) continue;
        if (clone->is_staged) discard_staged(world, clone->source);
        leave_empty(world, eg_call_of(batch->kind, batch->type), clone->copy,
                    is_alive ? job.graft.failure : (eg_failure){0});
    }
}

static const eg_change_kind clone_kind = {"clone", apply_clones, discard_clone, true};
static const eg_change_kind instance_kind = {"instantiate", apply_clones, discard_clone, false};

static eg_entity queue_clone(eg_world *to, const eg_world *from, eg_entity root, const eg_type *is_a,
                             eg_failure *failure) {
    if (to != from) {
        if (!eg_check_memory(failure, staging_of(to) != NULL)) return EG_NONE;
        root = clone_now(to->staging, from, root, NULL, failure);
        if (!root) return EG_NONE;
        to->staged_count++;
    }
    failure->status = eg_records_reserve(&to->storage, 1);
    eg_request request = {
        .kind = is_a ? &instance_kind : &clone_kind, .subject = is_a, .size = sizeof(clone_command)};
    clone_command *command = failure->status ? NULL : eg_enqueue(to, request);
    if (command) {
        *command = (clone_command){eg_record_new(&to->storage), root, to != from};
        return command->copy;
    }
    if (!failure->status) failure->status = EG_ERR_MEMORY;
    if (to != from) discard_staged(to, root);
    return EG_NONE;
}

static eg_status check_call(const eg_world *to, const eg_world *from, eg_entity root, eg_call call) {
    if (!to || !from) return eg_fail(to ? to : from, EG_ERR_INVALID, call, "a world is NULL");
    if (eg_alive(from, root)) return eg_require_creates(to, call);
    if (to == from || root & EG_TYPE_BIT) return eg_fail_not_alive(to, call, root);
    return eg_fail(to, EG_ERR_DEAD, call, "%s is not alive in the source world",
                   eg_label_of(from, root).text);
}

static eg_entity submit(eg_world *to, const eg_world *from, eg_entity root, const eg_type *is_a,
                        eg_call call) {
    if (check_call(to, from, root, call)) return EG_NONE;
    eg_failure failure = {0};
    eg_entity copy = to->main.depth ? queue_clone(to, from, root, is_a, &failure)
                                    : clone_now(to, from, root, is_a, &failure);
    if (!copy)
        eg_fail_transfer(to, call, &failure);
    else if (!to->main.depth)
        eg_finish_call(to, EG_OK);
    return copy;
}

eg_entity eg_clone(eg_world *to, eg_world *from, eg_entity root) {
    return submit(to, from, root, NULL, EG_CALL("clone"));
}

eg_entity eg_tree_instantiate(eg_world *world, const eg_type *type, eg_entity prefab) {
    eg_call call = eg_call_of(&instance_kind, type);
    bool is_known = world && world->relations.is_a && world->relations.is_a->type == type;
    return !is_known && eg_require_registered(world, call, type) ? EG_NONE
                                                                 : submit(world, world, prefab, type, call);
}
