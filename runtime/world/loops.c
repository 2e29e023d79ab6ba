#include "world/loops.h"

#include "world/queue.h"

EG_COLD bool eg_add_pooled_loop(eg_context *context, eg_call call) {
    eg_open_loop *loop = eg_allocate_zeroed(eg_allocator_of(context->world), sizeof *loop);
    if (!loop) {
        eg_fail_memory(context->world, call, EG_NONE);
        return false;
    }
    loop->walk.relations = &context->world->relations;
    loop->context = context;
    loop->next = context->pooled_loops;
    context->pooled_loops = loop;
    return true;
}

EG_COLD void eg_free_pooled_loops(eg_context *context) {
    while (context->pooled_loops) {
        eg_open_loop *loop = context->pooled_loops;
        context->pooled_loops = loop->next;
        eg_walk_free(&loop->walk);
        eg_array_free(eg_allocator_of(context->world), &loop->listed);
        eg_release(eg_allocator_of(context->world), loop, sizeof *loop);
    }
}

/* Iterators need not end in the order in which they began. One that eg_unwind has closed is not found. */
void eg_end_loop(eg_open_loop *loop) {
    eg_context *context = loop->context;
    eg_open_loop **link = &context->open_loops;
    for (; EG_UNLIKELY(*link != loop); link = &(*link)->next)
        if (!*link) return;
    *link = loop->next;
    loop->next = context->pooled_loops;
    context->pooled_loops = loop;
    context->depth--;
}

void eg_close_cursor(eg_cursor *cursor) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    eg_context *context = loop->context;
    if (EG_UNLIKELY(loop->walk.failed)) eg_fail_memory(context->world, loop->call, EG_NONE);
    eg_end_loop(loop);
    if (!context->depth && context->queue.first) eg_flush(context->world);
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
    for (eg_open_loop *loop = context->open_loops; loop && loop->defers_outside > context->defers;
         loop = loop->next)
        loop->defers_outside = context->defers;
    return context == &world->main ? eg_flush(world) : EG_OK;
}
