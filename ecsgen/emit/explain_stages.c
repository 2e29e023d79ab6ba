/* --explain: the stages of each schedule, and what keeps each system out of the stage before. */
#include "emit/views.h"
#include "model/stages.h"

#include <ctype.h>
#include <string.h>

static const char *name_of(const System *system) {
    return short_name(system->module, system->name);
}

static const char *access_words(const System *system, const Access *access, const Access *other) {
    const char *type = short_name(access->type->module, access->type->name);
    if (access->sends && access_only_reads(other)) return string_format("%s sends %s", name_of(system), type);
    if (access->receives) return string_format("%s receives %s", name_of(system), type);
    bool is_listed = access->writes ? access->listed_in_writes : access->listed_in_reads;
    return string_format("%s %s %s%s%s", name_of(system), access->writes ? "writes" : "reads", type,
                         is_listed ? "" : " through ", is_listed ? "" : access->first_query->name);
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
    return string_format("%s, and %s", access_words(system, placement->access, placement->other_access),
                         access_words(other, placement->other_access, placement->access));
}

static void add_access(Text *out, const char *verb, TypeList types) {
    StringList names = {0};
    for (size_t i = 0; i < types.count; i++)
        LIST_PUSH(names, short_name(types.items[i]->module, types.items[i]->name));
    if (names.count) text_printf(out, "      %s %s\n", verb, string_join(&names, ", "));
}

static void add_placement(Text *out, const Placement *placement) {
    const System *system = placement->system;
    StringList flags = system_flag_names(system);
    if (!system->declares_access) LIST_PUSH(flags, "alone");
    if (system->condition) LIST_PUSH(flags, string_format("when %s", system->condition));
    text_printf(out, "    %s", name_of(system));
    if (flags.count) text_printf(out, " (%s)", string_join(&flags, ", "));
    text_add_char(out, '\n');
    add_access(out, "writes", system_types(system, true));
    add_access(out, "reads", system_types(system, false));
    add_access(out, "sends", system_messages(system, true));
    add_access(out, "receives", system_messages(system, false));
    if (placement->reason != APART_NOT)
        text_printf(out, "      after %s: %s\n", name_of(placement->other), reason_words(placement));
    for (size_t i = 0; i < placement->after_by_name.count; i++)
        text_printf(out, "      ! conflicts with %s, and runs later only because of the modules' names\n",
                    name_of(placement->after_by_name.items[i]));
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* One slip of the hand apart, by the same rule as in runtime/schedule/spelling.c. */
static bool look_alike(const char *a, const char *b) {
    size_t start = 0, a_end = strlen(a), b_end = strlen(b);
    while (a[start] && same_letter(a[start], b[start])) start++;
    while (a_end > start && b_end > start && same_letter(a[a_end - 1], b[b_end - 1])) a_end--, b_end--;
    size_t in_a = a_end - start, in_b = b_end - start;
    if (!in_a && !in_b) return true;
    if ((in_a && isdigit((unsigned char)a[start])) || (in_b && isdigit((unsigned char)b[start])))
        return false;
    if (in_a == 2 && in_b == 2)
        return same_letter(a[start], b[start + 1]) && same_letter(a[start + 1], b[start]);
    return start >= 2 && (in_a + in_b == 1 || (in_a == 1 && in_b == 1 && a[a_end]));
}

static size_t member_count(const Schema *schema, const ScheduleName *schedule) {
    size_t count = 0;
    for (size_t i = 0; i < schema->systems.count; i++)
        count += system_is_in(schema->systems.items[i], schedule->name);
    return count;
}

/* The name that fewer systems say is the likelier mistake. */
static void check_spelling(const Schema *schema, const ScheduleName *early, const ScheduleName *late,
                           Report *report) {
    if (!look_alike(early->name, late->name)) return;
    bool early_is_rarer = member_count(schema, early) < member_count(schema, late);
    const ScheduleName *suspect = early_is_rarer ? early : late, *meant = early_is_rarer ? late : early;
    report_warning(report, suspect->span, "schedule '%s' looks like a misspelling of '%s'", suspect->name,
                   meant->name);
    report_note(report, meant->span, "'%s' is named here", meant->name);
}

void explain_stages(const Schema *schema, Text *out, Report *report) {
    ScheduleList schedules = schedules_of(schema);
    for (size_t i = 0; i < schedules.count; i++) {
        const char *name = schedules.items[i]->name;
        text_printf(out, "%sschedule %s\n", out->size ? "\n" : "", *name ? name : "of eg_run");
        for (size_t j = 0; j < i; j++) check_spelling(schema, schedules.items[j], schedules.items[i], report);

        PlacementList placements = stages_of_schedule(schema, name);
        for (size_t j = 0; j < placements.count; j++) {
            const Placement *placement = &placements.items[j];
            if (!j || placement->stage != placement[-1].stage)
                text_printf(out, "  stage %zu\n", placement->stage + 1);
            add_placement(out, placement);
        }
    }
}
