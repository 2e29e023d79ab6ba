#include "world/loops.h"

#include "world/queue.h"

bool eg_add_spare_loop(eg_context *context, eg_call call) {
    eg_open_loop *loop = eg_allocate_zeroed(eg_allocator_of(context->world), sizeof *loop);
    if (!loop) {
        eg_fail_memory(context->world, call, EG_NONE);
        return false;
    }
    loop->walk.relations = &context->world->relations;
    loop->context = context;
    loop->next = context->spare_loops;
    context->spare_loops = loop;
    return true;
}

void eg_free_spare_loops(eg_context *context) {
    while (context->spare_loops) {
        eg_open_loop *loop = context->spare_loops;
        context->spare_loops = loop->next;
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
    loop->next = context->spare_loops;
    context->spare_loops = loop;
    context->depth--;
}

void eg_close_cursor(eg_cursor *cursor) {
    eg_open_loop *loop = (eg_open_loop *)cursor;
    eg_context *context = loop->context;
    if (EG_UNLIKELY(loop->walk.failed)) eg_fail_memory(context->world, loop->call, EG_NONE);
    eg_end_loop(loop);
    if (!context->depth && context->queue.first) eg_flush(context->world);
}
