/* Hiding entities from queries, by moving them to archetypes with EG_KEY_INACTIVE. */
#include "relations/pairs.h"
#include "storage/rows.h"
#include "storage/values.h"
#include "world/destroy.h"
#include "world/queue.h"

#include <ecsgen/detail/deltas.h>

static bool is_already(const eg_archetype *archetype, bool active) {
    return archetype->inactive != active;
}

static const eg_edge *edge_for(eg_storage *storage, eg_archetype *from, bool active) {
    return active ? eg_edge_removing(storage, from, EG_KEY_INACTIVE)
                  : eg_edge_adding(storage, from, EG_KEY_INACTIVE);
}

static bool reserve_moves(eg_storage *storage, const eg_index_array *entities, bool active) {
    bool reserved = true;
    uint32_t planned = 0;
    for (; reserved && planned < entities->count; planned++) {
        eg_archetype *from = eg_archetype_of(storage, entities->items[planned]);
        if (is_already(from, active)) continue;
        const eg_edge *edge = edge_for(storage, from, active);
        if (!edge) break;
        reserved = eg_archetype_expect(storage, edge->to, 1);
    }
    for (uint32_t i = 0; i < planned; i++) {
        eg_archetype *from = eg_archetype_of(storage, entities->items[i]);
        if (!is_already(from, active)) edge_for(storage, from, active)->to->expected = 0;
    }
    return reserved && planned == entities->count;
}

/* Queries ran past whatever was written while the entity was hidden. */
static void stamp_entity(eg_world *world, uint32_t entity) {
    eg_storage *storage = &world->storage;
    eg_component_walk components = eg_components_of(storage, entity);
    for (eg_component held; eg_next_component(&components, &held);)
        if (held.registered) eg_stamp_component(storage, entity, held.registered, storage->tick);
    eg_relation_walk walk = eg_relations_of(&world->relations, entity);
    for (eg_relation *relation; (relation = eg_next_relation(&walk)) && relation->type;)
        if (eg_relation_has_ticks(relation) && eg_is_on_side(relation, EG_SOURCE, entity))
            eg_relation_stamp(relation, entity, storage->tick);
}

/* False if memory runs out. */
static bool move_to_activity(eg_world *world, const eg_index_array *entities, bool active) {
    eg_storage *storage = &world->storage;
    if (!reserve_moves(storage, entities, active)) return false;

    for (uint32_t i = 0; i < entities->count; i++) {
        uint32_t entity = entities->items[i];
        eg_archetype *from = eg_archetype_of(storage, entity);
        if (is_already(from, active)) continue;
        eg_row_move(storage, edge_for(storage, from, active), eg_record_at(storage, entity)->place.row);
        if (active && world->changed_query_count) stamp_entity(world, entity);
    }
    return true;
}

static eg_status set_active(eg_world *world, eg_entity root, bool active) {
    eg_storage *storage = &world->storage;
    if (!eg_record_of(storage, root)) return EG_OK;
    eg_mark_dying(world, eg_index_of(root), NULL);
    eg_unmark_dying(world);
    return move_to_activity(world, &world->dying, active)
               ? EG_OK
               : eg_fail_memory(world, EG_CALL("set_active"), root);
}

eg_status eg_access_set_active(eg_world *world, eg_entity entity, bool active) {
    uint32_t index = eg_index_of(entity);
    return move_to_activity(world, &(eg_index_array){&index, 1, 1}, active) ? EG_OK : EG_ERR_MEMORY;
}

typedef struct {
    eg_entity root;
    bool active;
} active_command;

static void apply_activity(eg_world *world, eg_batch *batch) {
    for (const active_command *command; (command = eg_take_command(batch));)
        set_active(world, command->root, command->active);
}

static const eg_change_kind active_kind = {"set_active", apply_activity, NULL, true};

eg_status eg_set_active(eg_world *world, eg_entity root, bool active) {
    eg_call call = EG_CALL("set_active");
    eg_status status = world ? eg_require_alive(world, call, root) : eg_fail_no_world(call);
    if (status) return status;
    if (!world->main.depth) return set_active(world, root, active);
    active_command *command = eg_enqueue(world, (eg_request){.kind = &active_kind, .size = sizeof *command});
    if (!command) return eg_fail_memory(world, call, root);
    *command = (active_command){root, active};
    return EG_OK;
}

bool eg_is_active(const eg_world *world, eg_entity entity) {
    return eg_alive(world, entity) && !eg_archetype_of(&world->storage, eg_index_of(entity))->inactive;
}
