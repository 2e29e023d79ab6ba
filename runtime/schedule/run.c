/* The public calls: running a schedule, and switching systems. */
#include "schedule/schedule.h"

#include "world/messages.h"
#include "world/queue.h"

eg_schedule_plan *eg_find_plan(const eg_world *world, const char *name) {
    for (uint32_t i = 0; world->schedule && i < world->schedule->plans.count; i++)
        if (eg_same_schedule(world->schedule->plans.items[i]->name, name))
            return world->schedule->plans.items[i];
    return NULL;
}

/* `name` lasts as long as the world. NULL if memory runs out. */
static eg_schedule_plan *add_plan(eg_world *world, const char *name) {
    if (!eg_schedule_reserve(world, 0)) return NULL;
    eg_schedule_plan *plan = eg_allocate_zeroed(eg_allocator_of(world), sizeof *plan);
    if (!plan || !eg_array_push(eg_allocator_of(world), &world->schedule->plans, plan)) {
        eg_release(eg_allocator_of(world), plan, sizeof *plan);
        return NULL;
    }
    plan->name = name;
    return plan;
}

/* With NULL, those of the code outside systems. */
static void use_last_runs_of(eg_world *world, eg_system_state *state) {
    world->main.last_runs = state ? &state->last_runs : &world->last_runs;
    world->main.trackers = state ? &state->trackers : &world->trackers;
}

static void tell_of_change(eg_world *world, const eg_system *system, eg_call call) {
    eg_note_failure(world, EG_ERR_INVALID);
    eg_fail(world, EG_ERR_INVALID, call, "the condition of the system %s changes the world; it may only read",
            system->name);
}

/* A condition has its system's access and last runs. Changes are queued meanwhile, so that they are seen. */
static bool condition_holds(eg_world *world, eg_system_state *state, eg_call call) {
    eg_context *context = &world->main;
    use_last_runs_of(world, state);
    context->system = state->system;
    world->system_hooks = &eg_hooks_for_systems;
    context->told_count = 0;
    context->in_condition = true;
    world->storage.head.checks_access = context->checks_access = state->module->checks_access;
    context->depth++;
    bool holds = state->system->when(world);
    context->depth--;
    world->storage.head.checks_access = context->checks_access = context->in_condition = false;
    context->system = NULL;
    use_last_runs_of(world, NULL);
    if (context->depth) eg_close_leftovers(context, state->system, call);
    if (context->queue.first) tell_of_change(world, state->system, call);
    eg_flush(world);
    return holds;
}

static bool takes_turn(eg_world *world, eg_system_state *state, eg_call call) {
    eg_receive_messages(world, state);
    return !state->disabled && (!state->system->when || condition_holds(world, state, call));
}

static void run_alone(eg_world *world, eg_system_state *state, eg_call call) {
    use_last_runs_of(world, state);
    world->schedule->innermost->alone = state->system;
    eg_call_system(world, state->system, (eg_share){0, 1});
    world->schedule->innermost->alone = NULL;
    use_last_runs_of(world, NULL);
    if (EG_LIKELY(!world->main.depth)) return;
    eg_close_leftovers(&world->main, state->system, call);
    eg_flush(world);
}

static void run_stages(eg_world *world, const eg_schedule_plan *plan, eg_call call) {
    eg_schedule_step *steps = plan->steps.items;
    for (uint32_t first = 0, end = 0; first < plan->steps.count; first = end) {
        for (; end < plan->steps.count && steps[end].stage == steps[first].stage; end++)
            steps[end].runs = takes_turn(world, steps[end].state, call);
        if (!eg_runs_alone(steps[first].state->system))
            eg_run_stage(world, &steps[first], end - first, call);
        else if (steps[first].runs)
            run_alone(world, steps[first].state, call);
    }
}

/* The caller may be a system of another schedule, whose run also hears of a failure. */
eg_status eg_end_run(eg_world *world) {
    eg_schedule_plan *plan = world->schedule->innermost;
    if (plan->alone) eg_tell_system_end(world, plan->alone);
    plan->alone = NULL;
    plan->running = false;
    world->running--;
    world->schedule->innermost = plan->outer;
    world->main.last_runs = plan->outer_last_runs;
    world->main.trackers = plan->outer_trackers;
    eg_status status = world->first_failure;
    if (plan->outer_failure) world->first_failure = plan->outer_failure;
    return status;
}

static eg_status run_plan(eg_world *world, eg_schedule_plan *plan, eg_call call) {
    plan->outer = world->schedule->innermost;
    plan->outer_failure = world->first_failure;
    plan->outer_last_runs = world->main.last_runs;
    plan->outer_trackers = world->main.trackers;
    plan->running = true;
    world->schedule->innermost = plan;
    world->first_failure = EG_OK;
    use_last_runs_of(world, NULL);
    world->running++;
    run_stages(world, plan, call);
    return eg_end_run(world);
}

static eg_status run(eg_world *world, const char *name, eg_call call) {
    eg_status status = eg_require_idle(world, call);
    if (status) return status;
    eg_schedule_plan *plan = eg_find_plan(world, name);
    if (!plan) {
        const char *known = eg_known_schedule(world, name);
        if (!known) return name ? eg_fail_unknown_schedule(world, call, name) : EG_OK;
        plan = add_plan(world, name ? known : NULL);
        if (!plan) return eg_fail_memory(world, call, EG_NONE);
    }
    if (plan->running)
        return eg_fail(world, EG_ERR_INVALID, call,
                       "the %s schedule is already running; if a jump has left it, call eg_unwind",
                       name ? name : "default");
    uint32_t known_systems = plan->known_systems;
    status = eg_plan_refresh(world, plan, call);
    if (status) return status;
    eg_check_spelling(world, call, name, known_systems);
    if (!eg_schedule_reserve(world, plan->most_tasks)) return eg_fail_memory(world, call, EG_NONE);
    return run_plan(world, plan, call);
}

eg_status eg_run(eg_world *world) {
    return run(world, NULL, EG_CALL("run"));
}

eg_status eg_run_schedule(eg_world *world, const char *name) {
    eg_call call = EG_CALL("run_schedule");
    return name ? run(world, name, call) : eg_fail(world, EG_ERR_INVALID, call, "the name is NULL");
}

static bool answers_to(const eg_system_state *state, const char *name) {
    return strcmp(name, state->system->name) == 0 || strcmp(name, state->system->full_name) == 0;
}

typedef struct {
    eg_system_state *state;
    bool on;
} switch_command;

static void apply_switches(eg_world *world, eg_batch *batch) {
    (void)world;
    for (const switch_command *command; (command = eg_take_command(batch));)
        command->state->disabled = !command->on;
}

static const eg_change_kind switch_kind = {"system_enable", apply_switches, NULL, true};

eg_status eg_system_enable(eg_world *world, const char *name, bool on) {
    eg_call call = EG_CALL("system_enable");
    if (!world) return eg_fail_no_world(call);
    if (!name) return eg_fail(world, EG_ERR_INVALID, call, "the name is NULL");
    eg_system_state *found = NULL;
    for (uint32_t i = 0; i < world->systems.count; i++) {
        eg_system_state *state = world->systems.items[i];
        if (!answers_to(state, name)) continue;
        if (found)
            return eg_fail(world, EG_ERR_INVALID, call, "two systems have that name; say %s.%s or %s.%s",
                           found->module->name, name, state->module->name, name);
        found = state;
    }
    if (!found) return eg_fail(world, EG_ERR_INVALID, call, "no registered system is named %s", name);
    if (!world->main.depth) {
        found->disabled = !on;
        return EG_OK;
    }
    switch_command *command = eg_enqueue(world, (eg_request){.kind = &switch_kind, .size = sizeof *command});
    if (!command) return eg_fail_memory(world, call, EG_NONE);
    *command = (switch_command){found, on};
    return EG_OK;
}

int eg_thread_index(eg_world *world) {
    return world && world->overlapping ? (int)eg_pool_thread_index(world->schedule->pool) : 0;
}
