#include "schedule/plan.h"

const char *eg_membership(const eg_system *system, const char *schedule) {
    if (!schedule) return system->schedules ? NULL : "";
    for (const char *const *name = system->schedules; name && *name; name++)
        if (strcmp(*name, schedule) == 0) return *name;
    return NULL;
}

const char *eg_known_schedule(const eg_world *world, const char *schedule) {
    const char *name = NULL;
    for (uint32_t i = 0; !name && i < world->systems.count; i++)
        name = eg_membership(world->systems.items[i]->system, schedule);
    return name;
}

static bool is_named(const eg_system_state *state, const eg_system_name *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i].name, state->system->name) == 0 &&
            strcmp(names[i].module, state->module->name) == 0)
            return true;
    return false;
}

bool eg_system_follows(const eg_system_state *late, const eg_system_state *early) {
    return is_named(early, late->system->after, late->system->after_count) ||
           is_named(late, early->system->before, early->system->before_count);
}

static bool share_a_type(const eg_type *const *ours, size_t our_count, const eg_type *const *theirs,
                         size_t their_count) {
    for (size_t i = 0; i < our_count; i++)
        for (size_t k = 0; k < their_count; k++)
            if (ours[i]->id == theirs[k]->id) return true;
    return false;
}

/* An inherited pointer reads the relation that says `inherits`, which its own module may not know. */
static bool redirects(const eg_system *writer, const eg_system *reader) {
    bool writes_is_a = false;
    for (size_t i = 0; i < writer->write_count; i++)
        writes_is_a |= (writer->writes[i]->options & EG_OPTION_INHERITS) != 0;
    for (size_t i = 0; writes_is_a && i < reader->query_count; i++) {
        const eg_query_field *fields = reader->queries[i]->fields;
        for (uint32_t k = 0; k < reader->queries[i]->field_count; k++)
            if (fields[k].type && fields[k].type->options & EG_OPTION_SHARED && !fields[k].writes)
                return true;
    }
    return false;
}

static bool changes_what_is_read(const eg_system *writer, const eg_system *reader) {
    return share_a_type(writer->writes, writer->write_count, reader->reads, reader->read_count) ||
           share_a_type(writer->sends, writer->send_count, reader->reads, reader->read_count) ||
           redirects(writer, reader);
}

bool eg_systems_may_overlap(const eg_system *a, const eg_system *b) {
    return !eg_runs_alone(a) && !eg_runs_alone(b) && !((a->options | b->options) & EG_SYSTEM_CREATES) &&
           !share_a_type(a->writes, a->write_count, b->writes, b->write_count) &&
           !changes_what_is_read(a, b) && !changes_what_is_read(b, a);
}

/* Ticks are kept for blocks of rows, so one share's writes could make a `changed` test hold in another. That
 * cannot be if the test stands alone on the very component that is written: it held for the block already. */
static bool could_wake(const eg_query *shared, const eg_query *query, uint32_t subject, uint32_t index) {
    const eg_test *test = &query->subjects[subject].tests[index];
    bool stands_alone = query == shared && !test->or_next && !(index && test[-1].or_next);
    for (uint32_t i = 0; test->kind == EG_TEST_CHANGED && i < shared->field_count; i++) {
        const eg_query_field *field = &shared->fields[i];
        if (field->writes && field->type->id == test->type->id &&
            !(stands_alone && field->source == EG_FIELD_COMPONENT && field->subject == subject))
            return true;
    }
    return false;
}

/* Shares that could wake each other take turns, or their rows would depend on timing. */
static bool needs_main_thread(const eg_system *system) {
    for (size_t i = 0; system->options & EG_SYSTEM_PARALLEL && i < system->query_count; i++) {
        const eg_query *query = system->queries[i];
        for (uint32_t subject = 0; subject < query->subject_count; subject++)
            for (uint32_t test = 0; test < query->subjects[subject].test_count; test++)
                if (could_wake(system->queries[0], query, subject, test)) return true;
    }
    return system->options & EG_SYSTEM_MAIN_THREAD;
}

/* Moves a step to an earlier place. The others keep their order. */
static void move_back(eg_schedule_step *steps, uint32_t from, uint32_t to) {
    eg_schedule_step moved = steps[from];
    memmove(&steps[to + 1], &steps[to], (from - to) * sizeof *steps);
    steps[to] = moved;
}

/* By module name, then as declared. */
static bool list_steps(const eg_world *world, eg_schedule_plan *plan) {
    plan->steps.count = 0;
    for (uint32_t i = 0; i < world->systems.count; i++) {
        eg_system_state *state = world->systems.items[i];
        if (!eg_membership(state->system, plan->name)) continue;
        uint32_t place = plan->steps.count;
        eg_schedule_step step = {.state = state, .on_main_thread = needs_main_thread(state->system)};
        if (!eg_array_push(eg_allocator_of(world), &plan->steps, step)) return false;
        while (place && strcmp(plan->steps.items[place - 1].state->module->name, state->module->name) > 0)
            place--;
        move_back(plan->steps.items, plan->steps.count - 1, place);
    }
    return true;
}

/* Each place goes to the first step that waits for nothing. Returns how many have a place; the rest wait on a
 * cycle. */
static uint32_t put_in_order(eg_schedule_step *steps, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < count; k++)
            steps[i].waits_for += eg_system_follows(steps[i].state, steps[k].state);
    for (uint32_t placed = 0; placed < count; placed++) {
        uint32_t next = placed;
        while (next < count && steps[next].waits_for) next++;
        if (next == count) return placed;
        move_back(steps, next, placed);
        for (uint32_t i = placed + 1; i < count; i++)
            steps[i].waits_for -= eg_system_follows(steps[i].state, steps[placed].state);
    }
    return count;
}

static const eg_system_state *awaited_by(const eg_system_state *state, const eg_schedule_step *waiting) {
    while (!eg_system_follows(state, waiting->state)) waiting++;
    return waiting->state;
}

/* Every step that waits does so for another of them, so `count` moves along that way end on a cycle. */
static eg_status fail_cycle(const eg_world *world, eg_call call, const eg_schedule_step *waiting,
                            uint32_t count) {
    const eg_system_state *late = waiting->state;
    for (uint32_t i = 0; i < count; i++) late = awaited_by(late, waiting);
    const eg_system_state *early = awaited_by(late, waiting);
    return eg_fail(world, EG_ERR_CYCLE, call, "the system %s.%s must run both after and before %s.%s",
                   late->module->name, late->system->name, early->module->name, early->system->name);
}

static void put_in_stages(eg_schedule_step *steps, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        steps[i].order = i;
        /* Those before it are sorted by stage, so the last that it must follow decides. */
        uint32_t place = i;
        while (place && !eg_system_follows(steps[i].state, steps[place - 1].state) &&
               eg_systems_may_overlap(steps[i].state->system, steps[place - 1].state->system))
            place--;
        steps[i].stage = place ? steps[place - 1].stage + 1 : 0;
        while (place < i && steps[place].stage <= steps[i].stage) place++;
        move_back(steps, i, place);
    }
}

static uint32_t most_tasks(const eg_schedule_step *steps, uint32_t count) {
    uint32_t most = 0;
    for (uint32_t i = 0, tasks = 0; i < count; i++) {
        if (i && steps[i].stage != steps[i - 1].stage) tasks = 0;
        tasks += steps[i].state->system->options & EG_SYSTEM_PARALLEL ? EG_MAX_SHARES : 1;
        if (tasks > most) most = tasks;
    }
    return most;
}

eg_status eg_plan_refresh(eg_world *world, eg_schedule_plan *plan, eg_call call) {
    if (plan->known_systems == world->systems.count) return EG_OK;
    if (!list_steps(world, plan)) return eg_fail_memory(world, call, EG_NONE);
    eg_schedule_step *steps = plan->steps.items;
    uint32_t count = plan->steps.count;
    uint32_t placed = put_in_order(steps, count);
    if (placed < count) return fail_cycle(world, call, steps + placed, count - placed);
    put_in_stages(steps, count);
    plan->most_tasks = most_tasks(steps, count);
    plan->known_systems = world->systems.count;
    return EG_OK;
}
