#include "emit/code/declarations.h"

#define INDENT "            "

static void fill_queries(M4 *m4, const System *system) {
    Lines queries = {0};
    for (size_t i = 0; i < system->queries.count; i++)
        ADD_LINE(&queries, "eg_emit_address", INDENT, query_descriptor(m4, system->queries.items[i]));
    slot_lines(m4, "QUERIES", &queries);
    slot_count(m4, "QUERY_COUNT", queries.count);
}

static void fill_types(M4 *m4, const char *slot, const char *count_slot, TypeList types) {
    Lines lines = {0};
    for (size_t i = 0; i < types.count; i++)
        ADD_LINE(&lines, "eg_emit_address", INDENT, type_descriptor(m4, types.items[i]));
    slot_lines(m4, slot, &lines);
    slot_count(m4, count_slot, lines.count);
}

static void fill_access(M4 *m4, const System *system) {
    TypeList reads = {0};
    for (size_t i = 0; i < system->access.count; i++)
        if (access_only_reads(&system->access.items[i])) LIST_PUSH(reads, system->access.items[i].type);
    fill_types(m4, "READS", "READ_COUNT", reads);
    fill_types(m4, "WRITES", "WRITE_COUNT", system_types(system, true));
    fill_types(m4, "SENDS", "SEND_COUNT", system_messages(system, true));
    fill_types(m4, "RECEIVES", "RECEIVE_COUNT", system_messages(system, false));
}

static void fill_links(M4 *m4, const char *slot, const SystemLinkList *links) {
    Lines names = {0};
    for (size_t i = 0; i < links->count; i++) {
        const System *other = links->items[i].system;
        ADD_LINE(&names, "eg_emit_system_name", m4_text(m4, other->module->name), m4_text(m4, other->name));
    }
    slot_lines(m4, slot, &names);
    slot_count(m4, string_format("%s_COUNT", slot), names.count);
}

static void define_system(M4 *m4, const System *system) {
    const Flag options[] = {
        {system->declares_access, "EG_SYSTEM_DECLARES_ACCESS"},
        {system->parallel, "EG_SYSTEM_PARALLEL"},
        {system->main_thread, "EG_SYSTEM_MAIN_THREAD"},
        {system->creates, "EG_SYSTEM_CREATES"},
    };
    slot_flags(m4, "OPTIONS", options, COUNT_OF(options));
    StringList schedules = system_schedule_names(system);
    slot_fingerprint(m4, system->module, system->name);
    slot_text(m4, "MODULE", system->module->name);
    slot_text(m4, "SCHEDULES", quoted_list(&schedules));
    slot_flag(m4, "HAS_CONDITION", system->condition != NULL);
    slot_flag(m4, "PARALLEL", system->parallel);
    fill_queries(m4, system);
    fill_access(m4, system);
    fill_links(m4, "AFTER", &system->after);
    fill_links(m4, "BEFORE", &system->before);
    M4_CALL(m4, "eg_emit_system", m4_text(m4, system->name));
}

size_t define_systems(M4 *m4, const Schema *schema) {
    size_t count = 0;
    while (count < schema->systems.count && schema->systems.items[count]->module->is_own) count++;
    if (!count) return 0;

    M4_CALL(m4, "eg_emit_systems_heading");
    for (size_t i = 0; i < count; i++) {
        const System *system = schema->systems.items[i];
        if (system->condition)
            M4_CALL(m4, "eg_emit_condition", m4_text(m4, system->name), m4_text(m4, system->condition));
    }
    M4_CALL(m4, "eg_emit_systems_top", m4_text(m4, schema->module->name));
    for (size_t i = 0; i < count; i++) define_system(m4, schema->systems.items[i]);
    M4_CALL(m4, "eg_emit_systems_end");
    return count;
}
