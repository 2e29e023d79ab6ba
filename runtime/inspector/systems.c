/* Timing systems, their stages, and why two are kept apart. */
#include "base/platform.h"
#include "inspector/state.h"

#include <stdlib.h>
#include <string.h>

size_t eg_time_begin(void *inspector, eg_world *world, const eg_system *system) {
    eg_timings *timings = &((eg_inspector *)inspector)->timings;
    if (!((eg_inspector *)inspector)->attached) return EG_TIMED_CALLS;
    size_t call = eg_atomic_add_32(&timings->gathered, 1);
    if (call >= EG_TIMED_CALLS) return call;
    uint64_t now = eg_os_now();
    timings->calls[timings->gathering][call] = (eg_timed_call){system, eg_thread_index(world), now, now};
    return call;
}

void eg_time_end(void *inspector, size_t call) {
    eg_timings *timings = &((eg_inspector *)inspector)->timings;
    if (call < EG_TIMED_CALLS) timings->calls[timings->gathering][call].end = eg_os_now();
}

static size_t count_systems(const eg_world *world) {
    size_t count = 0;
    while (eg_probe_system(world, count)) count++;
    return count;
}

/* Systems mostly run in the order of their indices, so the search goes on from the last one found. */
static bool find_system(const eg_inspector *inspector, const eg_system *system, size_t *index) {
    size_t count = inspector->timings.system_count;
    for (size_t i = 0; i < count; i++, *index = (*index + 1) % count)
        if (eg_probe_system(inspector->world, *index) == system) return true;
    return false;
}

void eg_time_end_frame(eg_inspector *inspector) {
    eg_timings *timings = &inspector->timings;
    if (!timings->gathered) return;
    size_t count = count_systems(inspector->world);
    if (count != timings->system_count) {
        free(timings->history);
        timings->history = calloc(count + 1, sizeof *timings->history);
        timings->system_count = timings->history ? count : 0;
        timings->frames = 0;
    }
    const eg_timed_call *calls = timings->calls[timings->gathering];
    timings->shown = timings->gathered < EG_TIMED_CALLS ? timings->gathered : EG_TIMED_CALLS;
    timings->gathered = 0;
    timings->gathering = !timings->gathering;

    size_t column = timings->frames++ % EG_TIMED_FRAMES, system = 0;
    for (size_t i = 0; i < timings->system_count; i++) timings->history[i][column] = 0;
    for (const eg_timed_call *call = calls; call < calls + timings->shown; call++) {
        if (!find_system(inspector, call->system, &system)) continue;
        uint64_t total = timings->history[system][column] + (call->end - call->begin);
        timings->history[system][column] = total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
    }
}

static void add_calls(eg_ask *ask) {
    const eg_timings *timings = &ask->inspector->timings;
    const eg_timed_call *calls = timings->calls[!timings->gathering];
    uint64_t start = UINT64_MAX;
    for (size_t i = 0; i < timings->shown; i++) start = calls[i].begin < start ? calls[i].begin : start;
    eg_json_open(ask->reply, "calls", '[');
    for (size_t i = 0, system = 0; i < timings->shown; i++) {
        if (!find_system(ask->inspector, calls[i].system, &system)) continue;
        eg_json_open(ask->reply, NULL, '{');
        eg_json_number(ask->reply, "system", system);
        eg_json_number(ask->reply, "thread", (uint64_t)calls[i].thread);
        eg_json_number(ask->reply, "begin", calls[i].begin - start);
        eg_json_number(ask->reply, "end", calls[i].end - start);
        eg_json_close(ask->reply, '}');
    }
    eg_json_close(ask->reply, ']');
}

static void add_types(eg_json *json, const char *key, const eg_type *const *types, size_t count) {
    eg_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) eg_json_text(json, NULL, types[i]->name);
    eg_json_close(json, ']');
}

static void add_options(eg_json *json, const eg_system *system) {
    eg_json_open(json, "options", '[');
    if (!(system->options & EG_SYSTEM_DECLARES_ACCESS)) eg_json_text(json, NULL, "alone");
    if (system->options & EG_SYSTEM_PARALLEL) eg_json_text(json, NULL, "parallel");
    if (system->options & EG_SYSTEM_MAIN_THREAD) eg_json_text(json, NULL, "main_thread");
    if (system->options & EG_SYSTEM_CREATES) eg_json_text(json, NULL, "creates");
    if (system->when) eg_json_text(json, NULL, "when");
    eg_json_close(json, ']');
}

static void add_step(void *context, size_t index, uint32_t stage, bool enabled) {
    eg_ask *ask = context;
    eg_json *json = ask->reply;
    const eg_system *system = eg_probe_system(ask->world, index);
    const eg_timings *timings = &ask->inspector->timings;
    eg_json_open(json, NULL, '{');
    eg_json_number(json, "index", index);
    eg_json_text(json, "name", system->full_name);
    eg_json_number(json, "stage", stage + 1);
    eg_json_bool(json, "enabled", enabled);
    add_options(json, system);
    add_types(json, "reads", system->reads, system->read_count);
    add_types(json, "writes", system->writes, system->write_count);
    add_types(json, "sends", system->sends, system->send_count);
    eg_json_open(json, "times", '[');
    uint64_t frame = timings->frames > EG_TIMED_FRAMES ? timings->frames - EG_TIMED_FRAMES : 0;
    for (; index < timings->system_count && frame < timings->frames; frame++)
        eg_json_number(json, NULL, timings->history[index][frame % EG_TIMED_FRAMES]);
    eg_json_close(json, ']');
    eg_json_close(json, '}');
}

static void add_schedule(eg_ask *ask, const char *name) {
    eg_json_open(ask->reply, NULL, '{');
    eg_json_text(ask->reply, "name", name);
    eg_json_open(ask->reply, "systems", '[');
    eg_probe_stages(ask->world, name, add_step, ask);
    eg_json_close(ask->reply, ']');
    eg_json_close(ask->reply, '}');
}

static bool is_named_earlier(const eg_world *world, size_t system, const char *schedule) {
    for (size_t i = 0; i < system; i++)
        for (const char *const *name = eg_probe_system(world, i)->schedules; name && *name; name++)
            if (strcmp(*name, schedule) == 0) return true;
    return false;
}

void eg_answer_systems(eg_ask *ask) {
    add_calls(ask);
    eg_json_open(ask->reply, "schedules", '[');
    add_schedule(ask, NULL);
    for (size_t i = 0; eg_probe_system(ask->world, i); i++)
        for (const char *const *name = eg_probe_system(ask->world, i)->schedules; name && *name; name++)
            if (!is_named_earlier(ask->world, i, *name)) add_schedule(ask, *name);
    eg_json_close(ask->reply, ']');
}

static const eg_system *system_asked(eg_ask *ask, const char *name, size_t *index) {
    *index = (size_t)eg_ask_number(ask, name);
    const eg_system *system = eg_probe_system(ask->world, *index);
    if (!system) eg_ask_refuse(ask, "There is no such system.");
    return system;
}

static bool lists(const eg_type *const *types, size_t count, const eg_type *type) {
    for (size_t i = 0; i < count; i++)
        if (types[i]->id == type->id) return true;
    return false;
}

/* What `a` does that `b` cannot stand beside. What holds both ways is told only the first time. */
static void add_conflicts(eg_json *json, const eg_system *a, const eg_system *b, bool is_first) {
    if (!(a->options & EG_SYSTEM_DECLARES_ACCESS))
        eg_json_format(json, NULL, "%s declares no access, so it runs alone.", a->name);
    if (a->options & EG_SYSTEM_CREATES)
        eg_json_format(json, NULL, "%s creates entities, so it has a stage to itself.", a->name);
    for (size_t i = 0; i < a->write_count; i++) {
        if (lists(b->reads, b->read_count, a->writes[i]))
            eg_json_format(json, NULL, "%s writes %s, which %s reads.", a->name, a->writes[i]->name, b->name);
        if (is_first && lists(b->writes, b->write_count, a->writes[i]))
            eg_json_format(json, NULL, "Both write %s.", a->writes[i]->name);
    }
    for (size_t i = 0; i < a->send_count; i++)
        if (lists(b->reads, b->read_count, a->sends[i]))
            eg_json_format(json, NULL, "%s sends %s, which %s reads.", a->name, a->sends[i]->name, b->name);
}

void eg_answer_apart(eg_ask *ask) {
    size_t i = 0, j = 0;
    const eg_system *a = system_asked(ask, "a", &i), *b = system_asked(ask, "b", &j);
    if (!a || !b) return;
    eg_json_open(ask->reply, "reasons", '[');
    if (eg_probe_follows(ask->world, i, j))
        eg_json_format(ask->reply, NULL, "%s is declared to run after %s.", a->name, b->name);
    if (eg_probe_follows(ask->world, j, i))
        eg_json_format(ask->reply, NULL, "%s is declared to run after %s.", b->name, a->name);
    if (!eg_probe_may_overlap(ask->world, i, j)) {
        add_conflicts(ask->reply, a, b, true);
        add_conflicts(ask->reply, b, a, false);
    }
    eg_json_close(ask->reply, ']');
}

void eg_answer_switch(eg_ask *ask) {
    size_t index = 0;
    const eg_system *system = system_asked(ask, "system", &index);
    if (system)
        eg_ask_check(ask, eg_system_enable(ask->world, system->full_name, eg_ask_number(ask, "on") != 0));
}
