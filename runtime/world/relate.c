/* Relating. In a change, `id` is the relation, and `type` is NULL if it is an entity that serves
 * as a kind. */
#include "base/bytes.h"
#include "relations/cycles.h"
#include "relations/quick.h"
#include "relations/tree.h"
#include "world/destroy.h"
#include "world/link.h"
#include "world/observers.h"
#include "world/queue.h"

static void relate_again(eg_world *world, eg_relation *relation, const eg_found *pair, const void *value) {
    if (eg_is_symmetric(relation)) eg_pair_turn(relation, pair);
    if (!value) return;
    eg_value_drop(relation->type, pair->value);
    eg_copy_value(pair->value, value, relation->type->size);
    eg_pair_stamp(relation, pair->from, pair->to, world->storage.tick);
    if (world->observer_count) eg_tell_pair(world, EG_SET, relation, *pair, 0);
}

/* The value is the caller's to drop if this fails. */
static eg_status relate(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to,
                        const void *value) {
    eg_found pair;
    if (eg_pair_find(relation, from, to, &pair)) {
        relate_again(world, relation, &pair, value);
        return EG_OK;
    }
    eg_link_plan plan;
    plan.relation = relation;
    plan.from = from;
    plan.to = to;
    eg_status status = eg_link_prepare(world, &plan);
    if (status) return status;
    eg_link_commit(world, &plan, value);
    eg_link_announce(world, &plan);
    return EG_OK;
}

static eg_status apply_relate(eg_world *world, const eg_change *change) {
    const eg_storage *storage = &world->storage;
    uint32_t from = eg_living_index(storage, change->entity);
    uint32_t to = eg_living_index(storage, change->target);
    if (!from || !to || (!change->type && !eg_record_of(storage, change->id))) {
        eg_discard_value(world, change);
        bool orphaned = from && change->type && change->type->options & EG_OPTION_CASCADE;
        return orphaned ? eg_destroy_now(world, change->call, from, NULL) : EG_OK;
    }
    eg_relation *relation = eg_relation_for(world, change->id);
    eg_status status = relation ? relate(world, relation, from, to, change->value) : EG_ERR_MEMORY;
    if (!status) return EG_OK;
    eg_discard_value(world, change);
    return eg_link_fail(world, status, change->call, change->entity, change->id, change->target);
}

static const eg_change_kind relate_kind = {apply_relate, eg_discard_value};

static eg_status require_ends(eg_world *world, const eg_change *change, eg_status status) {
    if (!status) status = eg_require_alive(world, change->call, change->entity);
    if (!status) status = eg_require_alive(world, change->call, change->target);
    if (status) eg_discard_value(world, change);
    return status;
}

EG_NOINLINE static eg_status submit_typed(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                                          const void *value) {
    eg_change change = {.kind = &relate_kind,
                        .call = {type->name, "relate"},
                        .entity = from,
                        .id = type->id,
                        .target = to,
                        .type = type,
                        .value = value};
    eg_status status = require_ends(world, &change, eg_require_type(world, change.call, type, true));
    return status ? status : eg_submit_typed(world, &change);
}

/* The usual case for a tree, where nobody is told of the parent that is replaced. Else it changes nothing. */
static bool move_child(eg_world *world, eg_relation *tree, uint32_t child, uint32_t parent,
                       const void *value) {
    eg_tree_prefetch(tree, child, parent);
    if (tree->type->required_count || eg_parent_of(tree, child) == parent ||
        eg_check_cycle(tree, child, parent) || !eg_reserve_doom(world, tree, 1) ||
        !eg_pair_reserve(tree, child, parent))
        return false;
    eg_note_reparenting(world, tree, child);
    void *home = eg_pair_insert(tree, child, parent);
    if (home) eg_copy_value(home, value, tree->type->size);
    return true;
}

EG_NOINLINE static eg_status relate_quietly(eg_world *world, eg_relation *relation, eg_entity from,
                                            eg_entity to, const void *value) {
    if (relation->store == EG_STORE_TREE &&
        move_child(world, relation, eg_index_of(from), eg_index_of(to), value))
        return EG_OK;
    if (relation->quick && eg_quick_relate(relation, eg_index_of(from), eg_index_of(to), value,
                                           eg_is_symmetric(relation), false))
        return EG_OK;
    eg_status status = relate(world, relation, eg_index_of(from), eg_index_of(to), value);
    if (EG_LIKELY(!status)) return EG_OK;
    eg_drop_refused(relation->type, value);
    return eg_link_fail(world, status, eg_typed_call(relation->type, "relate"), from, relation->id, to);
}

eg_status eg_relation_relate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                             void *value) {
    eg_relation *relation = eg_is_quiet(world) ? eg_relation_declared(&world->relations, type->id) : NULL;
    if (EG_UNLIKELY(!relation || !eg_record_of(&world->storage, from) || !eg_record_of(&world->storage, to)))
        return submit_typed(world, type, from, to, value);
    if (relation->quick == EG_QUICK_SYMMETRIC
            ? eg_quick_relate(relation, eg_index_of(from), eg_index_of(to), value, true, true)
            : relation->quick &&
                  eg_quick_relate(relation, eg_index_of(from), eg_index_of(to), value, false, true))
        return EG_OK;
    return relate_quietly(world, relation, from, to, value);
}

eg_status eg_relate(eg_world *world, eg_entity from, eg_entity relation, eg_entity to,
                    const void *value_or_null) {
    eg_change change = {
        .kind = &relate_kind, .call = EG_CALL("relate"), .entity = from, .id = relation, .target = to};
    if (!world) return eg_fail_no_world(change.call);
    eg_status status = eg_require_id(world, change.call, relation, EG_ROLE_RELATION, &change.type);
    if (change.type) eg_note_access(world, change.type, true);
    if (change.type && change.type->size) change.value = value_or_null;
    status = require_ends(world, &change, status);
    return status ? status : eg_submit_copy(world, change);
}
