#include "world/link.h"

#include "storage/rows.h"
#include "world/guards.h"

static bool plan_move(eg_storage *storage, uint64_t key, uint32_t entity, eg_side side,
                      const eg_edge **edges) {
    const eg_edge *edge = eg_edge_adding(storage, eg_archetype_of(storage, entity), key);
    if (!edge || !eg_edge_reserve_sparse(storage, edge, side == EG_TARGET ? 2 : 1)) return false;
    edges[side] = edge;
    if (edge->to == edge->from) return true;
    bool both_go_there = side == EG_TARGET && edges[EG_SOURCE] && edges[EG_SOURCE]->to == edge->to;
    return eg_archetype_reserve(storage, edge->to, both_go_there ? 2 : 1);
}

static bool plan_moves(const eg_relation *relation, uint32_t from, uint32_t to, const eg_edge **edges) {
    eg_storage *storage = relation->storage;
    if (relation->store == EG_STORE_ARCHETYPES) {
        /* Marked first: the archetype that names the target may be made even if the pair never is. */
        eg_record_at(storage, to)->flags |= EG_FLAG_IN_KEYS | relation->flag;
        return plan_move(storage, eg_pair_key(relation->id, to), from, EG_SOURCE, edges);
    }
    return !relation->type->required_count || (plan_move(storage, relation->id, from, EG_SOURCE, edges) &&
                                               (!eg_is_symmetric(relation) || from == to ||
                                                plan_move(storage, relation->id, to, EG_TARGET, edges)));
}

static bool find_pair_of(const eg_relation *relation, uint32_t entity, eg_found_pair *pair) {
    eg_pair_walk walk = eg_pairs_of(relation, EG_SOURCE, entity);
    return eg_next_pair(&walk, pair);
}

static bool replace_pairs(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to,
                          const void *value, uint32_t *previous) {
    eg_found_pair replaced[2];
    int count = find_pair_of(relation, from, replaced);
    if (count && !eg_is_symmetric(relation)) *previous = replaced[0].to;
    if (eg_is_symmetric(relation) && to != from) count += find_pair_of(relation, to, &replaced[count]);

    /* An observer may leave by a jump. */
    bool guarded = count && value && relation->type->internal.drop && eg_is_observed(relation->registered);
    if (guarded && !eg_guard_value(world, relation->type, value)) return false;
    for (int i = 0; i < count; i++) eg_notify_pair(world, EG_REMOVED, relation, replaced[i], 0);
    if (guarded) eg_guard_value_end(world);

    for (int i = 0; relation->store != EG_STORE_TREE && i < count; i++) {
        /* The far end of a symmetric pair gets nothing in its place. */
        if (eg_is_symmetric(relation)) relation->registered->removals++;
        eg_pair_remove(relation, &replaced[i]);
    }
    return true;
}

static void take_edge(eg_storage *storage, const eg_edge *edge, uint32_t entity, const void *value) {
    if (!edge) return;
    eg_edge_give_sparse(storage, edge, entity, NULL);
    if (edge->to == edge->from) return;
    uint32_t row = eg_row_move(storage, edge, eg_record_at(storage, entity)->place.row);
    if (edge->column) eg_row_give(edge->column, row, value);
}

bool eg_prepare_ends(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to, const void *value,
                     eg_pair_effects *effects) {
    eg_storage *storage = &world->storage;
    if (!plan_moves(relation, from, to, effects->edges) ||
        (relation->options & EG_OPTION_EXCLUSIVE &&
         !replace_pairs(world, relation, from, to, value, &effects->previous)))
        return false;
    take_edge(storage, effects->edges[EG_TARGET], to, value);
    take_edge(storage, effects->edges[EG_SOURCE], from, value);
    return true;
}

eg_status eg_fail_pair(const eg_world *world, eg_status status, eg_call call, eg_entity from,
                       eg_entity relation, eg_entity to) {
    const char *reason = status == EG_ERR_CYCLE ? "it would close a cycle" : "out of memory";
    if (status == EG_ERR_LIMIT) reason = "the relation has EG_MAX_PAIRS pairs";
    return eg_fail(world, status, call, "cannot relate %s to %s by %s: %s", eg_label_of(world, from).text,
                   eg_label_of(world, to).text, eg_label_of(world, relation).text, reason);
}
