/* Running one stage: list its tasks, run them, and merge what they did. */
#include "schedule/schedule.h"

#include "world/loops.h"
#include "world/queue.h"

#include <ecsgen/detail/tracking.h>

/* A few rows may each be much work, so they get a share each. More shares must be worth their cost. */
enum { CHEAP_SHARES = 8, ROWS_FOR_ANOTHER_SHARE = 128 };

static eg_query_cache *cache_of(const eg_world *world, const eg_query *query) {
    return eg_map_pointer(&world->caches_by_id, query->id);
}

/* An estimate that depends on nothing but what the world holds. */
static size_t rows_to_share(const eg_world *world, const eg_query *query) {
    eg_query_cache *cache = cache_of(world, query);
    if (!query->subject_count) return 1;
    if (query->shape == EG_SHAPE_JOINED || !eg_cache_refresh(cache) || !eg_cache_prepare_scan(cache, 0))
        return cache->single_pair && !(query->pair_options & EG_PAIR_MAYBE) ? cache->single_pair->count
                                                                            : eg_count(world);
    return eg_span_rows(eg_subject_span(cache, 0));
}

static uint32_t share_count(const eg_world *world, const eg_system *system) {
    if (!(system->options & EG_SYSTEM_PARALLEL)) return 1;
    size_t rows = rows_to_share(world, system->queries[0]);
    size_t count = rows > CHEAP_SHARES ? CHEAP_SHARES + rows / ROWS_FOR_ANOTHER_SHARE : rows + !rows;
    return count < EG_MAX_SHARES ? (uint32_t)count : EG_MAX_SHARES;
}

/* Without memory the share sees everything as changed. */
static void copy_last_runs(eg_world *world, eg_task *task) {
    const eg_words *from = &task->state->last_runs;
    task->context.last_runs = &task->last_runs;
    if (!eg_words_cover(eg_allocator_of(world), &task->last_runs, 64 * (size_t)world->changed_query_count))
        task->context.lost_failure = EG_ERR_MEMORY;
    for (uint32_t i = 0; i < task->last_runs.count; i++) task->last_runs.words[i] = eg_word_at(from, i);
}

/* A query has run only as far as in the share that is furthest behind. Only the first query writes, and one
 * share may have written rows that another had already passed over in a later query. So those queries have
 * run only up to `start`, the last tick before the stage. */
static void merge_last_runs(const eg_world *world, eg_task *task, uint64_t start) {
    eg_words *merged = &task->state->last_runs;
    if (!eg_words_cover(eg_allocator_of(world), merged, 64 * (size_t)world->changed_query_count))
        task->context.lost_failure = EG_ERR_MEMORY;
    uint32_t shared = cache_of(world, task->state->system->queries[0])->changed_index;
    for (uint32_t i = 0; i < merged->count; i++) {
        uint64_t tick = eg_word_at(&task->last_runs, i);
        if (i != shared && tick > start) tick = start;
        if (task->share.index == 0 || tick < merged->words[i]) merged->words[i] = tick;
    }
}

/* Shares cannot bring trackers up to date, since other shares are writing. False if memory runs out. */
static bool begin_shared_runs(eg_world *world, eg_system_state *state) {
    const eg_system *system = state->system;
    bool ready = true;
    for (uint32_t i = 0; i < system->queries[0]->field_count; i++) {
        const eg_query_field *field = &system->queries[0]->fields[i];
        eg_registered *registered = field->writes ? eg_registered_as(&world->storage, field->type->id) : NULL;
        if (!registered || !field->type->internal.key) continue;
        ready &= field->type->internal.key->refresh(world, field->type);
        eg_outdate_keys(registered);
    }
    for (size_t i = 0; i < system->query_count; i++) {
        const eg_query_cache *cache = cache_of(world, system->queries[i]);
        if (cache->tracked)
            ready &= cache->tracked->begin(world, &state->trackers, cache->query,
                                           eg_word_at(&state->last_runs, cache->changed_index), true);
    }
    return ready;
}

static void end_shared_runs(eg_world *world, const eg_system_state *state, uint64_t start) {
    for (size_t i = 0; state->trackers && i < state->system->query_count; i++) {
        const eg_query_cache *cache = cache_of(world, state->system->queries[i]);
        if (!cache->tracked) continue;
        uint64_t tick = eg_word_at(&state->last_runs, cache->changed_index);
        cache->tracked->end(world, state->trackers, cache->query, tick >= start ? tick : 0, true);
    }
}

static uint32_t list_tasks(eg_world *world, const eg_schedule_step *steps, uint32_t step_count) {
    eg_task *const *tasks = world->schedule->tasks.items;
    uint32_t count = 0;
    for (const eg_schedule_step *step = steps; step < steps + step_count; step++) {
        eg_system_state *state = step->state;
        if (!step->runs) continue;
        if (state->system->options & EG_SYSTEM_PARALLEL && !begin_shared_runs(world, state))
            tasks[count]->context.lost_failure = EG_ERR_MEMORY;
        world->system_hooks = &eg_hooks_for_systems;
        world->storage.head.checks_access |= state->module->checks_access;
        for (eg_share share = {0, share_count(world, state->system)}; share.index < share.count;
             share.index++) {
            eg_task *task = tasks[count++];
            task->state = state;
            task->share = share;
            task->on_main_thread = step->on_main_thread;
            task->clock = world->storage.tick + 1;
            task->context.sharing = (eg_sharing){.share = share};
            task->context.system = state->system;
            task->context.state = state;
            task->context.checks_access = state->module->checks_access;
            task->context.told_count = 0;
            task->context.last_runs = &state->last_runs;
            task->context.trackers = &state->trackers;
            if (share.count > 1) copy_last_runs(world, task);
        }
    }
    return count;
}

/* In a stage on several threads. It only spares looking the thread up, which every queued change would do. */
static EG_THREAD_LOCAL eg_running_task of_this_thread;

static void run_task(eg_world *world, eg_task *task, uint32_t thread) {
    if (!world->overlapping) {
        eg_set_current(world, &task->context);
        eg_call_system(world, task->context.system, task->share);
        return;
    }
    task->outer = of_this_thread;
    world->schedule->current[thread] = &task->context;
    of_this_thread = (eg_running_task){world, &task->context};
    eg_call_system(world, task->context.system, task->share);
    of_this_thread = task->outer;
}

static void run_job(void *context, uint32_t job, uint32_t thread) {
    eg_world *world = context;
    eg_task *task = world->schedule->tasks.items[job];
    if (!task->on_main_thread) run_task(world, task, thread);
}

static eg_context *context_of_thread(const eg_world *world) {
    if (EG_LIKELY(of_this_thread.world == world)) return of_this_thread.context;
    return world->schedule->current[eg_pool_thread_index(world->schedule->pool)];
}

/* Until the next change, walks of the stage's queries then only read what the threads share. */
static bool prepare_queries(eg_world *world, uint32_t count) {
    world->stage_number++;
    for (uint32_t i = 0; i < count; i++) {
        const eg_system *system = world->schedule->tasks.items[i]->context.system;
        for (size_t k = 0; k < system->query_count; k++) {
            eg_query_cache *cache = cache_of(world, system->queries[k]);
            if (cache->prepared_stage != world->stage_number && !eg_query_prepare(cache)) return false;
            cache->prepared_stage = world->stage_number;
        }
    }
    return true;
}

static bool has_work_for_threads(const eg_schedule *schedule, uint32_t count) {
    for (uint32_t i = 0; count > 1 && i < count; i++)
        if (!schedule->tasks.items[i]->on_main_thread) return true;
    return false;
}

/* Without memory the stage runs on one thread, to the same end. */
static bool can_overlap(eg_world *world, uint32_t count) {
    eg_schedule *schedule = world->schedule;
    if (!EG_POOL_HAS_THREADS || world->options.threads == 1 || !has_work_for_threads(schedule, count))
        return false;
    if (!schedule->pool)
        schedule->pool = eg_pool_new(eg_allocator_of(world), &world->options, run_job, world);
    return schedule->pool && prepare_queries(world, count);
}

static void run_tasks(eg_world *world, uint32_t count) {
    eg_schedule *schedule = world->schedule;
    bool overlapping = can_overlap(world, count);
    world->overlapping = overlapping;
    world->staged_context = context_of_thread;
    if (overlapping) eg_pool_start(schedule->pool, count);
    for (uint32_t i = 0; i < count; i++)
        if (!overlapping || schedule->tasks.items[i]->on_main_thread)
            run_task(world, schedule->tasks.items[i], 0);
}

/* Returns a failure that could not be told. */
static eg_status merge_task(eg_world *world, eg_task *task, uint64_t start, eg_call call) {
    eg_context *context = &task->context;
    if (EG_UNLIKELY(context->depth)) {
        eg_set_current(world, context);
        eg_close_leftovers(context, context->system, call);
    }
    if (task->clock > world->storage.tick) world->storage.tick = task->clock;
    if (task->share.count > 1) merge_last_runs(world, task, start);
    if (context->system->options & EG_SYSTEM_PARALLEL && task->share.index + 1 == task->share.count)
        end_shared_runs(world, task->state, start);
    if (context->queue.first) eg_adopt_queue(world, context);
    eg_status lost = context->lost_failure;
    context->lost_failure = EG_OK;
    return lost;
}

/* A share may read all of the first query beside its own part, as for forces between all bodies. */
static bool repeats_rows(const eg_sharing *sharing) {
    return sharing->query && (sharing->writes || !sharing->kept_to_share);
}

/* Once for each system. It is told with one share too, so that the mistake shows in a small world. */
static void tell_repeated_rows(eg_world *world, uint32_t count, eg_call call) {
    const eg_system *told = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const eg_context *context = &world->schedule->tasks.items[i]->context;
        if (!repeats_rows(&context->sharing) || context->system == told) continue;
        told = context->system;
        eg_note_failure(world, EG_ERR_INVALID);
        eg_fail(
            world, EG_ERR_INVALID, call,
            "the parallel system %s %s %s_%s, so each share may repeat the same rows; loop with %s_share and "
            "the share that it is given, or drop `parallel`",
            told->name, context->sharing.writes ? "writes through" : "only loops with",
            context->sharing.query->name, context->sharing.verb, told->queries[0]->name);
    }
}

/* The run has not failed: the threads that there are have done the work. */
static void tell_missing_threads(eg_world *world, eg_call call) {
    uint32_t started = eg_pool_thread_count(world->schedule->pool);
    if (started < (uint32_t)world->options.threads)
        eg_fail(world, EG_ERR_LIMIT, call, "the operating system refused a thread; going on with %u of %d",
                started, world->options.threads);
}

/* Waits for the other threads, and merges the tasks. Returns the first failure that could not be told. */
static eg_status end_stage(eg_world *world, eg_call call, const eg_system **loser) {
    eg_schedule *schedule = world->schedule;
    if (world->overlapping) eg_pool_finish(schedule->pool);
    world->overlapping = false;
    eg_status lost = EG_OK;
    for (uint32_t i = 0; i < schedule->stage_tasks; i++) {
        eg_status status = merge_task(world, schedule->tasks.items[i], schedule->stage_start, call);
        if (!status || lost) continue;
        lost = status;
        *loser = schedule->tasks.items[i]->context.system;
    }
    world->staged_context = NULL;
    eg_set_current(world, &world->main);
    world->storage.head.checks_access = false;
    world->main.depth--;
    return lost;
}

void eg_abandon_stage(eg_world *world) {
    const eg_task *task = eg_task_of(eg_current(world));
    const eg_system *loser = NULL;
    eg_tell_system_end(world, task->context.system);
    if (world->overlapping) of_this_thread = task->outer;
    eg_note_failure(world, end_stage(world, EG_CALL("unwind"), &loser));
}

void eg_run_stage(eg_world *world, const eg_schedule_step *steps, uint32_t step_count, eg_call call) {
    uint32_t count = world->schedule->stage_tasks = list_tasks(world, steps, step_count);
    bool had_pool = world->schedule->pool;
    world->schedule->stage_start = world->storage.tick;
    world->main.depth++;
    run_tasks(world, count);
    const eg_system *loser = NULL;
    eg_status lost = end_stage(world, call, &loser);

    eg_flush(world);
    tell_repeated_rows(world, count, call);
    if (!had_pool && world->schedule->pool) tell_missing_threads(world, call);
    if (!lost) return;
    eg_note_failure(world, lost);
    eg_fail(world, lost, call, "something failed in the system %s, and there was no memory to say what",
            loser->name);
}
