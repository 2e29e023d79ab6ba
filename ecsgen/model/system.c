#include "model/system.h"

#include "base/text.h"

bool system_uses(const System *system, const Query *query) {
    for (size_t i = 0; i < system->queries.count; i++)
        if (system->queries.items[i] == query) return true;
    return false;
}

bool system_is_in(const System *system, const char *schedule) {
    for (size_t i = 0; i < system->schedules.count; i++)
        if (string_equal(system->schedules.items[i].name, schedule)) return true;
    return false;
}

StringList system_schedule_names(const System *system) {
    StringList names = {0};
    for (size_t i = 0; i < system->schedules.count; i++)
        if (*system->schedules.items[i].name) LIST_PUSH(names, system->schedules.items[i].name);
    return names;
}

bool systems_share_schedule(const System *a, const System *b) {
    for (size_t i = 0; i < a->schedules.count; i++)
        if (system_is_in(b, a->schedules.items[i].name)) return true;
    return false;
}

StringList system_flag_names(const System *system) {
    StringList names = {0};
    if (system->parallel) LIST_PUSH(names, "parallel");
    if (system->main_thread) LIST_PUSH(names, "main_thread");
    if (system->creates) LIST_PUSH(names, "creates");
    return names;
}

bool access_only_reads(const Access *access) {
    return !access->writes && (!access->sends || access->receives || access->listed_in_reads);
}

bool accesses_conflict(const Access *a, const Access *b) {
    return a->writes || b->writes || (a->sends && access_only_reads(b)) || (b->sends && access_only_reads(a));
}

TypeList system_types(const System *system, bool written) {
    TypeList types = {0};
    for (size_t i = 0; i < system->access.count; i++) {
        const Access *access = &system->access.items[i];
        if (access->writes == written && (access->type->kind != TYPE_MESSAGE || access->listed_in_reads))
            LIST_PUSH(types, access->type);
    }
    return types;
}

TypeList system_messages(const System *system, bool sent) {
    TypeList types = {0};
    for (size_t i = 0; i < system->access.count; i++)
        if (sent ? system->access.items[i].sends : system->access.items[i].receives)
            LIST_PUSH(types, system->access.items[i].type);
    return types;
}
