/* Removing the pairs that match. The source, the relation and the target may each be EG_ANY. */
#include "storage/rows.h"
#include "world/relate.h"

typedef struct {
    eg_relation *relation;
    eg_found_pair pair;
    const eg_edge *edge; /* for a fragmenting pair, unless an earlier move of its source takes it along */
} removal;

enum { FEW_REMOVALS = 16 };

/* The first few lie in the struct, and the rest in the workspace. */
typedef struct {
    removal few[FEW_REMOVALS];
    EG_ARRAY(removal) more;
    uint32_t count;
    eg_map archetypes; /* entity -> where the moves planned so far leave it */
} removals;

static removal *removal_at(removals *list, uint32_t index) {
    return index < FEW_REMOVALS ? &list->few[index] : &list->more.items[index - FEW_REMOVALS];
}

static bool collect(eg_world *world, removals *list, eg_match_walk walk) {
    for (eg_found_pair pair; eg_next_match(&walk, &pair); list->count++) {
        if (list->count >= FEW_REMOVALS &&
            !eg_array_push(&world->workspace.allocator, &list->more, (removal){0}))
            return false;
        *removal_at(list, list->count) = (removal){(eg_relation *)walk.pairs.relation, pair, NULL};
    }
    return true;
}

/* Only across relations can a source move twice. Within one, its pairs come one after another. */
static bool plan_move(eg_world *world, removals *list, uint32_t index, bool any_relation, bool any_target) {
    eg_storage *storage = &world->storage;
    removal *item = removal_at(list, index);
    const removal *before = index ? removal_at(list, index - 1) : NULL;
    if (before && before->relation == item->relation && before->pair.from == item->pair.from) return true;

    eg_archetype *archetype = eg_map_pointer(&list->archetypes, item->pair.from);
    if (!archetype) archetype = eg_archetype_of(storage, item->pair.from);
    item->edge =
        eg_edge_removing(storage, archetype, eg_pair_key(item->relation->id, any_target ? 0 : item->pair.to));
    if (!item->edge || !eg_archetype_expect(storage, item->edge->to, 1)) return false;
    if (!any_relation) return true;
    if (!eg_map_reserve(&world->workspace.allocator, &list->archetypes, 1)) return false;
    eg_map_put(&list->archetypes, item->pair.from)->pointer = item->edge->to;
    return true;
}

static bool plan_moves(eg_world *world, removals *list, bool any_relation, bool any_target) {
    bool planned = true;
    for (uint32_t i = 0; planned && i < list->count; i++)
        if (removal_at(list, i)->relation->store == EG_STORE_ARCHETYPES)
            planned = plan_move(world, list, i, any_relation, any_target);
    for (uint32_t i = 0; i < list->count; i++)
        if (removal_at(list, i)->edge) removal_at(list, i)->edge->to->expected = 0;
    return planned;
}

static inline void remove_pair(eg_relation *relation, const eg_found_pair *pair) {
    if (relation->registered) relation->registered->removals++;
    eg_pair_remove(relation, pair);
}

static void carry_out(eg_world *world, removals *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        removal *item = removal_at(list, i);
        /* Making room may have moved a value that lies in an archetype. */
        if (eg_is_observed(item->relation->registered) &&
            eg_pair_find(item->relation, item->pair.from, item->pair.to, &item->pair))
            eg_notify_pair(world, EG_REMOVED, item->relation, item->pair);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const removal *item = removal_at(list, i);
        remove_pair(item->relation, &item->pair);
        if (item->edge)
            eg_row_move(&world->storage, item->edge,
                        eg_record_at(&world->storage, item->pair.from)->place.row);
    }
}

/* Needs no list, so clearing a relation for each frame costs no memory. */
static void clear_relation(eg_world *world, eg_match_walk walk) {
    eg_relation *relation = (eg_relation *)walk.pairs.relation;
    eg_found_pair pair;
    while (eg_is_observed(relation->registered) && eg_next_match(&walk, &pair))
        eg_notify_pair(world, EG_REMOVED, relation, pair);
    if (relation->registered) relation->registered->removals += relation->count;
    eg_pairs_clear(relation);
}

EG_NOINLINE static eg_status unrelate_matches(eg_world *world, eg_call call, eg_entity id, eg_entity from,
                                              eg_entity to) {
    eg_match_walk walk;
    if (!eg_pairs_matching_ids(&world->relations, from, id, to, &walk)) return EG_OK;
    if (from == EG_ANY && to == EG_ANY && id != EG_ANY && walk.pairs.relation->store != EG_STORE_ARCHETYPES) {
        clear_relation(world, walk);
        return EG_OK;
    }
    removals list;
    list.count = list.more.count = list.more.capacity = 0;
    list.more.items = NULL;
    list.archetypes = (eg_map){0};
    bool ready = collect(world, &list, walk) && plan_moves(world, &list, id == EG_ANY, to == EG_ANY);
    if (ready) carry_out(world, &list);
    eg_workspace_clear(&world->workspace);
    return ready ? EG_OK : eg_fail_memory(world, call, from);
}

/* One pair needs no list. `store` is the relation's, as a constant, and not archetypes. */
EG_INLINE void unrelate_in(eg_world *world, eg_relation *relation, eg_store store, eg_entity from,
                           eg_entity to) {
    eg_pair_ref ref = eg_pair_ref_in(relation, store, eg_index_of(from), eg_index_of(to));
    uint32_t pair_id = eg_ref_pair_id(&ref);
    if (pair_id == EG_NO_PAIR) return;
    if (eg_is_observed(relation->registered)) {
        /* Which way round a symmetric pair was related cannot be predicted. */
        bool is_turned = store == EG_STORE_GRAPH && eg_is_symmetric(relation) &&
                         relation->graph.pool.items[pair_id].at[EG_SOURCE] != ref.from;
        eg_entity turn = (from ^ to) & (0 - (eg_entity)is_turned);
        eg_notify_ends(world, EG_REMOVED, relation, from ^ turn, to ^ turn, eg_pair_value(relation, pair_id),
                       EG_NONE);
    }
    relation->registered->removals++;
    eg_ref_remove(&ref, pair_id);
}

/* Both ends are alive, and the relation is a declared one. */
static eg_status unrelate_pair(eg_world *world, const eg_change_kind *kind, eg_relation *relation,
                               eg_entity from, eg_entity to) {
    if (EG_LIKELY(relation->store == EG_STORE_GRAPH))
        unrelate_in(world, relation, EG_STORE_GRAPH, from, to);
    else if (relation->store == EG_STORE_TREE)
        unrelate_in(world, relation, EG_STORE_TREE, from, to);
    else
        return unrelate_matches(world, eg_call_of(kind, relation->type), relation->id, from, to);
    return EG_OK;
}

/* `relation` is NULL unless `id` is a declared one. */
EG_INLINE eg_status unrelate(eg_world *world, const eg_change_kind *kind, eg_relation *relation, eg_entity id,
                             eg_pair_command ends, bool none_is_dead) {
    eg_entity from = ends.from, to = ends.to;
    if (EG_LIKELY(relation && none_is_dead && from != EG_ANY && to != EG_ANY))
        return unrelate_pair(world, kind, relation, from, to);
    return unrelate_matches(world, eg_call_of(kind, relation ? relation->type : NULL), id, from, to);
}

static void apply_unrelates(eg_world *world, eg_batch *batch) {
    eg_relation *relation = batch->type ? eg_relation_declared(&world->relations, batch->id) : NULL;
    size_t taken = 0;
    for (const eg_pair_command *ends; (ends = eg_take_command(batch));) {
        if (relation && taken++ % EG_NEAR_AHEAD == 0) eg_prefetch_pairs(batch, relation, false);
        /* A part of a clone may have got the index of a dead end. */
        bool survived = eg_has_survived(&world->storage, batch, ends->from) &&
                        eg_has_survived(&world->storage, batch, ends->to);
        unrelate(world, batch->kind, relation, batch->id, *ends, survived);
        eg_reclaim(&world->storage);
    }
}

static const eg_change_kind unrelate_kind = {"unrelate", apply_unrelates, NULL, false};
static const eg_change_kind unrelate_id_kind = {"unrelate", apply_unrelates, NULL, true};

/* The type, if there is one, is registered. */
static eg_status submit(eg_world *world, const eg_change_kind *kind, const eg_type *type, eg_entity id,
                        eg_pair_command ends) {
    eg_call call = eg_call_of(kind, type);
    if (type) eg_note_access(world, type, true);
    eg_status status = ends.from == EG_ANY ? EG_OK : eg_require_alive(world, call, ends.from);
    if (!status && ends.to != EG_ANY) status = eg_require_alive(world, call, ends.to);
    if (status) return status;
    if (!world->main.depth) {
        eg_relation *relation = type ? eg_relation_declared(&world->relations, id) : NULL;
        return eg_finish_call(world, unrelate(world, kind, relation, id, ends, true));
    }
    eg_pair_command *command = eg_enqueue(world, eg_typed_request(kind, type, id, sizeof ends, NULL));
    if (!command) return eg_fail_memory(world, call, ends.from);
    *command = ends;
    return EG_OK;
}

EG_NOINLINE static eg_status submit_typed(eg_world *world, const eg_type *type, eg_entity from,
                                          eg_entity to) {
    eg_relation *relation = world && !world->main.depth ? eg_relation_at_once(world, type, from, to) : NULL;
    if (EG_LIKELY(relation))
        return eg_finish_call(world, unrelate_pair(world, &unrelate_kind, relation, from, to));
    eg_status status = eg_require_registered(world, eg_call_of(&unrelate_kind, type), type);
    return status ? status : submit(world, &unrelate_kind, type, type->id, (eg_pair_command){from, to});
}

eg_status eg_relation_unrelate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to) {
    eg_pair_command *command =
        world && world->main.depth && eg_is_alive(world, from) && eg_is_alive(world, to)
            ? eg_join_batch(eg_likely_queue(world), &unrelate_kind, type)
            : NULL;
    if (!command) return submit_typed(world, type, from, to);
    *command = (eg_pair_command){from, to};
    return EG_OK;
}

eg_status eg_unrelate(eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    eg_call call = EG_CALL("unrelate");
    if (!world) return eg_fail_no_world(call);
    const eg_type *type = NULL;
    eg_status status =
        relation == EG_ANY ? EG_OK : eg_require_id(world, call, relation, EG_ROLE_RELATION, &type);
    return status ? status : submit(world, &unrelate_id_kind, type, relation, (eg_pair_command){from, to});
}
