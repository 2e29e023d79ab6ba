/* Opening and closing loops. While one is open, its context queues every change. */
#ifndef EG_WORLD_LOOPS_H
#define EG_WORLD_LOOPS_H

#include "query/walk.h"
#include "world/errors.h"

struct eg_open_loop {
    eg_walk walk; /* first, so that a cursor is its loop */
    eg_context *context;
    eg_open_loop *next;      /* among the context's open loops, newest first, or its spare ones */
    uint32_t defers_outside; /* of the context's, those that are older than this loop */
    eg_call call;
    size_t (*fill_rows)(eg_cursor *cursor); /* the walk's own, if the loop has put one in front of it */
};

bool eg_add_spare_loop(eg_context *context, eg_call call);

/* eg_begin_loop for a context that has a spare one. */
static inline eg_open_loop *eg_take_spare_loop(eg_context *context, eg_call call) {
    eg_open_loop *loop = context->spare_loops;
    context->spare_loops = loop->next;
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
    if (EG_UNLIKELY(!context->spare_loops) && !eg_add_spare_loop(context, call)) return NULL;
    return eg_take_spare_loop(context, call);
}

/* Closes the loop, and leaves the queue alone. */
void eg_end_loop(eg_open_loop *loop);

void eg_free_spare_loops(eg_context *context);

#endif
