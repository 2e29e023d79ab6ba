/* Switching components off and on. A command is the entity, with EG_SWITCH_ON set for on. */
#include "storage/tracker.h"
#include "world/queue.h"

EG_COLD static eg_status refuse(eg_world *world, const eg_type *type, eg_entity entity, eg_status reason) {
    eg_call call = eg_typed_call(type, "enable");
    eg_status status = eg_require_type(world, call, type, true);
    if (!status) status = eg_require_alive(world, call, entity);
    if (status) return status;
    if (reason == EG_ERR_MEMORY) return eg_fail_memory(world, call, entity);
    return eg_fail(world, reason, call, "%s has no %s", eg_label_of(world, entity).text, type->name);
}

/* False if the entity is dead, or lacks the component. */
EG_INLINE bool enable(eg_world *world, eg_entity id, eg_entity entity, bool on) {
    uint32_t row = 0;
    const eg_slot *slot = eg_slot_of(world, entity, id, &row);
    if (EG_UNLIKELY(!slot || !slot->switches)) return false;
    if (EG_UNLIKELY(slot->has_ticks) && on != eg_column_enabled(slot->column, row)) {
        if (on) eg_column_stamp_alone(slot->column, row, world->storage.tick);
        eg_track_presence(slot->column->registered, eg_index_of(entity));
    }
    eg_set_switch(slot, row, on);
    return true;
}

/* The loop is short enough for the processor to look ahead by itself. Only a refusal can leave it by a jump.
 */
static void apply_switches(eg_world *world, eg_batch *batch) {
    eg_entity id = batch->id;
    const eg_entity *end = (const void *)batch->end;
    for (eg_entity *command = (void *)batch->pending; command != end; command++) {
        eg_entity entity = *command & ~EG_SWITCH_ON;
        if (EG_LIKELY(enable(world, id, entity, *command & EG_SWITCH_ON)) || !eg_is_alive(world, entity))
            continue;
        batch->pending = (char *)(command + 1);
        refuse(world, batch->type, entity, EG_ERR_INVALID);
    }
    batch->pending = batch->end;
}

static const eg_change_kind enable_kind = {"enable", apply_switches, NULL, false};

eg_status eg_component_enable(eg_world *world, eg_entity entity, const eg_type *type, bool on) {
    if (!eg_is_alive(world, entity)) return refuse(world, type, entity, EG_ERR_INVALID);
    if (!world->main.depth)
        return enable(world, type->id, entity, on) ? EG_OK : refuse(world, type, entity, EG_ERR_INVALID);
    eg_queue *queue = &eg_current(world)->queue;
    eg_entity *command = eg_join_batch(queue, &enable_kind, type);
    if (!command) {
        if (!eg_is_registered(world, type)) return refuse(world, type, entity, EG_ERR_INVALID);
        eg_note_access(world, type, true);
        command = eg_enqueue(world, eg_typed_request(&enable_kind, type, type->id, sizeof entity, NULL));
        if (!command) return refuse(world, type, entity, EG_ERR_MEMORY);
        queue->open.switched = type;
    }
    *command = on ? entity | EG_SWITCH_ON : entity;
    return EG_OK;
}

bool eg_component_enabled(const eg_world *world, eg_entity entity, const eg_type *type) {
    if (world) eg_note_access(world, type, false);
    uint32_t row = 0;
    const eg_slot *slot = eg_slot_of(world, entity, type->id, &row);
    return slot && eg_column_enabled(slot->column, row);
}
