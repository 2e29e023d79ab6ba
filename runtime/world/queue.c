#include "world/queue.h"

enum { GROWING_ROUNDS = 8, COMMAND_ALIGNMENT = 8 };

/* No more commands can join the last batch. */
static void close_batch(eg_queue *queue) {
    if (queue->open.kind) queue->last->end = queue->arena.next = queue->open.next;
    queue->open.kind = NULL;
    queue->open.subject = queue->open.switched = NULL;
}

static void append(eg_queue *queue, eg_batch *first, eg_batch *last) {
    *(queue->first ? &queue->last->next : &queue->first) = first;
    queue->last = last;
}

/* An arena is reused only now, since an adopted queue has batches in it until they are applied. */
static void *allocate(eg_world *world, eg_queue *queue, size_t size, size_t alignment) {
    close_batch(queue);
    if (queue->spent) eg_arena_reset(&queue->arena);
    queue->spent = false;
    return eg_arena_allocate(eg_allocator_of(world), &queue->arena, size, alignment);
}

static void forget_batches(eg_queue *queue) {
    queue->first = NULL;
    queue->spent = true;
}

void *eg_queue_allocate(eg_world *world, size_t size, size_t alignment) {
    return allocate(world, &eg_current(world)->queue, size, alignment);
}

/* Returns the new batch's first command. */
static char *open_batch(eg_world *world, eg_queue *queue, const eg_request *request) {
    size_t alignment =
        request->value_alignment > COMMAND_ALIGNMENT ? request->value_alignment : COMMAND_ALIGNMENT;
    size_t value_offset = eg_align_up(request->size, alignment);
    size_t stride =
        request->size ? eg_align_up(value_offset + request->value_size, alignment) : request->value_size;
    size_t header_size = eg_align_up(sizeof(eg_batch), alignment);
    char *memory = stride <= INT32_MAX ? allocate(world, queue, header_size + stride, alignment) : NULL;
    if (!memory) return NULL;

    queue->open = (eg_open_batch){request->kind,
                                  request->subject,
                                  queue->arena.next,
                                  queue->arena.end,
                                  (uint32_t)stride,
                                  request->value_size ? (uint32_t)value_offset : 0,
                                  NULL};
    eg_batch *batch = (eg_batch *)(void *)memory;
    *batch = (eg_batch){.kind = request->kind,
                        .subject = request->subject,
                        .id = request->id,
                        .deaths = world->storage.deaths,
                        .pending = memory + header_size,
                        .stride = queue->open.stride,
                        .value_offset = queue->open.value_offset};
    append(queue, batch, batch);
    return batch->pending;
}

void *eg_enqueue(eg_world *world, eg_request request) {
    eg_queue *queue = &eg_current(world)->queue;
    bool fits = queue->open.kind == request.kind && queue->last->id == request.id &&
                !queue->open.value_offset == !request.value_size;
    void *command = fits ? eg_join_batch(queue, request.kind, request.subject) : NULL;
    if (!command) command = open_batch(world, queue, &request);
    if (command && request.value_size) eg_put_value(queue, command, request.value, request.value_size);
    return command;
}

static bool fits_in_buffer(const eg_type *type) {
    return type->size <= sizeof(eg_value_buffer) && type->alignment <= _Alignof(eg_value_buffer);
}

/* A large value lies in the idle queue's arena, where no jump can make it leak. */
const void *eg_stash_value(eg_world *world, const eg_type *type, const void *value, eg_value_buffer *room) {
    EG_ASSERT(!world->main.depth);
    void *copy = room;
    if (!fits_in_buffer(type)) {

        copy = allocate(world, &world->applying, type->size, type->alignment);
        forget_batches(&world->applying);
    }
    return copy ? memcpy(copy, value, type->size) : NULL;
}

void eg_drop_refused(const eg_type *type, const void *value) {
    if (!value || !type->internal.drop) return;
    eg_value_buffer room;
    type->internal.drop(fits_in_buffer(type) ? memcpy(&room, value, type->size) : (void *)value);
}

void eg_discard_value(eg_world *world, const eg_batch *batch, const void *command) {
    (void)world;
    eg_drop_refused(batch->type, eg_command_value(batch, command));
}

EG_COLD void eg_queue_discard(eg_world *world, eg_queue *queue) {
    close_batch(queue);
    for (eg_batch *batch = queue->first; batch; batch = batch->next)
        for (const void *command; batch->kind->discard && (command = eg_take_command(batch));)
            batch->kind->discard(world, batch, command);
    forget_batches(queue);
}

void eg_adopt_queue(eg_world *world, eg_context *context) {
    eg_queue *queue = &context->queue;
    close_batch(queue);
    close_batch(&world->main.queue);
    if (queue->first) append(&world->main.queue, queue->first, queue->last);
    forget_batches(queue);
}

static void swap_queues(eg_world *world) {
    eg_queue held = world->applying;
    world->applying = world->main.queue;
    world->main.queue = held;
}

static size_t count_commands(const eg_queue *queue) {
    size_t count = 0;
    for (const eg_batch *batch = queue->first; batch; batch = batch->next)
        count += (size_t)(batch->end - batch->pending) / batch->stride;
    return count;
}

/* What the handler queues in answer is discarded too, or it could go on for ever. */
EG_COLD static void stop_chain(eg_world *world, uint32_t rounds) {
    const eg_batch *batch = world->main.queue.first;
    /* A type and a bundle both start with their name. */
    eg_call call = {batch->kind->by_id ? "eg" : *(const char *const *)batch->subject, batch->kind->verb};
    eg_queue_discard(world, &world->main.queue);
    eg_fail(world, EG_ERR_LIMIT, call,
            "observers are still answering each other's changes after %u rounds (the limit is %u "
            "rounds, or %u changes in a round of a chain that keeps growing); the rest are dropped",
            rounds, EG_MAX_OBSERVER_ROUNDS, EG_MAX_OBSERVER_GROWTH);
    eg_queue_discard(world, &world->main.queue);
}

static void finish_round(eg_world *world) {
    for (eg_batch *batch; (batch = world->applying.first); world->applying.first = batch->next)
        batch->kind->apply(world, batch);
    forget_batches(&world->applying);
}

/* Round by round: what observers queue meanwhile goes to the other queue, so a long chain needs no more
 * memory than its largest round. */
static void apply_rounds(eg_world *world) {
    uint32_t round = 0;
    size_t last_count = 0;
    for (uint32_t growing = 0; world->main.queue.first; round++) {
        close_batch(&world->main.queue);
        size_t count = round ? count_commands(&world->main.queue) : 0;
        growing = count > last_count ? growing + 1 : 0;
        last_count = count;
        if (round == EG_MAX_OBSERVER_ROUNDS ||
            (growing >= GROWING_ROUNDS && count > EG_MAX_OBSERVER_GROWTH)) {
            stop_chain(world, round);
            break;
        }
        swap_queues(world);
        finish_round(world);
        eg_reclaim(&world->storage);
    }
    /* The same changes next time then meet the arenas that have grown for them. */
    if (round % 2) swap_queues(world);
}

eg_status eg_apply_queue(eg_world *world) {
    EG_ASSERT(!world->main.depth);
    world->main.depth++;
    world->is_applying = true;
    finish_round(world); /* one that a jump has left */
    apply_rounds(world);
    world->is_applying = false;
    world->main.depth--;
    eg_status failure = world->queue_failure;
    world->queue_failure = EG_OK;
    if (!world->first_failure) world->first_failure = failure;
    return failure;
}
