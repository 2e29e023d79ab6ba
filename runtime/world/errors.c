#include "world/errors.h"

#include "world/queue.h"

#include <ecsgen/detail/probe.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 1024, LABELLED_NAME_SIZE = 80 };

EG_COLD const char *eg_status_name(eg_status status) {
    static const char *const names[] = {"EG_OK",           "EG_ERR_DEAD",    "EG_ERR_CYCLE",
                                        "EG_ERR_REQUIRED", "EG_ERR_INVALID", "EG_ERR_LIMIT",
                                        "EG_ERR_MEMORY",   "EG_ERR_IO",      "EG_ERR_FORMAT"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "not a status";
}

static void call_handler(const eg_world *world, eg_status status, const char *message) {
    if (world && world->probe && world->probe->takes_error(world->probe->context, message)) return;
    if (world && world->options.on_error)
        world->options.on_error(status, message, world->options.context);
    else
        fprintf(stderr, "ecsgen: %s (%s)\n", message, eg_status_name(status));
}

typedef struct {
    eg_status status;
    const char *message;
} error_command;

/* The call has already returned its status, so this is no failure of the queue. */
EG_COLD static void apply_errors(eg_world *world, eg_batch *batch) {
    for (const error_command *error; (error = eg_take_command(batch));)
        call_handler(world, error->status, error->message);
}

static const eg_change_kind error_kind = {"run", apply_errors, NULL, true};

static void enqueue_error(eg_world *world, eg_status status, const char *message) {
    size_t size = strlen(message) + 1;
    char *copy = eg_queue_allocate(world, size, 1);
    error_command *command =
        copy ? eg_enqueue(world, (eg_request){.kind = &error_kind, .size = sizeof *command}) : NULL;
    eg_context *context = eg_current(world);
    if (command)
        *command = (error_command){status, memcpy(copy, message, size)};
    else if (!context->lost_failure)
        context->lost_failure = status;
}

eg_status eg_fail(const eg_world *world, eg_status status, eg_call call, const char *format, ...) {
    char message[MESSAGE_SIZE];
    int length = snprintf(message, sizeof message, "%.256s_%s: ", call.prefix, call.verb);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, sizeof message - (size_t)length, format, arguments);
    va_end(arguments);

    if (world && world->is_applying && !world->notifying && !world->queue_failure)
        world->main.world->queue_failure = status;
    if (world && world->staged_context)
        enqueue_error(world->main.world, status, message);
    else
        call_handler(world, status, message);
    return status;
}

/* A long name is cut between two UTF-8 characters, and a message stays on one line. */
static void label_by_name(eg_label *label, eg_entity entity, const char *name) {
    size_t length = strnlen(name, LABELLED_NAME_SIZE);
    while (length && (name[length] & 0xC0) == 0x80) length--;
    snprintf(label->text, sizeof label->text, "entity %" PRIu64 " \"%.*s%s\"", entity, (int)length, name,
             name[length] ? "..." : "");
    for (char *letter = label->text; *letter; letter++)
        if ((unsigned char)*letter < ' ') *letter = ' ';
}

EG_COLD eg_label eg_label_of(const eg_world *world, eg_entity id) {
    eg_label label;
    const eg_type *type = eg_type_of(world, id);
    const char *name = eg_name(world, id);
    if (type)
        snprintf(label.text, sizeof label.text, "%s", type->name);
    else if (name)
        label_by_name(&label, id, name);
    else if (id == EG_ANY || id == EG_NONE)
        snprintf(label.text, sizeof label.text, "%s", id == EG_ANY ? "EG_ANY" : "EG_NONE");
    else
        snprintf(label.text, sizeof label.text, "%s %" PRIu64, eg_is_type_id(id) ? "type" : "entity", id);
    return label;
}

eg_status eg_fail_no_world(eg_call call) {
    return eg_fail(NULL, EG_ERR_INVALID, call, "the world is NULL");
}

eg_status eg_fail_memory(const eg_world *world, eg_call call, eg_entity entity) {
    if (entity == EG_NONE) return eg_fail(world, EG_ERR_MEMORY, call, "out of memory");
    return eg_fail(world, EG_ERR_MEMORY, call, "out of memory for %s", eg_label_of(world, entity).text);
}

eg_status eg_fail_new_entities(const eg_world *world, eg_status status, eg_call call, size_t count) {
    const char *noun = count == 1 ? "entity" : "entities";
    if (status == EG_ERR_MEMORY)
        return eg_fail(world, status, call, "out of memory for %" PRIu64 " new %s", (uint64_t)count, noun);
    return eg_fail(world, status, call, "%" PRIu64 " new %s would pass the limit of %u in a world",
                   (uint64_t)count, noun, EG_MAX_ENTITIES);
}

eg_status eg_fail_not_alive(const eg_world *world, eg_call call, eg_entity entity) {
    if (entity == EG_ANY) return eg_fail(world, EG_ERR_INVALID, call, "EG_ANY has no meaning here");
    eg_label label = eg_label_of(world, entity);
    if (eg_is_type_id(entity))
        return eg_fail(world, EG_ERR_INVALID, call, "%s is a type, not an entity", label.text);
    return eg_fail(world, EG_ERR_DEAD, call, "%s is not alive", label.text);
}

eg_status eg_require_idle(const eg_world *world, eg_call call) {
    if (!world) return eg_fail_no_world(call);
    if (!world->main.depth) return EG_OK;
    return eg_fail(world, EG_ERR_INVALID, call,
                   "not allowed while a loop, an observer, eg_defer_begin or a stage of systems is open; "
                   "if one was left by a jump, or by `return` without eg_leave, call eg_unwind");
}

eg_status eg_require_registered(const eg_world *world, eg_call call, const eg_type *type) {
    if (!world) return eg_fail_no_world(call);
    if (!eg_is_registered(world, type))
        return eg_fail(world, EG_ERR_INVALID, call, "%s is not registered; call %s_register first",
                       type->name, type->module);
    return EG_OK;
}

eg_status eg_require_id(const eg_world *world, eg_call call, eg_entity id, eg_role role,
                        const eg_type **type) {
    static const char *const roles[] = {"component or tag", "relation", "resource", "message"};
    *type = NULL;
    if (!eg_is_type_id(id)) return eg_require_alive(world, call, id);
    const eg_type *found = eg_type_of(world, id);
    if (!found)
        return eg_fail(world, EG_ERR_INVALID, call, "%s is not registered", eg_label_of(world, id).text);
    if (found->role != role)
        return eg_fail(world, EG_ERR_INVALID, call, "%s is a %s, not a %s", found->name, roles[found->role],
                       roles[role]);
    *type = found;
    return EG_OK;
}

eg_status eg_require_creates(const eg_world *world, eg_call call) {
    const eg_system *system = eg_current(world)->system;
    if (!system || system->options & EG_SYSTEM_CREATES) return EG_OK;
    return eg_fail(world, EG_ERR_INVALID, call, "the system %s asks for a new id; declare it with `creates`",
                   system->name);
}
