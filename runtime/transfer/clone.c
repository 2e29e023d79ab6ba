/* Cloning. If the receiving world is open, the copy's id is made at once and placed by a change. Within one
 * world the change reads its `target`. Another world may be gone by then, so the copy is made at once in a
 * side world, which is the change's `value`. */
#include "storage/rows.h"
#include "transfer/graft.h"
#include "transfer/merge.h"
#include "world/queue.h"

/* Returns the first newcomer, or EG_NONE. The graft is freed. */
static eg_entity carry_out(eg_graft *graft, eg_world *emptied) {
    eg_entity first = EG_NONE;
    if (eg_graft_prepare(graft)) {
        first =
            graft->first_id ? graft->first_id : eg_entity_at(&graft->to->storage, graft->newcomers.items[0]);
        eg_graft_commit(graft);
        if (emptied) eg_world_forget_entities(emptied);
        eg_graft_announce(graft);
    }
    eg_graft_free(graft);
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
    eg_workspace_clear(&to->workspace);
    *obstacle = graft.obstacle;
    return copy;
}

static void discard_clone(eg_world *world, const eg_change *change) {
    eg_world_free((eg_world *)change->value);
    eg_record_free(&world->storage, eg_index_of(change->entity));
}

/* With no memory even for an empty row, the id dies, as that of eg_create would. */
static eg_status leave_empty(eg_world *world, const eg_change *change, eg_obstacle obstacle) {
    eg_storage *storage = &world->storage;
    eg_archetype *bare = eg_archetype_at(storage, EG_BARE);
    if (eg_check_memory(&obstacle, eg_archetype_reserve(storage, bare, 1)))
        eg_row_append(storage, bare, change->entity);
    else
        eg_record_free(storage, eg_index_of(change->entity));
    return obstacle.status ? eg_fail_transfer(world, change->call, &obstacle) : EG_OK;
}

static eg_status apply_clone(eg_world *world, const eg_change *change) {
    eg_obstacle obstacle = {0};
    if (eg_alive(world, change->target) && clone_now(world, world, change->target, change->entity, &obstacle))
        return EG_OK;
    return leave_empty(world, change, obstacle);
}

static eg_status apply_side_world(eg_world *world, const eg_change *change) {
    eg_world *side = (eg_world *)change->value;
    eg_graft graft = eg_graft_all(world, side);
    graft.first_id = change->entity;
    bool merged = carry_out(&graft, side);
    eg_world_free(side);
    return merged ? EG_OK : leave_empty(world, change, graft.obstacle);
}

static const eg_change_kind clone_kind = {apply_clone, discard_clone};
static const eg_change_kind side_world_kind = {apply_side_world, discard_clone};

static eg_entity queue_clone(eg_world *to, const eg_world *from, eg_entity root, eg_obstacle *obstacle) {
    eg_world *side = to == from ? NULL : eg_world_new_like(to);
    bool ready = to == from ||
                 (eg_check_memory(obstacle, side != NULL) && clone_now(side, from, root, EG_NONE, obstacle));
    if (ready) obstacle->status = eg_records_reserve(&to->storage, 1);

    eg_change change = {.kind = side ? &side_world_kind : &clone_kind,
                        .call = EG_CALL("clone"),
                        .target = root,
                        .value = side};
    eg_change *queued = obstacle->status ? NULL : eg_enqueue(eg_current(to), &change, 0, 1);
    if (queued) return queued->entity = eg_record_new(&to->storage);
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
