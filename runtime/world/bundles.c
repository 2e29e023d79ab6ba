#include "world/bundles.h"

#include "storage/rows.h"
#include "world/observers.h"
#include "world/queue.h"

eg_status eg_require_bundle(const eg_world *world, eg_call call, const eg_bundle *bundle) {
    if (!world) return eg_fail_no_world(call);
    if (eg_map_find(&eg_archetype_at(&world->storage, EG_BARE)->adding, bundle->id)) return EG_OK;
    for (size_t i = 0; i < bundle->member_count; i++) {
        eg_status status = eg_require_registered(world, call, bundle->members[i].type);
        if (status) return status;
    }
    return EG_OK;
}

void eg_bundle_drop(const eg_bundle *bundle, const void *values, size_t count) {
    for (size_t k = 0; k < bundle->member_count; k++) {
        const eg_bundle_member *member = &bundle->members[k];
        for (size_t i = 0; member->type->internal.drop && member->offset != EG_NO_OFFSET && i < count; i++)
            eg_drop_refused(member->type, (const char *)values + i * bundle->size + member->offset);
    }
}

static void discard_insert(eg_world *world, const eg_change *change) {
    (void)world;
    eg_bundle_drop(change->bundle, change->value, 1);
}

static bool is_replaced(const eg_edge *edge, const eg_column *column) {
    return eg_column_of(edge->from, column->key) != NULL;
}

static eg_status apply_insert(eg_world *world, const eg_change *change) {
    eg_storage *storage = &world->storage;
    const eg_bundle *bundle = change->bundle;
    const eg_record *record = eg_record_of(storage, change->entity);
    if (!record) {
        discard_insert(world, change);
        return EG_OK;
    }
    const eg_edge *edge = eg_bundle_edge(storage, eg_archetype_at(storage, record->place.archetype), bundle);
    bool moves = edge && edge->to != edge->from;
    if (!edge || (moves && !eg_archetype_reserve(storage, edge->to, 1)))
        return eg_refuse_for_memory(world, change);

    uint32_t row = moves ? eg_row_move(storage, edge, record->place.row) : record->place.row;
    for (uint32_t i = 0; i < edge->member_count; i++) {
        eg_column *column = edge->members[i].column;
        const void *value = (const char *)change->value + edge->members[i].offset;
        if (is_replaced(edge, column))
            eg_row_replace(storage, column, row, value);
        else
            eg_row_give(column, row, value);
    }

    eg_tell_gained(world, edge, eg_index_of(change->entity));
    for (uint32_t i = 0; world->observer_count && i < edge->member_count; i++)
        if (is_replaced(edge, edge->members[i].column))
            eg_tell_column(world, EG_SET, edge->members[i].column, eg_index_of(change->entity));
    return EG_OK;
}

static const eg_change_kind insert_kind = {apply_insert, discard_insert};

eg_status eg_bundle_insert(eg_world *world, eg_entity entity, const eg_bundle *bundle, void *value) {
    eg_change change = {.kind = &insert_kind,
                        .call = {bundle->name, "insert"},
                        .entity = entity,
                        .bundle = bundle,
                        .value = value};
    eg_status status = eg_require_bundle(world, change.call, bundle);
    if (!status) status = eg_require_alive(world, change.call, entity);
    if (status) {
        eg_bundle_drop(bundle, value, 1);
        return status;
    }
    for (size_t i = 0; i < bundle->member_count; i++) eg_note_access(world, bundle->members[i].type, true);
    return eg_submit(world, &change, bundle->size, bundle->alignment);
}
