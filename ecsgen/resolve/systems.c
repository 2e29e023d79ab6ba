/* The options of systems, their access, and their order. */
#include "resolve/resolver.h"

#include "base/graph.h"
#include "model/stages.h"

static void resolve_schedules(Resolver *resolver, System *system, const TokenList *names) {
    for (const Token *name = names->items; name && name < names->items + names->count; name++) {
        if (system_is_in(system, name->text))
            report_error(resolver->report, name->span, "schedule '%s' is given twice", name->text);
        else
            LIST_PUSH(system->schedules, (ScheduleName){name->text, name->span});
    }
    if (!names->count) LIST_PUSH(system->schedules, (ScheduleName){DEFAULT_SCHEDULE, system->span});
}

static void resolve_links(Resolver *resolver, const Symbol *symbol, OptionKind kind, SystemLinkList *links) {
    const TokenList *names = &symbol->options->of[kind].arguments;
    for (size_t i = 0; i < names->count; i++) {
        const Symbol *other =
            symbol_find(resolver, symbol, &names->items[i], (Wanted){WANT_SYSTEM, "a system"}, NULL);
        if (other) LIST_PUSH(*links, (SystemLink){other->system, names->items[i].span});
    }
}

static Access *access_of(System *system, Type *type, Span span, bool writes) {
    size_t i = 0;
    while (i < system->access.count && system->access.items[i].type != type) i++;
    if (i == system->access.count) LIST_PUSH(system->access, (Access){.type = type, .span = span});

    Access *access = &system->access.items[i];
    if (writes && !access->writes) access->span = span;
    access->writes |= writes;
    return access;
}

static void resolve_listed_access(Resolver *resolver, const Symbol *symbol, OptionKind kind) {
    static const Wanted wanted = {WANT_COMPONENT | WANT_TAG | WANT_RELATION | WANT_RESOURCE | WANT_MESSAGE,
                                  "a component, a tag, a relation or a resource"};
    const TokenList *names = &symbol->options->of[kind].arguments;
    for (size_t i = 0; i < names->count; i++) {
        const Symbol *found = symbol_find(resolver, symbol, &names->items[i], wanted, NULL);
        if (!found) continue;
        if (kind == OPTION_WRITES && found->type->kind == TYPE_MESSAGE) {
            report_error(resolver->report, names->items[i].span,
                         "'%s' is a message, which is never written; say sends(%s)", found->type->name,
                         found->type->name);
            continue;
        }
        Access *access = access_of(symbol->system, found->type, names->items[i].span, kind == OPTION_WRITES);
        *(kind == OPTION_WRITES ? &access->listed_in_writes : &access->listed_in_reads) = true;
    }
}

static void resolve_messages(Resolver *resolver, const Symbol *symbol, OptionKind kind) {
    const TokenList *names = &symbol->options->of[kind].arguments;
    for (size_t i = 0; i < names->count; i++) {
        const Symbol *found =
            symbol_find(resolver, symbol, &names->items[i], (Wanted){WANT_MESSAGE, "a message"}, NULL);
        if (!found) continue;
        Access *access = access_of(symbol->system, found->type, names->items[i].span, false);
        *(kind == OPTION_SENDS ? &access->sends : &access->receives) = true;
    }
}

void resolve_system(Resolver *resolver, const Symbol *symbol) {
    System *system = symbol->system;
    const Option *of = symbol->options->of;
    resolve_schedules(resolver, system, &of[OPTION_IN].arguments);
    if (of[OPTION_WHEN].given) {
        system->condition = of[OPTION_WHEN].arguments.items->text;
        check_condition(resolver, of[OPTION_WHEN].arguments.items);
    }
    system->parallel = of[OPTION_PARALLEL].given;
    system->main_thread = of[OPTION_MAIN_THREAD].given;
    system->creates = of[OPTION_CREATES].given;
    system->declares_access = of[OPTION_USES].given || of[OPTION_READS].given || of[OPTION_WRITES].given ||
                              of[OPTION_SENDS].given || of[OPTION_RECEIVES].given;
    if (!symbol->declaration->is_faulty) check_system_signature(resolver, system);

    const TokenList *queries = &of[OPTION_USES].arguments;
    for (size_t i = 0; i < queries->count; i++) {
        const Symbol *found =
            symbol_find(resolver, symbol, &queries->items[i], (Wanted){WANT_QUERY, "a query"}, NULL);
        if (found && !system_uses(system, found->query)) LIST_PUSH(system->queries, found->query);
    }
    if (system->parallel && !queries->count)
        report_error(resolver->report, of[OPTION_PARALLEL].span,
                     "'parallel' needs a query to share out; add uses(Query)");

    resolve_listed_access(resolver, symbol, OPTION_READS);
    resolve_listed_access(resolver, symbol, OPTION_WRITES);
    resolve_messages(resolver, symbol, OPTION_SENDS);
    resolve_messages(resolver, symbol, OPTION_RECEIVES);
    resolve_links(resolver, symbol, OPTION_AFTER, &system->after);
    resolve_links(resolver, symbol, OPTION_BEFORE, &system->before);
}

/* Writes come first, so that `first_query` is a writer if there is one. */
static void add_query_access(const Symbol *symbol, const Query *query, bool writes) {
    TypeList types = query_types(query, writes);
    for (size_t i = 0; i < types.count; i++) {
        Access *access = access_of(symbol->system, types.items[i],
                                   span_in_option(symbol, OPTION_USES, query->name), writes);
        if (!access->first_query) access->first_query = query;
    }
}

void derive_access(const Symbol *symbol) {
    const System *system = symbol->system;
    for (size_t i = 0; i < system->queries.count; i++)
        add_query_access(symbol, system->queries.items[i], true);
    for (size_t i = 0; i < system->queries.count; i++)
        add_query_access(symbol, system->queries.items[i], false);
}

static const char *schedule_words(const System *system) {
    StringList names = system_schedule_names(system);
    if (!names.count) return "the default schedule";
    for (size_t i = 0; i < names.count; i++) names.items[i] = string_format("'%s'", names.items[i]);
    return string_format("schedule%s %s", names.count > 1 ? "s" : "", string_join(&names, " and "));
}

static void drop_links_across_schedules(Resolver *resolver, const System *system, SystemLinkList *links) {
    SystemLinkList kept = {0};
    for (size_t i = 0; i < links->count; i++) {
        const System *other = links->items[i].system;
        Span span = links->items[i].span;
        if (systems_share_schedule(system, other)) {
            LIST_PUSH(kept, links->items[i]);
            continue;
        }
        report_warning(resolver->report, span, "this has no effect, since '%s' is in %s and '%s' in %s",
                       system->name, schedule_words(system), other->name, schedule_words(other));
        report_note(resolver->report, other->span, "'%s' is declared here", other->name);
    }
    *links = kept;
}

static void report_cycle(Resolver *resolver, const EdgeList *cycle) {
    System **systems = resolver->schema.systems.items;
    const Edge *edges = cycle->items;
    if (cycle->count == 1)
        report_error(resolver->report, edges->span, "'%s' cannot run before or after itself",
                     systems[edges->from]->name);
    else
        report_error(resolver->report, edges->span, "'%s' must run both after and before '%s'",
                     systems[edges->from]->name, systems[edges->to]->name);
    for (size_t i = 1; i < cycle->count; i++)
        report_note(resolver->report, edges[i].span, "'%s' runs after '%s'", systems[edges[i].from]->name,
                    systems[edges[i].to]->name);
}

/* An edge leads from a system to one that runs before it. */
static void add_links(Graph *graph, const char *schedule, const System *system, bool is_after) {
    const SystemLinkList *links = is_after ? &system->after : &system->before;
    for (size_t i = 0; i < links->count; i++) {
        const System *other = links->items[i].system;
        if (system_is_in(system, schedule) && system_is_in(other, schedule))
            graph_add(graph, (is_after ? system : other)->index, (is_after ? other : system)->index,
                      links->items[i].span);
    }
}

/* `told` keeps a cycle that lies in several schedules from being reported for each. */
static void check_schedule(Resolver *resolver, const char *schedule, Map *told) {
    Graph graph = graph_new(resolver->schema.systems.count);
    for (size_t i = 0; i < graph.node_count; i++) {
        add_links(&graph, schedule, resolver->schema.systems.items[i], true);
        add_links(&graph, schedule, resolver->schema.systems.items[i], false);
    }
    GraphWalk walk = graph_walk(&graph);
    for (size_t i = 0; i < walk.cycles.count; i++) {
        EdgeList *cycle = &walk.cycles.items[i];
        const char *key = string_format("%zu %zu", cycle->items->from, cycle->items->to);
        if (map_add(told, key)) report_cycle(resolver, cycle);
    }
}

void check_system_order(Resolver *resolver) {
    for (size_t i = 0; i < resolver->schema.systems.count; i++) {
        System *system = resolver->schema.systems.items[i];
        drop_links_across_schedules(resolver, system, &system->after);
        drop_links_across_schedules(resolver, system, &system->before);
    }
    Map told = {0};
    ScheduleList schedules = schedules_of(&resolver->schema);
    for (size_t i = 0; i < schedules.count; i++) check_schedule(resolver, schedules.items[i]->name, &told);
}
