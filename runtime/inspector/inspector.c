/* The public calls, pausing, and the way from a request to its answer. */
#include "inspector/state.h"

#include <ecsgen/detail/scenes.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* For how long a poll takes up further requests. One that is paused has no frame to delay. */
#define RUNNING_BUDGET (EG_MILLISECOND * 3 / 10)
#define PAUSED_BUDGET (5 * EG_MILLISECOND)
/* After this long without a request, the browser counts as gone. */
#define ABSENCE (3000 * EG_MILLISECOND)

bool eg_ask_refuse(eg_ask *ask, const char *format, ...) {
    char reason[sizeof ask->inspector->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    ask->refused = true;
    ask->reply->size = 0;
    eg_json_open(ask->reply, NULL, '{');
    eg_json_text(ask->reply, "error", reason);
    return false;
}

bool eg_ask_check(eg_ask *ask, eg_status status) {
    const char *message = ask->inspector->error, *colon = strstr(message, ": ");
    return !status || eg_ask_refuse(ask, "%s", colon ? colon + 2 : eg_status_name(status));
}

uint64_t eg_ask_number(const eg_ask *ask, const char *name) {
    char digits[24], *end;
    eg_form_value(ask->form, name, digits, sizeof digits);
    uint64_t number = strtoull(digits, &end, 10);
    return *end || number == EG_ANY ? 0 : number;
}

static void answer_world(eg_ask *ask) {
    const eg_inspector *inspector = ask->inspector;
    size_t types = 0;
    while (eg_access_type(ask->world, types)) types++;
    eg_json_number(ask->reply, "entities", eg_count(ask->world));
    eg_json_number(ask->reply, "types", types);
    eg_json_number(ask->reply, "frame", inspector->frame);
    eg_json_bool(ask->reply, "paused", inspector->paused);
    eg_json_bool(ask->reply, "readOnly", inspector->server.read_only);
    eg_json_bool(ask->reply, "recording", inspector->recording.on);
    eg_json_text(ask->reply, "undo", eg_undo_label(inspector));
}

static void answer_pause(eg_ask *ask) {
    ask->inspector->paused = true;
}

static void answer_step(eg_ask *ask) {
    ask->inspector->paused = true;
    ask->inspector->steps++;
}

static void answer_resume(eg_ask *ask) {
    ask->inspector->paused = false;
    ask->inspector->steps = 0;
}

/* Only a POST may change anything. */
static const struct {
    const char *name;
    bool is_post;
    void (*answer)(eg_ask *ask);
} routes[] = {
    {"world", false, answer_world},
    {"pause", true, answer_pause},
    {"step", true, answer_step},
    {"resume", true, answer_resume},
    {"types", false, eg_answer_types},
    {"entities", false, eg_answer_entities},
    {"entity", false, eg_answer_entity},
    {"pairs", false, eg_answer_pairs},
    {"resources", false, eg_answer_resources},
    {"edit", true, eg_answer_edit},
    {"undo", true, eg_answer_undo},
    {"queries", false, eg_answer_queries},
    {"query", false, eg_answer_query},
    {"typed", false, eg_answer_typed},
    {"why", false, eg_answer_why},
    {"systems", false, eg_answer_systems},
    {"apart", false, eg_answer_apart},
    {"switch", true, eg_answer_switch},
    {"recording", false, eg_answer_recording},
    {"record", true, eg_answer_record},
    {"scrub", true, eg_answer_scrub},
    {"changes", false, eg_answer_changes},
    {"memory", false, eg_answer_memory},
};

static eg_http_status route(eg_ask *ask, const eg_exchange *exchange) {
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        if (strcmp(routes[i].name, exchange->route) != 0) continue;
        if (routes[i].is_post != exchange->is_post) {
            eg_ask_refuse(ask, "That takes a %s.", routes[i].is_post ? "POST" : "GET");
            return EG_HTTP_BAD_METHOD;
        }
        routes[i].answer(ask);
        return ask->refused ? EG_HTTP_BAD_REQUEST : EG_HTTP_OK;
    }
    eg_ask_refuse(ask, "There is no such request.");
    return EG_HTTP_NOT_FOUND;
}

static void answer_requests(eg_inspector *inspector, eg_server_slot *slot) {
    inspector->attached = true;
    inspector->last_asked = eg_os_now();
    eg_probe_attach(inspector->world, &inspector->probe);
    uint64_t deadline = inspector->last_asked + (inspector->paused ? PAUSED_BUDGET : RUNNING_BUDGET);
    do {
        eg_exchange *exchange = slot->exchange;
        inspector->answering = slot;
        eg_ask ask = {.inspector = inspector,
                      .world = inspector->world,
                      .form = exchange->form,
                      .reply = &exchange->reply,
                      .deadline = deadline};
        inspector->error[0] = '\0';
        eg_json_open(ask.reply, NULL, '{');
        exchange->status = route(&ask, exchange);
        eg_json_close(ask.reply, '}');
        eg_search_free(ask.search);
        inspector->answering = NULL;
        eg_server_give_back(slot);
    } while (eg_os_now() < deadline && (slot = eg_server_take(&inspector->server)));
}

/* An observer that an edit woke may have left the poll by a jump, and the server's thread still waits. */
static void finish_abandoned_answer(eg_inspector *inspector) {
    if (!inspector->answering) return;
    eg_exchange *exchange = inspector->answering->exchange;
    eg_ask_refuse(&(eg_ask){.reply = &exchange->reply}, "An observer interrupted this.");
    eg_json_close(&exchange->reply, '}');
    exchange->status = EG_HTTP_BAD_REQUEST;
    eg_server_give_back(inspector->answering);
    inspector->answering = NULL;
}

static bool take_error(void *context, const char *message) {
    eg_inspector *inspector = context;
    if (inspector->polling && !inspector->error[0])
        snprintf(inspector->error, sizeof inspector->error, "%s", message);
    return inspector->polling;
}

/* Copies and old values have the old layouts, and their types' code is about to be unloaded. */
static void forget_old_types(void *context) {
    eg_inspector *inspector = context;
    eg_undo_clear(inspector);
    if (inspector->recording.on) eg_recording_stop(&inspector->recording, "the game was reloaded");
}

static bool starts_frame(eg_inspector *inspector) {
    if (inspector->paused && !inspector->steps) return false;
    if (inspector->steps) inspector->steps--;
    if (inspector->recording.on) eg_record_frame(inspector);
    if (inspector->undo_count) eg_undo_next_frame(inspector);
    inspector->frame++;
    return true;
}

static EG_NOINLINE bool serve_frame(eg_inspector *inspector) {
    if (!eg_probe_is_idle(inspector->world)) return !inspector->paused;
    inspector->idle = false;
    finish_abandoned_answer(inspector);
    inspector->polling = true;
    if (inspector->attached) eg_time_end_frame(inspector);

    eg_server_slot *slot = eg_server_take(&inspector->server);
    if (slot)
        answer_requests(inspector, slot);
    else if (inspector->attached && eg_os_now() - inspector->last_asked > ABSENCE)
        inspector->attached = false;
    bool runs = starts_frame(inspector);
    inspector->polling = false;
    inspector->idle = !inspector->attached && !inspector->paused && !inspector->recording.on;
    return runs;
}

bool eg_inspector_poll(eg_inspector *inspector) {
    if (!inspector) return true;
    if (!inspector->idle || eg_server_has_requests(&inspector->server)) return serve_frame(inspector);
    inspector->frame++;
    return true;
}

static eg_inspector *fail_to_open(const eg_world *world, eg_status status, int port, const char *reason) {
    char message[256];
    snprintf(message, sizeof message, "127.0.0.1:%d: %s", port, reason);
    eg_access_fail(world, status, "inspector_open", message);
    return NULL;
}

eg_inspector *eg_inspector_open(eg_world *world, const eg_inspector_options *options_or_null) {
    eg_inspector_options options = options_or_null ? *options_or_null : (eg_inspector_options){0};
    if (!world) return fail_to_open(world, EG_ERR_INVALID, options.port, "the world is NULL");
    if (options.port < 0 || options.port > UINT16_MAX)
        return fail_to_open(world, EG_ERR_INVALID, options.port, "a port is from 0 to 65535");
    eg_inspector *inspector = calloc(1, sizeof *inspector);
    if (!inspector) return fail_to_open(world, EG_ERR_MEMORY, options.port, "out of memory");

    inspector->world = world;
    inspector->probe = (eg_system_probe){eg_time_begin, eg_time_end, take_error, forget_old_types, inspector};
    const char *reason = eg_server_start(&inspector->server, &options);
    if (!reason) return inspector;
    free(inspector);
    return fail_to_open(world, EG_ERR_IO, options.port, reason);
}

const char *eg_inspector_url(const eg_inspector *inspector) {
    return inspector ? inspector->server.url : "";
}

void eg_inspector_close(eg_inspector *inspector) {
    if (!inspector) return;
    finish_abandoned_answer(inspector);
    eg_server_stop(&inspector->server);
    eg_probe_detach(inspector->world, &inspector->probe);
    eg_undo_clear(inspector);
    eg_recording_clear(&inspector->recording);
    free(inspector->timings.history);
    free(inspector);
}
