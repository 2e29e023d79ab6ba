/* Frame memory, and the end of a frame. Each context has its own, so that threads do not meet. */
#include "world/errors.h"
#include "world/messages.h"

#include <inttypes.h>

static void *resize(eg_world *world, eg_call call, void *memory, size_t old_size, size_t size,
                    size_t alignment) {
    void *block = NULL;
    if (!world) {
        eg_fail_no_world(call);
    } else if (!alignment || alignment & (alignment - 1)) {
        eg_fail(world, EG_ERR_INVALID, call, "the alignment %" PRIu64 " is not a power of two",
                (uint64_t)alignment);
    } else {
        block = eg_arena_resize(eg_allocator_of(world), &eg_current(world)->frame, memory, old_size, size,
                                alignment);
        if (!block)
            eg_fail(world, EG_ERR_MEMORY, call, "out of memory for %" PRIu64 " bytes", (uint64_t)size);
    }
    return block;
}

void *eg_frame_alloc(eg_world *world, size_t size, size_t alignment) {
    return resize(world, EG_CALL("frame_alloc"), NULL, 0, size, alignment);
}

void *eg_frame_grow(eg_world *world, void *memory, size_t old_size, size_t size, size_t alignment) {
    return resize(world, EG_CALL("frame_grow"), memory, old_size, size, alignment);
}

/* The first message that some receiver has not had. */
static uint64_t first_wanted(const eg_world *world, const eg_mailbox *mailbox) {
    uint64_t first = mailbox->end;
    for (uint32_t i = 0; mailbox->oldest < mailbox->end && i < world->systems.count; i++) {
        const eg_turn *turn = eg_turn_of(world->systems.items[i], mailbox->type->id);
        if (turn && turn->end < first) first = turn->end;
    }
    return first;
}

void eg_frame_end(eg_world *world) {
    if (eg_require_idle(world, EG_CALL("frame_end"))) return;
    world->storage.reclaiming.frames++;
    for (uint32_t i = 0; i < world->storage.types.count; i++) {
        eg_mailbox *mailbox = world->storage.types.items[i]->mailbox;
        if (mailbox) eg_mailbox_end_frame(mailbox, first_wanted(world, mailbox));
    }
    for (eg_context *context = &world->main; context; context = context->next)
        eg_arena_reset(&context->frame);
}
