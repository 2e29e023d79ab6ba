/* Every change is an eg_change. A public call checks its arguments and submits one, which is applied at once
 * or queued. Applying it goes: check, reserve, tell EG_REMOVED, write, tell the others. Nothing can fail
 * after the first write, so there is nothing to undo. */
#ifndef EG_WORLD_QUEUE_H
#define EG_WORLD_QUEUE_H

#include "world/errors.h"

typedef struct {
    /* Takes over the change's value, whatever happens. Entities may have died since the call, which is no
     * failure. */
    eg_status (*apply)(eg_world *world, const eg_change *change);
    /* Lets go of what a change holds that will never be applied. May be NULL. */
    void (*discard)(eg_world *world, const eg_change *change);
} eg_change_kind;

/* Each kind uses the fields that it needs. */
struct eg_change {
    const eg_change_kind *kind;
    eg_change *next;
    eg_call call;
    eg_entity entity, id, target;
    union {
        const eg_type *type;
        const eg_bundle *bundle;
    };
    const void *value; /* never in the world's own storage */
    size_t count;
};

/* Adds a copy of the change, and of `size` bytes of its value, to the context's queue. NULL if memory runs
 * out. */
eg_change *eg_enqueue(eg_context *context, const eg_change *change, size_t size, size_t alignment);

/* Applies the change, and whatever observers answer; or queues it with `size` bytes of its value. */
eg_status eg_submit(eg_world *world, const eg_change *change, size_t size, size_t alignment);

/* The same for a change whose value, if any, is one of its `type`. */
static inline eg_status eg_submit_typed(eg_world *world, const eg_change *change) {
    return change->value ? eg_submit(world, change, change->type->size, change->type->alignment)
                         : eg_submit(world, change, 0, 1);
}

/* The same where that value may lie in the world. */
eg_status eg_submit_copy(eg_world *world, eg_change change);

/* A `discard` for such a change. */
void eg_discard_value(eg_world *world, const eg_change *change);

/* Discards the change, and fails it for want of memory. */
eg_status eg_refuse_for_memory(eg_world *world, const eg_change *change);

/* Drops a value that the world refuses, without writing to the caller's copy if it can be helped. */
void eg_drop_refused(const eg_type *type, const void *value);

/* Applies the world's own queue until it is empty, and returns the first failure. Nothing is open. */
eg_status eg_apply_queue(eg_world *world);

/* Does that if there is anything to do and nothing is open. */
static inline eg_status eg_settle(eg_world *world) {
    return EG_UNLIKELY(world->main.queue.first && !world->main.depth) ? eg_apply_queue(world) : EG_OK;
}

/* Moves the changes of a stage's context to the end of the world's queue. They still lie in that context's
 * arena, which the caller resets once they are applied. */
void eg_adopt_queue(eg_world *world, eg_context *context);

/* Discards every change in a queue. */
void eg_queue_discard(eg_world *world, eg_queue *queue);

#endif
