#include "world/queue.h"

#include "base/bytes.h"

enum { STACK_VALUE_SIZE = 512, STACK_VALUE_ALIGNMENT = 64, GROWING_ROUNDS = 8 };

static void append(eg_queue *queue, eg_change *first, eg_change *last, size_t count) {
    *(queue->first ? &queue->last->next : &queue->first) = first;
    queue->last = last;
    queue->count += count;
}

eg_change *eg_enqueue(eg_context *context, const eg_change *change, size_t size, size_t alignment) {
    if (alignment < _Alignof(eg_change)) alignment = _Alignof(eg_change);
    size_t value_offset = eg_align_up(sizeof(eg_change), alignment);
    eg_change *queued = eg_arena_allocate(eg_allocator_of(context->world), &context->queue.arena,
                                          value_offset + size, alignment);
    if (!queued) return NULL;
    *queued = *change;
    queued->next = NULL;
    if (size) {
        queued->value = (char *)queued + value_offset;
        eg_copy_value((char *)queued + value_offset, change->value, size);
    }
    append(&context->queue, queued, queued, 1);
    return queued;
}

eg_status eg_submit(eg_world *world, const eg_change *change, size_t size, size_t alignment) {
    if (world->main.depth)
        return eg_enqueue(eg_current(world), change, size, alignment) ? EG_OK
                                                                      : eg_refuse_for_memory(world, change);
    eg_status status = change->kind->apply(world, change);
    eg_settle(world);
    return status;
}

static bool fits_on_stack(const eg_type *type) {
    return type->size <= STACK_VALUE_SIZE && type->alignment <= STACK_VALUE_ALIGNMENT;
}

eg_status eg_submit_copy(eg_world *world, eg_change change) {
    if (!change.value || world->main.depth) return eg_submit_typed(world, &change);
    const eg_type *type = change.type;
    _Alignas(STACK_VALUE_ALIGNMENT) char on_stack[STACK_VALUE_SIZE];
    void *copy =
        fits_on_stack(type) ? on_stack : eg_allocate(eg_allocator_of(world), type->size, type->alignment);
    if (!copy) return eg_refuse_for_memory(world, &change);
    change.value = memcpy(copy, change.value, type->size);
    eg_status status = eg_submit_typed(world, &change);
    if (!fits_on_stack(type)) eg_release(eg_allocator_of(world), copy, type->size);
    return status;
}

void eg_drop_refused(const eg_type *type, const void *value) {
    if (!value || !type->internal.drop) return;
    _Alignas(STACK_VALUE_ALIGNMENT) char on_stack[STACK_VALUE_SIZE];
    type->internal.drop(fits_on_stack(type) ? memcpy(on_stack, value, type->size) : (void *)value);
}

void eg_discard_value(eg_world *world, const eg_change *change) {
    (void)world;
    eg_drop_refused(change->type, change->value);
}

eg_status eg_refuse_for_memory(eg_world *world, const eg_change *change) {
    if (change->kind->discard) change->kind->discard(world, change);
    return eg_fail_memory(world, change->call, change->entity);
}

static void reset(eg_queue *queue) {
    eg_arena_reset(&queue->arena);
    *queue = (eg_queue){.arena = queue->arena};
}

void eg_queue_discard(eg_world *world, eg_queue *queue) {
    for (const eg_change *change = queue->first; change; change = change->next)
        if (change->kind->discard) change->kind->discard(world, change);
    reset(queue);
}

void eg_adopt_queue(eg_world *world, eg_context *context) {
    eg_queue *queue = &context->queue;
    if (queue->first) append(&world->main.queue, queue->first, queue->last, queue->count);
    *queue = (eg_queue){.arena = queue->arena};
}

static void swap_queues(eg_world *world) {
    eg_queue held = world->applying;
    world->applying = world->main.queue;
    world->main.queue = held;
}

/* What the handler queues in answer is discarded too, or it could go on for ever. */
static eg_status stop_chain(eg_world *world, uint32_t rounds) {
    eg_call call = world->main.queue.first->call;
    eg_queue_discard(world, &world->main.queue);
    eg_status status =
        eg_fail(world, EG_ERR_LIMIT, call,
                "observers are still answering each other's changes after %u rounds (the limit is %u "
                "rounds, or %u changes in a round of a chain that keeps growing); the rest are dropped",
                rounds, EG_MAX_OBSERVER_ROUNDS, EG_MAX_OBSERVER_GROWTH);
    eg_queue_discard(world, &world->main.queue);
    return status;
}

/* Round by round: what observers queue meanwhile goes to the other queue, so a long chain needs no more
 * memory than its largest round. */
eg_status eg_apply_queue(eg_world *world) {
    eg_status first_failure = EG_OK;
    uint32_t round = 0;
    size_t last_count = SIZE_MAX;
    world->main.depth++;
    for (uint32_t growing = 0; world->main.queue.first; round++) {
        size_t count = world->main.queue.count;
        growing = count > last_count ? growing + 1 : 0;
        last_count = count;
        if (round == EG_MAX_OBSERVER_ROUNDS ||
            (growing >= GROWING_ROUNDS && count > EG_MAX_OBSERVER_GROWTH)) {
            eg_status status = stop_chain(world, round);
            if (!first_failure) first_failure = status;
            break;
        }
        swap_queues(world);
        for (const eg_change *change = world->applying.first; change; change = change->next) {
            eg_status status = change->kind->apply(world, change);
            if (!first_failure) first_failure = status;
        }
        reset(&world->applying);
    }
    /* The same changes next time then meet the arenas that have grown for them. */
    if (round % 2) swap_queues(world);
    world->main.depth--;
    if (!world->first_failure) world->first_failure = first_failure;
    return first_failure;
}

void eg_defer_begin(eg_world *world) {
    if (!world) {
        eg_fail_no_world(EG_CALL("defer_begin"));
        return;
    }
    eg_context *context = eg_current(world);
    context->defers++;
    context->depth++;
}

eg_status eg_defer_end(eg_world *world) {
    if (!world) return eg_fail_no_world(EG_CALL("defer_end"));
    eg_context *context = eg_current(world);
    if (!context->defers)
        return eg_fail(world, EG_ERR_INVALID, EG_CALL("defer_end"), "no eg_defer_begin is open");
    context->defers--;
    context->depth--;
    return context == &world->main ? eg_settle(world) : EG_OK;
}
