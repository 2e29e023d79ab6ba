#include "world/link.h"

#include "relations/cycles.h"
#include "storage/rows.h"
#include "world/observers.h"

static void find_replaced(eg_link_plan *plan, uint32_t entity) {
    eg_pair_walk walk = eg_pairs_of(plan->relation, EG_SOURCE, entity);
    plan->replaced_count += eg_next_pair(&walk, &plan->replaced[plan->replaced_count]);
}

static bool plan_move(eg_storage *storage, eg_link_plan *plan, eg_side side, uint32_t entity) {
    eg_entity id = plan->relation->id;
    uint64_t key = plan->relation->store == EG_STORE_ARCHETYPES ? eg_pair_key(id, plan->to) : id;
    const eg_edge *edge = eg_edge_adding(storage, eg_archetype_of(storage, entity), key);
    if (!edge || edge->to == edge->from) return edge != NULL;
    plan->edges[side] = edge;
    bool both_go_there =
        side == EG_TARGET && plan->edges[EG_SOURCE] && plan->edges[EG_SOURCE]->to == edge->to;
    return eg_archetype_reserve(storage, edge->to, both_go_there ? 2 : 1);
}

static bool plan_moves(eg_storage *storage, eg_link_plan *plan) {
    const eg_relation *relation = plan->relation;
    /* Marked first: the archetype that names the target may be made even if the pair never is. */
    if (relation->store == EG_STORE_ARCHETYPES)
        eg_record_at(storage, plan->to)->flags |= EG_FLAG_IN_KEYS | relation->flag;
    else if (!relation->type || !relation->type->required_count)
        return true;
    return plan_move(storage, plan, EG_SOURCE, plan->from) &&
           (!eg_is_symmetric(relation) || plan->from == plan->to ||
            plan_move(storage, plan, EG_TARGET, plan->to));
}

eg_status eg_link_prepare(eg_world *world, eg_link_plan *plan) {
    eg_relation *relation = plan->relation;
    plan->replaced_count = 0;
    plan->edges[EG_SOURCE] = plan->edges[EG_TARGET] = NULL;
    if (relation->options & EG_OPTION_ACYCLIC) {
        eg_status status = eg_check_cycle(relation, plan->from, plan->to);
        if (status) return status;
    }
    if (relation->count >= EG_MAX_PAIRS) return EG_ERR_LIMIT;
    if (!eg_reserve_doom(world, relation, 1) || !eg_pair_reserve(relation, plan->from, plan->to) ||
        !plan_moves(&world->storage, plan))
        return EG_ERR_MEMORY;
    if (relation->options & EG_OPTION_EXCLUSIVE) {
        find_replaced(plan, plan->from);
        if (eg_is_symmetric(relation) && plan->to != plan->from) find_replaced(plan, plan->to);
    }
    return EG_OK;
}

eg_status eg_link_fail(const eg_world *world, eg_status status, eg_call call, eg_entity from,
                       eg_entity relation, eg_entity to) {
    const char *reason = status == EG_ERR_CYCLE ? "it would close a cycle" : "out of memory";
    if (status == EG_ERR_LIMIT) reason = "the relation has EG_MAX_PAIRS pairs";
    return eg_fail(world, status, call, "cannot relate %s to %s by %s: %s", eg_label_of(world, from).text,
                   eg_label_of(world, to).text, eg_label_of(world, relation).text, reason);
}

void eg_link_commit(eg_world *world, const eg_link_plan *plan, const void *value) {
    eg_storage *storage = &world->storage;
    eg_relation *relation = plan->relation;
    for (int i = 0; i < plan->replaced_count; i++)
        eg_tell_pair(world, EG_REMOVED, relation, plan->replaced[i], 0);
    for (int i = 0; relation->store != EG_STORE_TREE && i < plan->replaced_count; i++) {
        /* The far end of a symmetric pair gets nothing in its place. */
        if (eg_is_symmetric(relation)) relation->registered->removals++;
        eg_pair_remove(relation, &plan->replaced[i]);
    }

    if (plan->edges[EG_TARGET])
        eg_row_move(storage, plan->edges[EG_TARGET], eg_record_at(storage, plan->to)->place.row);
    const eg_edge *edge = plan->edges[EG_SOURCE];
    if (edge) {
        uint32_t row = eg_row_move(storage, edge, eg_record_at(storage, plan->from)->place.row);
        if (edge->column) eg_row_give(edge->column, row, value);
    }
    eg_note_reparenting(world, relation, plan->from);
    void *home = eg_pair_insert(relation, plan->from, plan->to);
    if (home && value)
        eg_copy_value(home, value, relation->type->size);
    else if (home)
        eg_value_initialize(relation->type, home);
}

void eg_link_announce(eg_world *world, const eg_link_plan *plan) {
    if (plan->edges[EG_SOURCE]) eg_tell_gained(world, plan->edges[EG_SOURCE], plan->from);
    if (plan->edges[EG_TARGET]) eg_tell_gained(world, plan->edges[EG_TARGET], plan->to);
    bool moved = plan->replaced_count && !eg_is_symmetric(plan->relation);
    eg_tell_new_pair(world, plan->relation, plan->from, plan->to, moved ? plan->replaced[0].to : 0);
}
