/* --explain: the stages of each schedule, and what keeps each system out of the stage before. */
#include "emit/explain.h"
#include "model/stages.h"

static const char *name_of(const System *system) {
    return short_name(system->module, system->name);
}

static const char *access_words(const System *system, const Access *access) {
    bool is_listed = access->writes ? access->listed_in_writes : access->listed_in_reads;
    return string_format("%s %s %s%s%s", name_of(system), access->writes ? "writes" : "reads",
                         short_name(access->type->module, access->type->name), is_listed ? "" : " through ",
                         is_listed ? "" : access->first_query->name);
}

static const char *reason_words(const Placement *placement) {
    const System *system = placement->system, *other = placement->other;
    if (placement->reason == APART_ORDER) return "it is declared to run later";
    if (placement->reason == APART_ALONE)
        return string_format("%s declares no access, so it runs alone",
                             name_of(system->declares_access ? other : system));
    if (placement->reason == APART_CREATES)
        return string_format("%s creates entities, so it has a stage to itself",
                             name_of(system->creates ? system : other));
    return string_format("%s, and %s", access_words(system, placement->access),
                         access_words(other, placement->other_access));
}

static void add_access(Text *out, const System *system, bool writes) {
    TypeList types = system_types(system, writes);
    StringList names = {0};
    for (size_t i = 0; i < types.count; i++)
        LIST_PUSH(names, short_name(types.items[i]->module, types.items[i]->name));
    if (names.count)
        text_printf(out, "      %s %s\n", writes ? "writes" : "reads", string_join(&names, ", "));
}

static void add_placement(Text *out, const Placement *placement) {
    const System *system = placement->system;
    StringList flags = system_flag_names(system);
    if (!system->declares_access) LIST_PUSH(flags, "alone");
    text_printf(out, "    %s", name_of(system));
    if (flags.count) text_printf(out, " (%s)", string_join(&flags, ", "));
    text_add_char(out, '\n');
    add_access(out, system, true);
    add_access(out, system, false);
    if (placement->reason != APART_NOT)
        text_printf(out, "      after %s: %s\n", name_of(placement->other), reason_words(placement));
}

void explain_stages(const Schema *schema, Text *out) {
    bool *is_told = NEW_ARRAY(bool, schema->systems.count);
    for (size_t i = 0; i < schema->systems.count; i++) {
        const System *first = schema->systems.items[i];
        if (is_told[i] || !first->module->is_own) continue;
        text_printf(out, "%sschedule %s\n", out->size ? "\n" : "",
                    first->schedule ? first->schedule : "of eg_run");

        PlacementList placements = stages_of_schedule(schema, first);
        for (size_t j = 0; j < placements.count; j++) {
            const Placement *placement = &placements.items[j];
            if (!j || placement->stage != placement[-1].stage)
                text_printf(out, "  stage %zu\n", placement->stage + 1);
            add_placement(out, placement);
            is_told[placement->system->index] = true;
        }
    }
}
