#include "world/bundles.h"

#include "storage/rows.h"
#include "world/observers.h"

bool eg_knows_bundle(const eg_world *world, const eg_bundle *bundle) {
    if (!world) return false;
    if (eg_map_find(&eg_archetype_at(&world->storage, EG_BARE)->adding, bundle->id)) return true;
    for (size_t i = 0; i < bundle->member_count; i++)
        if (!eg_is_registered(world, bundle->members[i].type)) return false;
    return true;
}

eg_status eg_refuse_bundle(const eg_world *world, eg_call call, const eg_bundle *bundle, const void *values,
                           size_t count) {
    eg_bundle_drop(bundle, values, count);
    eg_status status = world ? EG_OK : eg_fail_no_world(call);
    for (size_t i = 0; !status && i < bundle->member_count; i++)
        status = eg_require_registered(world, call, bundle->members[i].type);
    return status;
}

void eg_bundle_drop(const eg_bundle *bundle, const void *values, size_t count) {
    for (size_t k = 0; k < bundle->member_count; k++) {
        const eg_bundle_member *member = &bundle->members[k];
        for (size_t i = 0; member->type->internal.drop && member->offset != EG_NO_OFFSET && i < count; i++)
            eg_drop_refused(member->type, (const char *)values + i * bundle->size + member->offset);
    }
}

EG_COLD static eg_status refuse_insert(eg_world *world, eg_entity entity, const eg_bundle *bundle,
                                       const void *value) {
    eg_call call = {bundle->name, "insert"};
    eg_status status = eg_refuse_bundle(world, call, bundle, value, 1);
    if (!status) status = eg_require_alive(world, call, entity);
    return status ? status : eg_fail_memory(world, call, entity);
}

static bool is_replaced(const eg_edge *edge, const eg_column *column) {
    return eg_column_of(edge->from, column->key) != NULL;
}

static eg_status insert(eg_world *world, eg_entity entity, const eg_bundle *bundle, const char *value) {
    eg_storage *storage = &world->storage;
    eg_place place = eg_record_at(storage, eg_index_of(entity))->place;
    const eg_edge *edge = eg_bundle_edge(storage, eg_archetype_at(storage, place.archetype), bundle);
    bool moves = edge && edge->to != edge->from;
    if (!edge || (moves && !eg_archetype_reserve(storage, edge->to, 1)) ||
        !eg_edge_reserve_sparse(storage, edge, 1))
        return refuse_insert(world, entity, bundle, value);

    uint32_t row = moves ? eg_row_move(storage, edge, place.row) : place.row;
    for (const eg_member_column *member = edge->members; member < edge->members + edge->member_count;
         member++)
        if (is_replaced(edge, member->column))
            eg_row_replace(storage, member->column, row, edge->to->entities[row], value + member->offset);
        else
            eg_row_give(member->column, row, value + member->offset);

    eg_edge_give_sparse(storage, edge, eg_index_of(entity), value);
    if (!edge->to->observed && !edge->sparse_count) return EG_OK;
    eg_notify_gained(world, edge, eg_index_of(entity));
    for (uint32_t i = 0; i < edge->member_count; i++)
        if (is_replaced(edge, edge->members[i].column))
            eg_notify_column(world, EG_SET, edge->members[i].column, eg_index_of(entity));
    if (edge->sparse_count)
        eg_sparse_calls_of(storage)->notify_edge(world, edge, eg_index_of(entity), EG_SET);
    return EG_OK;
}

static void discard_insert(eg_world *world, const eg_batch *batch, const void *command) {
    (void)world;
    eg_bundle_drop(batch->bundle, eg_command_value(batch, command), 1);
}

/* A command is the entity, and then the value. */
static void apply_inserts(eg_world *world, eg_batch *batch) {
    for (const eg_entity *entity; (entity = eg_take_command(batch)); eg_reclaim(&world->storage))
        if (eg_is_alive(world, *entity))
            insert(world, *entity, batch->bundle, eg_command_value(batch, entity));
        else
            discard_insert(world, batch, entity);
}

static const eg_change_kind insert_kind = {"insert", apply_inserts, discard_insert, false};

eg_status eg_bundle_insert(eg_world *world, eg_entity entity, const eg_bundle *bundle, void *value) {
    if (!eg_is_alive(world, entity) || !eg_knows_bundle(world, bundle))
        return refuse_insert(world, entity, bundle, value);
    if (!world->main.depth) return eg_finish_call(world, insert(world, entity, bundle, value));
    for (size_t i = 0; i < bundle->member_count; i++) eg_note_access(world, bundle->members[i].type, true);
    eg_entity *command = eg_enqueue(world, eg_bundle_request(&insert_kind, bundle, 0, sizeof entity, value));
    if (!command) return refuse_insert(world, entity, bundle, value);
    *command = entity;
    return EG_OK;
}
