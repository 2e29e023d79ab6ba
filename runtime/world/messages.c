/* Sending messages, and looping over them. A command is just the message, so a batch is an array of them. */
#include "world/messages.h"

#include "world/loops.h"
#include "world/queue.h"

#include <ecsgen/detail/messages.h>

static eg_status send(eg_world *world, const eg_type *type, const void *values, size_t count) {
    return eg_mailbox_append(eg_allocator_of(world), eg_mailbox_of(world, type), values, count)
               ? EG_OK
               : eg_fail_memory(world, eg_typed_call(type, "send"), EG_NONE);
}

static void apply_sends(eg_world *world, eg_batch *batch) {
    const char *values = batch->pending;
    batch->pending = batch->end;
    if (values != batch->end) send(world, batch->type, values, (size_t)(batch->end - values) / batch->stride);
}

static const eg_change_kind send_kind = {"send", apply_sends, NULL, false};

eg_status eg_message_send(eg_world *world, const eg_type *type, const void *value) {
    eg_queue *queue = world ? &eg_current(world)->queue : NULL;
    void *command = queue ? eg_join_batch(queue, &send_kind, type) : NULL;
    if (command) {
        eg_put_value(queue, command, value, type->size);
        return EG_OK;
    }
    eg_call call = eg_call_of(&send_kind, type);
    eg_status status = eg_require_type(world, call, type, true);
    if (status) return status;
    if (!world->main.depth) return send(world, type, value, 1);
    return eg_enqueue(world, eg_typed_request(&send_kind, type, 0, 0, value))
               ? EG_OK
               : eg_fail_memory(world, call, EG_NONE);
}

/* A condition is not part of its system's turn. */
static eg_turn messages_for(const eg_context *context, const eg_mailbox *mailbox) {
    const eg_turn *turn =
        context->system && !context->in_condition ? eg_turn_of(context->state, mailbox->type->id) : NULL;
    return turn ? *turn : (eg_turn){mailbox->frame_start, mailbox->end};
}

/* While the loop is open, sends are queued, so the messages stay where they are. */
eg_cursor *eg_open_messages(eg_world *world, const eg_type *type, size_t *count) {
    eg_call call = eg_typed_call(type, "each");
    *count = 0;
    eg_open_loop *loop =
        eg_require_type(world, call, type, false) ? NULL : eg_begin_loop(eg_current(world), call);
    if (!loop) return NULL;
    const eg_mailbox *mailbox = eg_mailbox_of(world, type);
    eg_turn messages = messages_for(loop->context, mailbox);
    *count = (size_t)(messages.end - messages.begin);
    loop->walk.cursor.items = *count ? eg_message_at(mailbox, messages.begin) : NULL;
    return &loop->walk.cursor;
}
