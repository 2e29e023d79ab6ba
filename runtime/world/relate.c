/* Relating. A batch's `id` is the relation, and its `type` is NULL if that is an entity that serves as a
 * kind. */
#include "base/bytes.h"
#include "relations/cycles.h"
#include "relations/quick.h"
#include "relations/tree.h"
#include "world/destroy.h"
#include "world/guards.h"
#include "world/link.h"
#include "world/observers.h"
#include "world/queue.h"

static void relate_again(eg_world *world, eg_relation *relation, const eg_found *pair, const void *value) {
    if (eg_is_symmetric(relation)) eg_pair_turn(relation, pair);
    if (!value) return;
    eg_value_drop(relation->type, pair->value);
    eg_copy_value(pair->value, value, relation->type->size);
    eg_pair_stamp(relation, pair->from, pair->to, world->storage.tick);
    eg_tell_pair(world, EG_SET, relation, *pair, 0);
}

/* The value is the caller's to drop if this fails. */
static eg_status relate_by_rules(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to,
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
    /* An observer of the pair that is replaced may leave by a jump. */
    bool guarded =
        plan.replaced_count && value && relation->type->internal.drop && eg_is_observed(relation->registered);
    if (guarded && !eg_guard_value(world, relation->type, value)) return EG_ERR_MEMORY;
    eg_link_commit(world, &plan, value);
    if (guarded) eg_guard_value_end(world);
    eg_link_announce(world, &plan);
    return EG_OK;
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

EG_NOINLINE static eg_status relate(eg_world *world, const eg_change_kind *kind, eg_relation *relation,
                                    eg_entity from, eg_entity to, const void *value) {
    if (!eg_is_observed(relation->registered) && (value || !relation->type || !relation->type->size)) {
        if (relation->store == EG_STORE_TREE &&
            move_child(world, relation, eg_index_of(from), eg_index_of(to), value))
            return EG_OK;
        if (relation->quick && eg_quick_relate(relation, eg_index_of(from), eg_index_of(to), value,
                                               eg_is_symmetric(relation), false))
            return EG_OK;
    }
    eg_status status = relate_by_rules(world, relation, eg_index_of(from), eg_index_of(to), value);
    if (EG_LIKELY(!status)) return EG_OK;
    eg_drop_refused(relation->type, value);
    return eg_link_fail(world, status, eg_call_of(kind, relation->type), from, relation->id, to);
}

/* The value follows. */
typedef struct {
    eg_entity from, to;
} relate_command;

/* Tells why a call cannot go on: its type, one of its ends, or else memory. */
EG_COLD static eg_status refuse(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                relate_command pair, const void *value) {
    eg_drop_refused(type, value);
    eg_call call = eg_call_of(kind, type);
    eg_status status = type ? eg_require_type(world, call, type, true) : EG_OK;
    if (!status) status = eg_require_alive(world, call, pair.from);
    if (!status) status = eg_require_alive(world, call, pair.to);
    return status ? status : eg_fail_memory(world, call, pair.from);
}

static void apply_relates(eg_world *world, eg_batch *batch) {
    const eg_type *type = batch->type;
    bool has_kind = type || eg_is_alive(world, batch->id);
    eg_relation *relation = NULL;
    for (const relate_command *pair; (pair = eg_take_command(batch));) {
        const void *value = eg_command_value(batch, pair);
        uint32_t from = eg_living_index(&world->storage, pair->from);
        if (EG_UNLIKELY(!from || !has_kind || !eg_is_alive(world, pair->to))) {
            eg_drop_refused(type, value);
            if (from && type && type->options & EG_OPTION_CASCADE)
                eg_destroy_now(world, eg_call_of(batch->kind, type), from, NULL);
        } else if (EG_LIKELY(relation) || (relation = eg_relation_for(world, batch->id))) {
            relate(world, batch->kind, relation, pair->from, pair->to, value);
        } else {
            refuse(world, batch->kind, type, *pair, value);
        }
    }
}

static const eg_change_kind relate_kind = {"relate", apply_relates, eg_discard_value, false};
static const eg_change_kind relate_id_kind = {"relate", apply_relates, eg_discard_value, true};

EG_NOINLINE static eg_status enqueue(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                     eg_entity id, relate_command pair, const void *value) {
    if (type && !eg_is_registered(world, type)) return refuse(world, kind, type, pair, value);
    if (type) eg_note_access(world, type, true);
    relate_command *command = eg_enqueue(world, eg_typed_request(kind, type, id, sizeof pair, value));
    if (!command) return refuse(world, kind, type, pair, value);
    *command = pair;
    return EG_OK;
}

eg_status eg_relation_relate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                             void *value) {
    relate_command pair = {from, to};
    if (!eg_is_alive(world, from) || !eg_is_alive(world, to))
        return refuse(world, &relate_kind, type, pair, value);
    if (!world->main.depth) {
        eg_relation *relation = eg_relation_declared(&world->relations, type->id);
        return relation ? eg_settled(world, relate(world, &relate_kind, relation, from, to, value))
                        : refuse(world, &relate_kind, type, pair, value);
    }
    eg_queue *queue = eg_likely_queue(world);
    relate_command *command = eg_join_batch(queue, &relate_kind, type);
    if (!command) return enqueue(world, &relate_kind, type, type->id, pair, value);
    *command = pair;
    if (value) eg_put_value(queue, command, value, type->size);
    return EG_OK;
}

eg_status eg_relate(eg_world *world, eg_entity from, eg_entity relation, eg_entity to,
                    const void *value_or_null) {
    const eg_change_kind *kind = &relate_id_kind;
    const eg_type *type = NULL;
    if (!world) return eg_fail_no_world(EG_CALL("relate"));
    eg_status status = eg_require_id(world, EG_CALL("relate"), relation, EG_ROLE_RELATION, &type);
    if (status) return status;
    const void *value = type && type->size ? value_or_null : NULL;
    relate_command pair = {from, to};
    if (!eg_is_alive(world, from) || !eg_is_alive(world, to)) return refuse(world, kind, type, pair, value);
    if (world->main.depth) return enqueue(world, kind, type, relation, pair, value);

    eg_value_room room;
    const void *copy = value ? eg_set_aside(world, type, value, &room) : NULL;
    eg_relation *found = value && !copy ? NULL : eg_relation_for(world, relation);
    return found ? eg_settled(world, relate(world, kind, found, from, to, copy))
                 : refuse(world, kind, type, pair, value);
}
