/* The queue of changes. A public call checks its arguments, and then makes its change at once or, while
 * anything is open, queues a command for it. Either way one function makes the change: it checks, reserves,
 * tells EG_REMOVED, writes, and tells the others. Nothing can fail after the first write, so there is nothing
 * to undo.
 *
 * Consecutive commands of one kind and type form a batch: a header, and then an array of commands. A call
 * that can join the last batch need not look its type up again, and applying a batch can look ahead.
 *
 * An observer or the error handler may leave by longjmp. So a command is taken off its batch before it is
 * applied, and a call lets go of its values before it tells the handler. */
#ifndef EG_WORLD_QUEUE_H
#define EG_WORLD_QUEUE_H

#include "base/bytes.h"
#include "storage/archetype.h"
#include "storage/reclaim.h"
#include "world/errors.h"

typedef struct eg_change_kind {
    const char *verb;
    /* Takes every command off the batch and makes its change. Entities may have died since the call, which is
     * no failure. The queue learns of failures through eg_fail. */
    void (*apply)(eg_world *world, eg_batch *batch);
    /* Lets go of what a command holds that will never be applied. May be NULL. */
    void (*discard)(eg_world *world, const eg_batch *batch, const void *command);
    bool by_id; /* the call is eg_verb, and not named for a type */
} eg_change_kind;

/* A command is a struct that its kind defines, aligned to 8 at most, and then perhaps a value. */
struct eg_batch {
    const eg_change_kind *kind;
    eg_batch *next;
    union { /* what all its commands are about, or NULL */
        const void *subject;
        const eg_type *type;
        const eg_bundle *bundle;
    };
    eg_entity id;          /* likewise: a tag or a relation, where the subject does not say */
    uint64_t deaths;       /* the storage's, as the batch began */
    char *pending, *end;   /* the commands that are left; `end` is set once no more can join */
    uint32_t stride;       /* from one command to the next */
    uint32_t value_offset; /* within a command */
};

static inline eg_call eg_call_of(const eg_change_kind *kind, const eg_type *type) {
    return (eg_call){kind->by_id ? "eg" : type->name, kind->verb};
}

/* The queue to try eg_join_batch on. While a stage runs on several threads it is one that has no batch, and
 * eg_enqueue finds the thread's own. */
EG_INLINE eg_queue *eg_likely_queue(const eg_world *world) {
    return (eg_queue *)(void *)world->storage.head.open_batch;
}

/* Room for a command at the end of the last batch, if that has this kind and subject. Otherwise NULL. */
EG_INLINE void *eg_join_batch(eg_queue *queue, const eg_change_kind *kind, const void *subject) {
    char *command = queue->open.next;
    if (EG_UNLIKELY(queue->open.kind != kind || queue->open.subject != subject ||
                    queue->open.stride > (size_t)(queue->open.end - command)))
        return NULL;
    queue->open.next = command + queue->open.stride;
    return command;
}

/* Copies the value of the command that was just added. */
EG_INLINE void eg_put_value(const eg_queue *queue, void *command, const void *value, size_t size) {
    eg_copy_value((char *)command + queue->open.value_offset, value, size);
}

/* What eg_enqueue is to add. Commands of one kind, subject and id must agree in their sizes. */
typedef struct {
    const eg_change_kind *kind;
    const void *subject;
    eg_entity id;
    size_t size;       /* of the command's struct; with 0 the batch is a plain array of values */
    const void *value; /* to be copied after it; may be NULL */
    size_t value_size, value_alignment;
} eg_request;

/* A request for a command with a value of its type, or with none if `value` is NULL. */
static inline eg_request eg_typed_request(const eg_change_kind *kind, const eg_type *type, eg_entity id,
                                          size_t size, const void *value) {
    return (eg_request){kind, type, id, size, value, value ? type->size : 0, value ? type->alignment : 0};
}

/* Adds a command to the queue of the running code, for the caller to fill in. NULL if memory runs out. */
void *eg_enqueue(eg_world *world, eg_request request);

/* Memory that lasts until the next command that is added has been applied: for a list or a text. NULL if
 * there is none. */
void *eg_queue_allocate(eg_world *world, size_t size, size_t alignment);

/* A direct call's value may lie in the world and move. This is room to copy it out of the way. */
typedef struct {
    _Alignas(64) char bytes[512];
} eg_value_buffer;

/* The copy lasts until the change has been made. NULL if memory runs out. Nothing is open. */
const void *eg_stash_value(eg_world *world, const eg_type *type, const void *value, eg_value_buffer *room);

/* The next command of a batch that is being applied, or NULL. */
EG_INLINE const void *eg_take_command(eg_batch *batch) {
    char *command = batch->pending;
    if (command == batch->end) return NULL;
    batch->pending = command + batch->stride;
    return command;
}

/* Whether an entity that was alive as its command was queued is still alive. */
EG_INLINE bool eg_has_survived(const eg_storage *storage, const eg_batch *batch, eg_entity entity) {
    return batch->deaths == storage->deaths || eg_record_of(storage, entity);
}

/* For prefetching: the command that many after the next one, or NULL. */
EG_INLINE const void *eg_command_ahead(const eg_batch *batch, size_t distance) {
    size_t offset = distance * batch->stride;
    return offset < (size_t)(batch->end - batch->pending) ? batch->pending + offset : NULL;
}

/* NULL if the batch's commands have no value. */
EG_INLINE const void *eg_command_value(const eg_batch *batch, const void *command) {
    return batch->value_offset ? (const char *)command + batch->value_offset : NULL;
}

/* A `discard` for commands whose value is one of the batch's type. */
void eg_discard_value(eg_world *world, const eg_batch *batch, const void *command);

/* Drops a value that the world refuses, without writing to the caller's copy if it can be helped. `value` may
 * be NULL, and then `type` too. */
void eg_drop_refused(const eg_type *type, const void *value);

/* Applies the world's own queue until it is empty, and returns the first failure. Nothing is open. */
eg_status eg_apply_queue(eg_world *world);

/* Does that if there is anything to do and nothing is open. A direct call ends with it, for what observers
 * have queued. */
static inline eg_status eg_flush(eg_world *world) {
    return EG_UNLIKELY(world->main.queue.first && !world->main.depth) ? eg_apply_queue(world) : EG_OK;
}

/* Ends a direct call: reclaims memory, applies what observers have queued, and returns the call's own status.
 */
static inline eg_status eg_finish_call(eg_world *world, eg_status status) {
    eg_reclaim(&world->storage);
    eg_flush(world);
    return status;
}

/* Moves the batches of a stage's context to the end of the world's queue. They stay in that context's arena.
 */
void eg_adopt_queue(eg_world *world, eg_context *context);

/* Discards every command in a queue. */
void eg_queue_discard(eg_world *world, eg_queue *queue);

/* Asking for the memory that a later command will need. Each step reads what the one before has fetched, so a
 * batch asks for a record EG_FAR_AHEAD commands early, and for what that leads to EG_NEAR_AHEAD early. */

enum { EG_NEAR_AHEAD = 8, EG_FAR_AHEAD = 16 };

/* For commands that start with an entity, given the one in hand: that of a later command, or NULL if they
 * come in order, which the processor follows by itself. */
EG_INLINE const eg_entity *eg_scattered_ahead(const eg_batch *batch, eg_entity entity, size_t distance) {
    const eg_entity *ahead = eg_command_ahead(batch, distance);
    return ahead && eg_index_of(*ahead) - eg_index_of(entity) > 2 * distance ? ahead : NULL;
}

/* For both, the entity was alive when its command was queued. */

EG_INLINE void eg_prefetch_record(const eg_storage *storage, eg_entity entity) {
    EG_PREFETCH_TO_WRITE(eg_record_at(storage, eg_index_of(entity)));
}

EG_INLINE void eg_prefetch_row(const eg_storage *storage, eg_entity entity) {
    eg_place place = eg_record_at(storage, eg_index_of(entity))->place;
    if (EG_UNLIKELY(place.archetype == EG_NOWHERE)) return;
    const eg_archetype *archetype = eg_archetype_at(storage, place.archetype);
    EG_PREFETCH_TO_WRITE(&archetype->entities[place.row]);
    /* If the commands before it take rows from here too, this is the one that will fill its gap. */
    if (archetype->count > EG_NEAR_AHEAD)
        eg_prefetch_record(storage, archetype->entities[archetype->count - 1 - EG_NEAR_AHEAD]);
    for (uint32_t i = 0; i < archetype->stored_count; i++)
        EG_PREFETCH_TO_WRITE(eg_column_value(archetype->stored[i], place.row));
}

#endif
