#include "world/destroy.h"

#include "relations/edit.h"
#include "storage/edges.h"
#include "storage/id_index.h"
#include "storage/rows.h"
#include "world/observers.h"
#include "world/queue.h"
#include "world/relate.h"

static bool is_dying(const eg_world *world, uint32_t entity) {
    return eg_record_at(&world->storage, entity)->flags & EG_FLAG_DYING;
}

/* When an entity that serves as a tag or as a fragmenting target is destroyed, the rows of every archetype
 * with such a key move to one without it, and the archetype is freed. The dying are in world->dying. */

typedef struct eg_evacuation {
    eg_archetype *archetype;
    eg_edge *edge; /* NULL if all its rows are dying */
} eg_evacuation;

EG_COLD static bool list_holders(eg_world *world, uint64_t key) {
    eg_storage *storage = &world->storage;
    eg_archetype_span archetypes = eg_archetypes_with(storage, key);
    for (uint32_t i = 0; i < archetypes.count; i++) {
        eg_archetype *archetype = archetypes.items[i];
        if (archetype->marked) continue;
        if (!eg_array_push(&storage->allocator, &world->evacuations, (eg_evacuation){archetype, NULL}))
            return false;
        archetype->marked = true;
    }
    return true;
}

static bool list_archetypes(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < world->dying.count; i++) {
        uint32_t entity = world->dying.items[i];
        if (!(eg_record_at(storage, entity)->flags & EG_FLAG_IN_KEYS)) continue;
        if (!list_holders(world, eg_entity_at(storage, entity))) return false;
        eg_relation_walk walk = eg_relations_of(&world->relations, entity);
        for (const eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;)
            if (relation->store == EG_STORE_ARCHETYPES &&
                !list_holders(world, eg_pair_key(relation->id, entity)))
                return false;
    }
    return true;
}

static uint32_t count_survivors(const eg_storage *storage, const eg_archetype *archetype) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < archetype->count; row++)
        count += !(eg_record_at(storage, eg_index_of(archetype->entities[row]))->flags & EG_FLAG_DYING);
    return count;
}

static bool plan_moves(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < world->evacuations.count; i++) {
        eg_evacuation *move = &world->evacuations.items[i];
        uint32_t survivors = count_survivors(storage, move->archetype);
        if (!survivors) continue;
        move->edge = eg_edge_without_dying(storage, move->archetype);
        if (!move->edge || !eg_archetype_expect(storage, move->edge->to, survivors)) return false;
    }
    return true;
}

/* Frees a plan that will not be carried out. */
EG_COLD static void forget_evacuations(eg_world *world) {
    eg_storage *storage = &world->storage;
    for (uint32_t i = 0; i < world->evacuations.count; i++)
        if (world->evacuations.items[i].edge) eg_edge_free(storage, world->evacuations.items[i].edge);
    eg_array_free(&storage->allocator, &world->evacuations);
}

/* Plans the moves in world->evacuations, and makes room. False if memory runs out. */
EG_COLD static bool plan_evacuations(eg_world *world) {
    bool planned = list_archetypes(world) && plan_moves(world);
    for (uint32_t i = 0; i < world->evacuations.count; i++) {
        world->evacuations.items[i].archetype->marked = false;
        if (world->evacuations.items[i].edge) world->evacuations.items[i].edge->to->expected = 0;
    }
    return planned;
}

/* After the rows of the dying are gone: carries out the plan, and frees it. */
EG_COLD static void evacuate(eg_world *world) {
    for (uint32_t i = 0; i < world->evacuations.count; i++) {
        eg_archetype *archetype = world->evacuations.items[i].archetype;
        while (archetype->count)
            eg_row_move(&world->storage, world->evacuations.items[i].edge, archetype->count - 1);
        eg_archetype_free(&world->storage, archetype);
    }
    forget_evacuations(world);
}

void eg_notify_lost_pairs(eg_world *world, uint32_t entity, eg_side side) {
    eg_relation_walk relations = eg_relations_of(&world->relations, entity);
    for (const eg_relation *relation; (relation = eg_next_relation(&relations)) && relation->type;) {
        eg_pair_walk pairs = eg_pairs_of(relation, side, entity);
        for (eg_found_pair pair; eg_is_observed(relation->registered) && eg_next_pair(&pairs, &pair);) {
            uint32_t source = eg_as_related(relation, pair).from;
            if (side == EG_SOURCE ? source == entity : !is_dying(world, source))
                eg_notify_pair(world, EG_REMOVED, relation, pair);
        }
    }
}

EG_COLD static void cancel_destroy(eg_world *world, void *unused) {
    (void)unused;
    eg_unmark_dying(world);
    forget_evacuations(world);
}

static void notify_removed(eg_world *world) {
    eg_guard_begin(world, cancel_destroy, NULL);
    for (uint32_t i = 0; i < world->dying.count; i++) {
        eg_notify_lost_pairs(world, world->scratch.items[i], EG_TARGET);
        eg_notify_lost_pairs(world, world->scratch.items[i], EG_SOURCE);
        eg_notify_components(world, EG_REMOVED, world->scratch.items[i]);
    }
    eg_guard_end(world);
}

/* Whether any observer could be told, so that the order matters. `flags` is the union of those of the dying.
 */
static bool is_observed(const eg_world *world, uint32_t flags) {
    const eg_index_array *dying = &world->dying;
    for (uint32_t i = 0; i < dying->count; i++)
        if (eg_archetype_of(&world->storage, dying->items[i])->observed) return true;
    for (uint32_t i = 0; flags & EG_FLAG_SPARSE && i < dying->count; i++)
        if (eg_has_observed(&world->storage, dying->items[i])) return true;
    eg_relation_walk relations = eg_relations_flagged(&world->relations, flags);
    for (const eg_relation *relation; (relation = eg_next_relation(&relations));)
        for (uint32_t i = 0; eg_is_observed(relation->registered) && i < dying->count; i++)
            if (eg_is_on_side(relation, EG_SOURCE, dying->items[i]) ||
                eg_is_on_side(relation, EG_TARGET, dying->items[i]))
                return true;
    return false;
}

static void remove_pairs_of_kinds(eg_world *world, uint32_t entity) {
    eg_relation_walk relations = eg_relations_of(&world->relations, entity);
    for (eg_relation *relation; (relation = eg_next_relation(&relations));)
        if (!relation->type) eg_pairs_remove_dying(relation, &entity, 1);
    if (eg_record_at(&world->storage, entity)->flags & EG_FLAG_IS_KIND)
        eg_relation_free(eg_relation_named(&world->relations, eg_entity_at(&world->storage, entity)));
}

/* `flags` is the union of those of the dying. */
static void remove_pairs(eg_world *world, uint32_t flags) {
    eg_relation_walk relations = eg_relations_flagged(&world->relations, flags);
    for (eg_relation *relation; (relation = eg_next_relation(&relations));)
        if (relation->count) eg_pairs_remove_dying(relation, world->dying.items, world->dying.count);
    for (uint32_t i = 0; flags & (EG_FLAG_IN_KINDS | EG_FLAG_IS_KIND) && i < world->dying.count; i++)
        remove_pairs_of_kinds(world, world->dying.items[i]);
}

EG_NOINLINE static eg_status remove_with_extras(eg_storage *storage, uint32_t entity) {
    eg_row_remove(storage, eg_archetype_of(storage, entity), eg_record_at(storage, entity)->place.row);
    eg_record_free(storage, entity);
    return EG_OK;
}

/* It cannot fail, and returns a status only so that it can end a call. */
EG_INLINE eg_status remove_entity(eg_storage *storage, uint32_t entity) {
    eg_place place = eg_record_at(storage, entity)->place;
    eg_archetype *archetype = eg_archetype_at(storage, place.archetype);
    if (EG_UNLIKELY(archetype->has_bits || archetype->has_drops)) return remove_with_extras(storage, entity);
    eg_close_gap(storage, archetype, place.row);
    eg_record_free(storage, entity);
    return EG_OK;
}

eg_status eg_destroy_marked(eg_world *world, eg_call call, uint32_t flags, const eg_relation *tree) {
    eg_storage *storage = &world->storage;
    bool observed = is_observed(world, flags);
    if ((observed && !eg_order_dying(world, tree)) || (flags & EG_FLAG_IN_KEYS && !plan_evacuations(world))) {
        cancel_destroy(world, NULL);
        return eg_fail_memory(world, call, eg_entity_at(storage, world->dying.items[0]));
    }
    if (observed) notify_removed(world);
    for (uint32_t i = 0; flags & EG_FLAG_NAMED && i < world->dying.count; i++)
        eg_names_remove(&world->names, storage, world->dying.items[i]);

    for (uint32_t i = 0; flags & EG_FLAG_SPARSE && i < world->dying.count; i++)
        eg_sparse_calls_of(storage)->remove_all_of(storage, world->dying.items[i]);
    remove_pairs(world, flags);
    /* Last to first, so that the next entities get the indices with parents before children. */
    for (const uint32_t *first = world->dying.items, *at = first + world->dying.count; at != first;)
        remove_entity(storage, *--at);
    if (world->evacuations.count) evacuate(world);
    return EG_OK;
}

eg_status eg_destroy_now(eg_world *world, eg_call call, uint32_t root, const eg_relation *tree) {
    return eg_destroy_marked(world, call, eg_mark_dying(world, root, tree), tree);
}

/* With `tree`, the subtree goes along. Neither way reclaims, or an observer would decide when archetypes are
 * swept, and so the order of rows. */
EG_INLINE eg_status destroy(eg_world *world, eg_call call, uint32_t entity, const eg_relation *tree) {
    const eg_record *record = eg_record_at(&world->storage, entity);
    if (!record->flags && !eg_archetype_at(&world->storage, record->place.archetype)->observed)
        return remove_entity(&world->storage, entity);
    eg_status status = eg_destroy_now(world, call, entity, tree);
    eg_flush(world);
    return status;
}

/* Asks for the entity's nodes and link lists. */
EG_INLINE void prefetch_ends(const eg_world *world, uint32_t entity) {
    uint32_t flags = eg_record_at(&world->storage, entity)->flags;
    if (!(flags & EG_RELATION_FLAGS)) return;
    eg_relation_walk relations = eg_relations_flagged(&world->relations, flags);
    for (const eg_relation *relation; (relation = eg_next_relation(&relations));)
        for (int side = EG_SOURCE; side <= EG_TARGET; side++)
            eg_prefetch_item(eg_pages_of_end(relation, side), entity);
}

/* A command is the entity. The batch's type is the tree whose subtree goes along, or NULL. */
static void apply_destroys(eg_world *world, eg_batch *batch) {
    const eg_storage *storage = &world->storage;
    const eg_relation *tree = batch->type ? eg_relation_named(&world->relations, batch->type->id) : NULL;
    eg_call call = eg_call_of(batch->kind, batch->type);
    for (const eg_entity *entity; (entity = eg_take_command(batch));) {
        const eg_entity *ahead = eg_command_ahead(batch, EG_FAR_AHEAD);
        if (ahead) eg_prefetch_record(storage, *ahead);
        ahead = eg_command_ahead(batch, EG_NEAR_AHEAD);
        if (ahead) eg_prefetch_row(storage, *ahead), prefetch_ends(world, eg_index_of(*ahead));
        if (eg_record_of(storage, *entity)) destroy(world, call, eg_index_of(*entity), tree);
    }
}

static const eg_change_kind destroy_kind = {"destroy", apply_destroys, NULL, true};
static const eg_change_kind subtree_kind = {"destroy_subtree", apply_destroys, NULL, false};

EG_NOINLINE static eg_status enqueue(eg_world *world, const eg_change_kind *kind, const eg_type *tree,
                                     eg_entity entity) {
    eg_entity *command = eg_enqueue(world, eg_typed_request(kind, tree, 0, sizeof entity, NULL));
    if (!command) return eg_fail_memory(world, eg_call_of(kind, tree), entity);
    *command = entity;
    return EG_OK;
}

eg_status eg_destroy(eg_world *world, eg_entity entity) {
    eg_call call = EG_CALL("destroy");
    if (!eg_is_alive(world, entity))
        return world ? eg_fail_not_alive(world, call, entity) : eg_fail_no_world(call);
    if (!world->main.depth) return destroy(world, call, eg_index_of(entity), NULL);
    eg_entity *command = eg_join_batch(eg_likely_queue(world), &destroy_kind, NULL);
    if (!command) return enqueue(world, &destroy_kind, NULL, entity);
    *command = entity;
    return EG_OK;
}

eg_status eg_tree_destroy_subtree(eg_world *world, const eg_type *type, eg_entity root) {
    eg_call call = eg_call_of(&subtree_kind, type);
    eg_status status = eg_require_registered(world, call, type);
    if (!status) status = eg_require_alive(world, call, root);
    if (status) return status;
    if (world->main.depth) return enqueue(world, &subtree_kind, type, root);
    const eg_relation *tree = eg_relation_named(&world->relations, type->id);
    return eg_finish_call(world, eg_destroy_now(world, call, eg_index_of(root), tree));
}
