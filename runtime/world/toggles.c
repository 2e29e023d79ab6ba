/* Switching components off and on. In a change, `count` is 1 for on. */
#include "world/queue.h"

static eg_status apply_enable(eg_world *world, const eg_change *change) {
    if (!eg_record_of(&world->storage, change->entity)) return EG_OK;
    uint32_t row = 0;
    const eg_slot *slot = eg_slot_of(world, change->entity, change->type->id, &row);
    if (!slot || !slot->column->toggles)
        return eg_fail(world, EG_ERR_INVALID, change->call, "%s has no %s",
                       eg_label_of(world, change->entity).text, change->type->name);
    if (change->count && !eg_column_enabled(slot->column, row))
        eg_column_stamp(slot->column, row, row + 1, world->storage.tick);
    eg_bit_assign(&slot->column->switches, row, change->count);
    return EG_OK;
}

static const eg_change_kind enable_kind = {apply_enable, NULL};

eg_status eg_component_enable(eg_world *world, eg_entity entity, const eg_type *type, bool on) {
    eg_change change = {
        .kind = &enable_kind, .call = {type->name, "enable"}, .entity = entity, .type = type, .count = on};
    eg_status status = eg_require_type(world, change.call, type, true);
    if (!status) status = eg_require_alive(world, change.call, entity);
    return status ? status : eg_submit_typed(world, &change);
}

bool eg_component_enabled(const eg_world *world, eg_entity entity, const eg_type *type) {
    if (world) eg_note_access(world, type, false);
    uint32_t row = 0;
    const eg_slot *slot = eg_slot_of(world, entity, type->id, &row);
    return slot && eg_column_enabled(slot->column, row);
}
