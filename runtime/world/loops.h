/* Opening and closing loops. While one is open, its context queues every change. */
#ifndef EG_WORLD_LOOPS_H
#define EG_WORLD_LOOPS_H

#include "query/walk.h"
#include "storage/tracker.h"
#include "world/errors.h"

struct eg_open_loop {
    eg_walk walk; /* first, so that a cursor is its loop */
    eg_context *context;
    eg_open_loop *next;      /* among the context's open loops, newest first, or its pooled ones */
    uint32_t defers_outside; /* of the context's, those that are older than this loop */
    eg_call call;
    size_t (*fill_rows)(eg_cursor *cursor); /* the walk's own, if the loop has put one in front of it */

    /* For the loops of the folder `tracking`. */
    eg_tracker *tracker;
    eg_index_array listed;
    uint32_t next_listed;
    eg_shape shape;                        /* of its batches, if it stamps */
    size_t batch_count;                    /* of a loop that stamps: what its last `fill` returned */
    void (*end_batch)(eg_open_loop *loop); /* unless NULL, such a loop calls it before each `fill` */
};

/* The runs of a `changed` query that names `tracked` types. `list` has the trackers of the system. */
typedef struct eg_tracked_runs {
    /* False if memory runs out. `shared` is for a parallel system, before its stage. */
    bool (*begin)(eg_world *world, eg_tracker **list, const eg_query *query, uint64_t since, bool shared);
    /* `tick` is the run's own, or 0 if it has not reached its end. */
    void (*end)(eg_world *world, eg_tracker *list, const eg_query *query, uint64_t tick, bool shared);
    /* See eg_tracker. */
    uint64_t (*changed_rows)(const eg_tracker *tracker, const eg_entity *entities, const char *values,
                             uint64_t rows);
} eg_tracked_runs;

/* Whether the code that runs is one of the calls of a parallel system. */
static inline bool eg_is_share(const eg_context *context) {
    return context->system && context->system->options & EG_SYSTEM_PARALLEL && !context->in_condition;
}

/* An entity's value is handed out for writing, and the caller stamps its row with the context's clock. Shares
 * run together and cannot write to a tracker, so they leave it to find the stamp. */
static inline void eg_track_pointer(const eg_context *context, eg_registered *registered, uint32_t entity) {
    if (EG_UNLIKELY(registered->trackers.count) && eg_is_share(context))
        eg_track_opening(registered, *context->clock);
    else
        eg_track_value(registered, entity);
}

/* A loop over a query of one subject, with no rows until eg_fill_pinned gives it those of one entity. */
eg_open_loop *eg_open_unpinned(eg_world *world, const eg_query *query, const char *verb, bool hands_out_rows);
size_t eg_fill_pinned(eg_open_loop *loop, eg_entity entity);

static inline bool eg_query_writes(const eg_query *query, const eg_type *type) {
    for (uint32_t i = 0; i < query->field_count; i++)
        if (query->fields[i].writes && query->fields[i].type->id == type->id) return true;
    return false;
}

/* Whether no test of its own ties the subject to a component, so that a bare entity might match. */
static inline bool eg_may_match_bare(const eg_subject *subject) {
    for (uint32_t i = 0; i < subject->test_count; i++)
        if (subject->tests[i].kind == EG_TEST_HAS && !subject->tests[i].or_next &&
            !(i && subject->tests[i - 1].or_next))
            return false;
    return true;
}

bool eg_add_pooled_loop(eg_context *context, eg_call call);

/* eg_begin_loop for a context that has a pooled one. */
static inline eg_open_loop *eg_take_pooled_loop(eg_context *context, eg_call call) {
    eg_open_loop *loop = context->pooled_loops;
    context->pooled_loops = loop->next;
    loop->next = context->open_loops;
    context->open_loops = loop;
    context->depth++;
    loop->defers_outside = context->defers;
    loop->call = call;
    loop->walk.cursor.fill = NULL;
    loop->walk.stamps = loop->walk.failed = false;
    return loop;
}

/* An open loop with no rows. If memory runs out it tells the handler and returns NULL. */
static inline eg_open_loop *eg_begin_loop(eg_context *context, eg_call call) {
    if (EG_UNLIKELY(!context->pooled_loops) && !eg_add_pooled_loop(context, call)) return NULL;
    return eg_take_pooled_loop(context, call);
}

/* Closes the loop, and leaves the queue alone. */
void eg_end_loop(eg_open_loop *loop);

void eg_free_pooled_loops(eg_context *context);

#endif
