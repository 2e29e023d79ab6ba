m4_dnl The calls of a message.

m4_dnl eg_emit_message(NAME, TYPE, DESCRIPTOR)
m4_define(«eg_emit_message», «
/* Sends a $1. Inside a loop or a stage it is queued, like any change.eg_emit_doc */
eg_emit_function(«eg_status $1_send(eg_world *world, $2 value)», «
    void *room = eg_room_for_message(world, &$3, sizeof value);
    if (room) {
        memcpy(room, eg_emit_value_address, sizeof value);
        return EG_OK;
    }
    $2 copy = value; /* so that `value` can stay in registers */
    return eg_message_send(world, &$3, (const void *)&copy);
»)

/* Loops over the messages, as a new `const $1 *` named `message`: in a system that receives $1, those
 * since its last turn, and elsewhere those since the last eg_frame_end.eg_emit_doc */
#define $1_each(world, message) EG_EACH_MESSAGE($2, message, world, &$3)
»)
