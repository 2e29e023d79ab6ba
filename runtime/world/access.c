/* Reporting access that a running system has not declared. */
#include "world/loops.h"

static bool lists(const eg_type *const *types, size_t count, const eg_type *type) {
    for (size_t i = 0; i < count; i++)
        if (types[i]->id == type->id) return true;
    return false;
}

/* A mistake in a loop is told once, not for each row. */
static bool is_news(eg_context *context, const eg_type *type) {
    if (context->told_count == EG_TOLD_TYPES || lists(context->told, context->told_count, type)) return false;
    context->told[context->told_count++] = type;
    return true;
}

/* Returns whether the access is checked, and declared. */
static bool check_declared(eg_context *context, const eg_type *type, bool writes) {
    const eg_system *system = context->system;
    if (!context->checks_access) return false;
    if (context->in_condition && (writes || !(system->options & EG_SYSTEM_DECLARES_ACCESS))) return false;
    if (lists(system->writes, system->write_count, type) ||
        (!writes && lists(system->reads, system->read_count, type)))
        return true;
    bool sends = writes && type->role == EG_ROLE_MESSAGE;
    if (sends && lists(system->sends, system->send_count, type)) return true;
    const char *verb = sends ? "sends" : writes ? "writes" : "reads";
    if (is_news(context, type))
        eg_fail(context->world, EG_ERR_INVALID, EG_CALL("run"),
                "the system %s %s %s without declaring it; add %s(%s)", system->name, verb, type->name, verb,
                type->name);
    return false;
}

void eg_check_call(const eg_world *world, const eg_type *type, bool writes) {
    check_declared(eg_current(world), type, writes);
}

void eg_check_access(const eg_world *world, const eg_type *type, bool writes) {
    eg_context *context = eg_current(world);
    const eg_system *system = context->system;
    if (context->in_condition && writes && is_news(context, type))
        eg_fail(world, EG_ERR_INVALID, EG_CALL("run"),
                "the condition of the system %s takes %s for writing; it may only read", system->name,
                type->name);
    if (check_declared(context, type, writes) && writes && system->options & EG_SYSTEM_PARALLEL &&
        !eg_query_writes(system->queries[0], type) && is_news(context, type))
        eg_fail(world, EG_ERR_INVALID, EG_CALL("run"),
                "the system %s writes %s through a pointer, but in a parallel system writes(%s) covers only "
                "queued calls",
                system->name, type->name, type->name);
}

void eg_note_sharing(eg_context *context, const eg_query *query, const char *verb, eg_share share,
                     bool pinned) {
    eg_sharing *sharing = &context->sharing;
    bool is_first = query->id == context->system->queries[0]->id;
    if (is_first && strcmp(verb, "share") == 0 && share.index == sharing->share.index &&
        share.count == sharing->share.count) {
        sharing->kept_to_share = true;
        return;
    }
    bool writes = false;
    for (uint32_t i = 0; i < query->field_count; i++) writes |= query->fields[i].writes;
    if (sharing->writes || !(writes || (is_first && !pinned))) return;
    sharing->query = query;
    sharing->verb = verb;
    sharing->writes = writes;
}
