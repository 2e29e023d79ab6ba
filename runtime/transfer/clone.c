/* Cloning. If the receiving world is open, the copy's id is made at once and placed by a change. Within one
 * world the change reads its source. Another world may be gone by then, so the copy is made at once in a
 * side world. */
#include "storage/rows.h"
#include "transfer/graft.h"
#include "transfer/merge.h"
#include "world/guards.h"
#include "world/queue.h"

/* Returns the first newcomer, or EG_NONE. */
static eg_entity carry_out(eg_graft *graft, eg_world *emptied) {
    eg_entity first = EG_NONE;
    if (eg_graft_prepare(graft)) {
        first =
            graft->first_id ? graft->first_id : eg_entity_at(&graft->to->storage, graft->newcomers.items[0]);
        eg_graft_commit(graft);
        if (emptied) eg_world_forget_entities(emptied);
        eg_graft_announce(graft);
    }
    return first;
}

static eg_entity clone_now(eg_world *to, const eg_world *from, eg_entity root, eg_entity id,
                           eg_obstacle *obstacle) {
    eg_members members = {0};
    eg_graft graft = {.to = to, .from = from, .members = &members, .first_id = id};
    eg_entity copy = EG_NONE;
    if (eg_check_memory(&graft.obstacle,
                        eg_members_find(&members, &to->workspace.allocator, from, eg_index_of(root))))
        copy = carry_out(&graft, NULL);
    eg_graft_free(&graft);
    eg_workspace_clear(&to->workspace);
    *obstacle = graft.obstacle;
    return copy;
}

typedef struct {
    eg_entity copy;
    eg_entity source;
    eg_world *side; /* or NULL */
} clone_command;

static void discard_clone(eg_world *world, const eg_batch *batch, const void *command) {
    (void)batch;
    const clone_command *clone = command;
    eg_world_free(clone->side);
    eg_record_free(&world->storage, eg_index_of(clone->copy));
}

/* With no memory even for an empty row, the id dies, as that of eg_create would. */
static void leave_empty(eg_world *world, eg_entity copy, eg_obstacle obstacle) {
    eg_storage *storage = &world->storage;
    eg_archetype *bare = eg_archetype_at(storage, EG_BARE);
    if (eg_check_memory(&obstacle, eg_archetype_reserve(storage, bare, 1)))
        eg_row_append(storage, bare, copy);
    else
        eg_record_free(storage, eg_index_of(copy));
    if (obstacle.status) eg_fail_transfer(world, EG_CALL("clone"), &obstacle);
}

static void free_side_world(eg_world *world, void *side) {
    (void)world;
    eg_world_free(side);
}

static bool merge_side_world(eg_world *world, const clone_command *clone, eg_obstacle *obstacle) {
    eg_guard_begin(world, free_side_world, clone->side);
    eg_graft *graft = eg_begin_merge(world, clone->side);
    bool merged = eg_check_memory(obstacle, graft != NULL);
    if (graft) {
        graft->first_id = clone->copy;
        merged = carry_out(graft, clone->side);
        *obstacle = graft->obstacle;
        eg_end_merge(graft);
    }
    eg_guard_end(world);
    eg_world_free(clone->side);
    return merged;
}

static void apply_clones(eg_world *world, eg_batch *batch) {
    for (const clone_command *clone; (clone = eg_take_command(batch));) {
        eg_obstacle obstacle = {0};
        bool made = clone->side ? merge_side_world(world, clone, &obstacle)
                                : eg_alive(world, clone->source) &&
                                      clone_now(world, world, clone->source, clone->copy, &obstacle);
        if (!made) leave_empty(world, clone->copy, obstacle);
    }
}

static const eg_change_kind clone_kind = {"clone", apply_clones, discard_clone, true};

static eg_entity queue_clone(eg_world *to, const eg_world *from, eg_entity root, eg_obstacle *obstacle) {
    eg_world *side = to == from ? NULL : eg_world_new_like(to);
    bool ready = to == from ||
                 (eg_check_memory(obstacle, side != NULL) && clone_now(side, from, root, EG_NONE, obstacle));
    if (ready) obstacle->status = eg_records_reserve(&to->storage, 1);

    eg_request request = {.kind = &clone_kind, .size = sizeof(clone_command)};
    clone_command *command = obstacle->status ? NULL : eg_enqueue(to, request);
    if (command) {
        *command = (clone_command){eg_record_new(&to->storage), root, side};
        return command->copy;
    }
    if (!obstacle->status) obstacle->status = EG_ERR_MEMORY;
    eg_world_free(side);
    return EG_NONE;
}

static eg_status check_call(const eg_world *to, const eg_world *from, eg_entity root, eg_call call) {
    if (!to || !from) return eg_fail(to ? to : from, EG_ERR_INVALID, call, "a world is NULL");
    if (eg_alive(from, root)) return eg_require_creates(to, call);
    if (to == from || root & EG_TYPE_BIT) return eg_fail_not_alive(to, call, root);
    return eg_fail(to, EG_ERR_DEAD, call, "%s is not alive in the source world",
                   eg_label_of(from, root).text);
}

eg_entity eg_clone(eg_world *to, eg_world *from, eg_entity root) {
    eg_call call = EG_CALL("clone");
    if (check_call(to, from, root, call)) return EG_NONE;
    eg_obstacle obstacle = {0};
    eg_entity copy = to->main.depth ? queue_clone(to, from, root, &obstacle)
                                    : clone_now(to, from, root, EG_NONE, &obstacle);
    if (copy)
        eg_settle(to);
    else
        eg_fail_transfer(to, call, &obstacle);
    return copy;
}
