/* Relating. A batch's `id` is the relation, and its `type` is NULL if that is an entity that serves as a
 * kind. */
#include "world/relate.h"

#include "storage/rows.h"
#include "storage/types.h"
#include "world/destroy.h"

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

typedef struct {
    const eg_type *type;
    void *value;
} guarded_value;

static void drop_value(eg_world *world, void *data) {
    (void)world;
    const guarded_value *guarded = data;
    eg_value_drop(guarded->type, guarded->value);
}

/* Begins a guard that drops a copy of the value. False if memory runs out. */
static bool guard_value(eg_world *world, const eg_type *type, const void *value) {
    const eg_allocator *allocator = &world->workspace.allocator;
    guarded_value *guarded = eg_allocate(allocator, sizeof *guarded, _Alignof(guarded_value));
    void *copy = guarded ? eg_allocate(allocator, type->size, type->alignment) : NULL;
    if (!copy) return false;
    *guarded = (guarded_value){type, memcpy(copy, value, type->size)};
    eg_guard_begin(world, drop_value, guarded);
    return true;
}

/* Ends it, once the world holds the value. */
static void end_guard_of_value(eg_world *world) {
    eg_guard_end(world);
    eg_workspace_clear(&world->workspace);
}

static bool replace_pairs(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to,
                          const void *value, uint32_t *previous) {
    eg_found_pair replaced[2];
    int count = find_pair_of(relation, from, replaced);
    if (count && !eg_is_symmetric(relation)) *previous = replaced[0].to;
    if (eg_is_symmetric(relation) && to != from) count += find_pair_of(relation, to, &replaced[count]);

    /* An observer may leave by a jump. */
    bool guarded = count && value && relation->type->internal.drop && eg_is_observed(relation->registered);
    if (guarded && !guard_value(world, relation->type, value)) return false;
    for (int i = 0; i < count; i++) eg_notify_pair(world, EG_REMOVED, relation, replaced[i]);
    if (guarded) end_guard_of_value(world);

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

static bool relate_again(eg_world *world, eg_relation *relation, uint32_t from, uint32_t to,
                         const void *value) {
    eg_found_pair pair;
    if (!eg_pair_find(relation, from, to, &pair)) return false;
    if (eg_is_symmetric(relation)) eg_pair_turn(relation, &pair);
    if (!value) return true;
    eg_value_drop(relation->type, pair.value);
    eg_copy_value(pair.value, value, relation->value_size);
    eg_pair_stamp(relation, from, to, world->storage.tick);
    eg_notify_pair(world, EG_SET, relation, pair);
    return true;
}

/* `store` is the relation's, as a constant. Both ends are alive. */
EG_INLINE eg_status relate_in(eg_store store, eg_world *world, const eg_change_kind *kind,
                              eg_relation *relation, eg_entity from, eg_entity to, const void *value) {
    eg_pair_ref ref = eg_pair_ref_in(relation, store, eg_index_of(from), eg_index_of(to));
    if ((store == EG_STORE_ARCHETYPES || EG_UNLIKELY(eg_ref_pair_id(&ref) != EG_NO_PAIR)) &&
        relate_again(world, relation, ref.from, ref.to, value))
        return EG_OK;
    eg_pair_effects effects;
    eg_status status = eg_make_pair(world, &ref, value, &effects);
    if (EG_LIKELY(!status)) {
        eg_announce_pair(world, &ref, &effects);
        return EG_OK;
    }
    eg_drop_refused(relation->type, value);
    return eg_fail_pair(world, status, eg_call_of(kind, relation->type), from, relation->id, to);
}

eg_status eg_graph_relate(eg_world *world, const eg_change_kind *kind, eg_relation *relation, eg_entity from,
                          eg_entity to, const void *value) {
    return relate_in(EG_STORE_GRAPH, world, kind, relation, from, to, value);
}

eg_status eg_tree_relate(eg_world *world, const eg_change_kind *kind, eg_relation *relation, eg_entity from,
                         eg_entity to, const void *value) {
    return relate_in(EG_STORE_TREE, world, kind, relation, from, to, value);
}

eg_status eg_fragmenting_relate(eg_world *world, const eg_change_kind *kind, eg_relation *relation,
                                eg_entity from, eg_entity to, const void *value) {
    return relate_in(EG_STORE_ARCHETYPES, world, kind, relation, from, to, value);
}

/* Tells why a call cannot go on: its type, one of its ends, or else memory. */
EG_COLD static eg_status refuse(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                eg_pair_command pair, const void *value) {
    eg_drop_refused(type, value);
    eg_call call = eg_call_of(kind, type);
    eg_status status = type ? eg_require_type(world, call, type, true) : EG_OK;
    if (!status) status = eg_require_alive(world, call, pair.from);
    if (!status) status = eg_require_alive(world, call, pair.to);
    return status ? status : eg_fail_memory(world, call, pair.from);
}

/* The nodes that a move of the child writes, besides its own and its new parent's. */
EG_INLINE void prefetch_neighbours(const eg_relation *tree, const eg_pair_command *pair) {
    eg_node child = eg_node_of(tree, eg_index_of(pair->from));
    const uint32_t neighbours[] = {child.parent, child.previous, child.next, child.first_child,
                                   eg_node_of(tree, eg_index_of(pair->to)).first_child};
    for (size_t i = 0; i < sizeof neighbours / sizeof *neighbours; i++)
        eg_prefetch_item(&tree->tree.nodes.pages, neighbours[i]);
}

void eg_prefetch_pairs(const eg_batch *batch, const eg_relation *relation, bool with_records) {
    const eg_pair_command *pair = NULL;
    const eg_pages out = *eg_pages_of_end(relation, EG_SOURCE), in = *eg_pages_of_end(relation, EG_TARGET);
    for (size_t i = EG_FAR_AHEAD; i < EG_FAR_AHEAD + EG_NEAR_AHEAD && (pair = eg_command_ahead(batch, i));
         i++) {
        eg_prefetch_item(&out, eg_index_of(pair->from));
        eg_prefetch_item(&in, eg_index_of(pair->to));
        if (!with_records) continue;
        eg_prefetch_record(relation->storage, pair->from);
        eg_prefetch_record(relation->storage, pair->to);
    }
    for (size_t i = EG_NEAR_AHEAD;
         relation->store == EG_STORE_TREE && i < EG_FAR_AHEAD && (pair = eg_command_ahead(batch, i)); i++)
        prefetch_neighbours(relation, pair);
}

/* A kind is made only when a pair needs it, so `find` is called late. */
static void apply_to(eg_world *world, eg_batch *batch, eg_relation *(*find)(eg_world *world, eg_entity id),
                     eg_relater *relate) {
    const eg_type *type = batch->type;
    bool has_kind = type || eg_is_alive(world, batch->id);
    eg_relation *relation = NULL;
    size_t taken = 0;
    for (const eg_pair_command *pair; (pair = eg_take_command(batch));) {
        const void *value = eg_command_value(batch, pair);
        if (EG_UNLIKELY(!has_kind || !eg_has_survived(&world->storage, batch, pair->from) ||
                        !eg_has_survived(&world->storage, batch, pair->to))) {
            uint32_t from = eg_living_index(&world->storage, pair->from);
            eg_drop_refused(type, value);
            if (from && type && type->options & EG_OPTION_CASCADE)
                eg_destroy_now(world, eg_call_of(batch->kind, type), from, NULL);
        } else if (EG_LIKELY(relation) || (relation = find(world, batch->id))) {
            if (taken++ % EG_NEAR_AHEAD == 0) eg_prefetch_pairs(batch, relation, true);
            relate(world, batch->kind, relation, pair->from, pair->to, value);
        } else {
            refuse(world, batch->kind, type, *pair, value);
        }
        eg_reclaim(&world->storage);
    }
}

static eg_relation *find_declared(eg_world *world, eg_entity id) {
    return eg_relation_declared(&world->relations, id);
}

static void apply_relates(eg_world *world, eg_batch *batch) {
    apply_to(world, batch, find_declared, find_declared(world, batch->id)->type->internal.relate);
}

/* Apart from the above, so that a program that relates only by type links no kinds. */
static void apply_relates_by_id(eg_world *world, eg_batch *batch) {
    if (batch->type)
        apply_relates(world, batch);
    else
        apply_to(world, batch, eg_relation_for, eg_graph_relate);
}

static const eg_change_kind relate_kind = {"relate", apply_relates, eg_discard_value, false};
static const eg_change_kind relate_id_kind = {"relate", apply_relates_by_id, eg_discard_value, true};

EG_NOINLINE static eg_status enqueue(eg_world *world, const eg_change_kind *kind, const eg_type *type,
                                     eg_entity id, eg_pair_command pair, const void *value) {
    if (type && !eg_is_registered(world, type)) return refuse(world, kind, type, pair, value);
    if (type) eg_note_access(world, type, true);
    eg_pair_command *command = eg_enqueue(world, eg_typed_request(kind, type, id, sizeof pair, value));
    if (!command) return refuse(world, kind, type, pair, value);
    *command = pair;
    return EG_OK;
}

EG_NOINLINE static eg_status relate_now(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                                        void *value) {
    eg_relation *relation = eg_relation_at_once(world, type, from, to);
    if (EG_UNLIKELY(!relation)) return refuse(world, &relate_kind, type, (eg_pair_command){from, to}, value);
    return eg_finish_call(world,
                          relation->type->internal.relate(world, &relate_kind, relation, from, to, value));
}

eg_status eg_relation_relate(eg_world *world, const eg_type *type, eg_entity from, eg_entity to,
                             void *value) {
    if (world && !world->main.depth) return relate_now(world, type, from, to, value);
    eg_pair_command pair = {from, to};
    if (!eg_is_alive(world, from) || !eg_is_alive(world, to))
        return refuse(world, &relate_kind, type, pair, value);
    eg_queue *queue = eg_likely_queue(world);
    eg_pair_command *command = eg_join_batch(queue, &relate_kind, type);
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
    eg_pair_command pair = {from, to};
    if (!eg_is_alive(world, from) || !eg_is_alive(world, to)) return refuse(world, kind, type, pair, value);
    if (world->main.depth) return enqueue(world, kind, type, relation, pair, value);

    eg_value_buffer room;
    const void *copy = value ? eg_stash_value(world, type, value, &room) : NULL;
    eg_relation *found = value && !copy ? NULL : eg_relation_for(world, relation);
    eg_relater *relate = type ? type->internal.relate : eg_graph_relate;
    return found ? eg_finish_call(world, relate(world, kind, found, from, to, copy))
                 : refuse(world, kind, type, pair, value);
}
