#include "schedule/schedule.h"

#include "world/loops.h"

static size_t struct_size(const eg_world *world) {
    return sizeof(eg_schedule) + (size_t)world->options.threads * sizeof(eg_context *);
}

/* The world has already emptied the contexts. */
static void free_schedule(eg_world *world) {
    const eg_allocator *allocator = eg_allocator_of(world);
    eg_schedule *schedule = world->schedule;
    if (schedule->pool) eg_pool_free(allocator, schedule->pool);
    for (uint32_t i = 0; i < schedule->plans.count; i++) {
        eg_array_free(allocator, &schedule->plans.items[i]->steps);
        eg_release(allocator, schedule->plans.items[i], sizeof(eg_schedule_plan));
    }
    for (uint32_t i = 0; i < schedule->tasks.count; i++) {
        eg_words_free(allocator, &schedule->tasks.items[i]->last_runs);
        eg_release(allocator, schedule->tasks.items[i], sizeof(eg_task));
    }
    schedule->abandoned.pooled_loops = schedule->abandoned.open_loops;
    eg_free_pooled_loops(&schedule->abandoned);
    eg_array_free(allocator, &schedule->plans);
    eg_array_free(allocator, &schedule->tasks);
    eg_release(allocator, schedule, struct_size(world));
}

static bool add_task(eg_world *world) {
    eg_task *task = eg_allocate(eg_allocator_of(world), sizeof *task, _Alignof(eg_task));
    if (!task) return false;
    *task = (eg_task){0};
    eg_context_init(world, &task->context);
    task->context.clock = &task->clock;
    world->schedule->tasks.items[world->schedule->tasks.count++] = task;
    return true;
}

bool eg_schedule_reserve(eg_world *world, uint32_t tasks) {
    if (!world->schedule) {
        world->schedule = eg_allocate_zeroed(eg_allocator_of(world), struct_size(world));
        if (!world->schedule) return false;
        world->free_schedule = free_schedule;
        eg_context_init(world, &world->schedule->abandoned);
    }
    if (!eg_array_reserve(eg_allocator_of(world), &world->schedule->tasks, tasks)) return false;
    while (world->schedule->tasks.count < tasks)
        if (!add_task(world)) return false;
    return true;
}

/* The system may still hold the iterator, so the loop is not reused: it has no more rows,
 * and may be ended. */
static void abandon_newest_loop(eg_context *context) {
    eg_context *abandoned = &context->world->schedule->abandoned;
    eg_open_loop *loop = context->open_loops;
    context->open_loops = loop->next;
    loop->walk.cursor.fill = NULL;
    loop->walk.failed = false;
    loop->context = abandoned;
    loop->next = abandoned->open_loops;
    abandoned->open_loops = loop;
    abandoned->depth++;
}

void eg_close_leftovers(eg_context *context, const eg_system *system, eg_call call) {
    const char *name = context->open_loops ? context->open_loops->call.prefix : "eg_defer";
    while (context->open_loops) abandon_newest_loop(context);
    context->depth = context->defers = 0;
    eg_note_failure(context->world, EG_ERR_INVALID);
    eg_fail(context->world, EG_ERR_INVALID, call,
            "the system %s returned with %s_begin open; call %s_end, or in a loop eg_leave before `return`",
            system->name, name, name);
}
