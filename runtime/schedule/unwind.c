/* Closing what a longjmp or an exception has left open.
 *
 * From the outside in, there can be: runs of schedules; then one call of the runtime that holds the world
 * open (a stage, or a change that is telling observers); then the program's loops and defers. */
#include "schedule/schedule.h"

#include "world/loops.h"
#include "world/queue.h"

#include <inttypes.h>

static size_t count_loops_and_defers(const eg_context *context) {
    size_t count = context->defers;
    for (const eg_open_loop *loop = context->open_loops; loop; loop = loop->next) count++;
    return count;
}

/* All that lies outside the running code's loops and defers. */
static size_t outer_depth(const eg_world *world) {
    return world->running + (world->guard_count || world->main.depth > count_loops_and_defers(&world->main));
}

size_t eg_depth(const eg_world *world) {
    return world ? outer_depth(world) + count_loops_and_defers(eg_current(world)) : 0;
}

static void close_newest(eg_context *context) {
    eg_open_loop *loop = context->open_loops;
    if (loop && loop->defers_outside >= context->defers) {
        loop->walk.cursor.fill = NULL;
        eg_end_loop(loop);
    } else {
        context->defers--;
        context->depth--;
    }
}

/* A guard may tell observers, which may jump again, so each is taken off before it runs. */
static void end_change(eg_world *world) {
    eg_context *context = &world->main;
    world->storage.head.checks_access = context->checks_access = context->in_condition = false;
    context->system = NULL;
    world->notifying = 0;
    context->depth = 1;
    while (world->guard_count) {
        eg_guard guard = world->guards[--world->guard_count];
        guard.run(world, guard.data);
    }
    eg_workspace_clear(&world->workspace);
    while (count_loops_and_defers(context)) close_newest(context);
    context->depth = 0;
}

eg_status eg_unwind(eg_world *world, size_t depth) {
    eg_call call = EG_CALL("unwind");
    if (!world) return eg_fail_no_world(call);
    size_t present = eg_depth(world);
    size_t outer = outer_depth(world);
    eg_context *context = eg_current(world);
    if (depth > present)
        return eg_fail(world, EG_ERR_INVALID, call,
                       "the depth %" PRIu64 " is above the present one, %" PRIu64, (uint64_t)depth,
                       (uint64_t)present);
    if (depth < outer && world->overlapping && !eg_task_of(context)->on_main_thread)
        return eg_fail(
            world, EG_ERR_INVALID, call,
            "the system %s may run on any thread, so it cannot be left; declare it with `main_thread`",
            context->system->name);

    for (; present > depth && present > outer; present--) close_newest(context);
    if (depth < outer && world->staged_context)
        eg_abandon_stage(world);
    else if (depth < outer && (world->main.depth || world->guard_count))
        end_change(world);

    /* What failed earlier in a run comes before what fails in the queue. */
    while (world->running > depth) {
        eg_status failure = eg_end_run(world);
        if (failure) world->queue_failure = failure;
    }
    return world->main.depth ? EG_OK : eg_apply_queue(world);
}
