/* What is asked of a running system: its access, its share, and that its queries are prepared. */
#include "world/loops.h"

#include <ecsgen/detail/join.h>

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

static void check_call(const eg_world *world, const eg_type *type, bool writes) {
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

/* Notes a loop that hands out rows in a parallel system. The schedule tells of a mistake when the stage ends.
 */
static void note_sharing(eg_context *context, const eg_query *query, const char *verb, eg_share share,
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

static void check_query(const eg_world *world, const eg_query *query, bool only_counts) {
    for (uint32_t i = 0; i < query->field_count; i++)
        if (query->fields[i].type)
            eg_check_access(world, query->fields[i].type, query->fields[i].writes && !only_counts);
    for (uint32_t i = 0; i < query->subject_count; i++)
        for (uint32_t k = 0; k < query->subjects[i].test_count; k++)
            eg_check_access(world, query->subjects[i].tests[k].type, false);
    if (query->single_pair) eg_check_access(world, query->single_pair, false);
    for (uint32_t i = 0; query->join && !query->single_pair && i < query->join->clause_count; i++) {
        const eg_clause *clause = &query->join->clauses[i];
        for (uint32_t k = 0; k < clause->term_count; k++)
            if (clause->terms[k].type) eg_check_access(world, clause->terms[k].type, false);
    }
}

/* The schedule prepares the queries that a stage on several threads declares. Any other is prepared here, by
 * one thread at a time. */
static bool prepare_in_stage(eg_world *world, eg_query_cache *cache) {
    if (!world->overlapping) return true;
    if (eg_atomic_load_64(&cache->prepared_stage) == world->stage_number) return true;
    eg_mutex_lock(&world->lock);
    bool prepared = eg_query_prepare(cache);
    if (prepared) eg_atomic_store_64(&cache->prepared_stage, world->stage_number);
    eg_mutex_unlock(&world->lock);
    return prepared;
}

static bool admit_loop(eg_open_loop *loop, bool pinned) {
    const eg_walk *walk = &loop->walk;
    eg_world *world = loop->context->world;
    if (eg_is_share(loop->context) && !walk->only_counts)
        note_sharing(loop->context, walk->cache->query, loop->call.verb, walk->share, pinned);
    if (world->storage.head.checks_access) check_query(world, walk->cache->query, walk->only_counts);
    return prepare_in_stage(world, walk->cache);
}

const eg_system_hooks eg_hooks_for_systems = {check_call, admit_loop};
