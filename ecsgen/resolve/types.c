/* The options of components, tags, relations and resources. */
#include "resolve/resolver.h"

#include <string.h>

#include "base/graph.h"

#define DEFAULT_KEEP "64"
enum { MOST_KEEP_DIGITS = 9 };

/* The type that has this name in that module, or NULL. */
static const Symbol *type_in_module(Resolver *resolver, const char *module, const char *name) {
    for (const Symbol *same = map_get(&resolver->by_name, name); same; same = same->namesake)
        if (same->type && string_equal(same->module->name, module)) return same;
    return NULL;
}

static void check_old_names(Resolver *resolver, const Symbol *symbol) {
    const TokenList *names = &symbol->options->of[OPTION_WAS].arguments;
    for (size_t i = 0; i < names->count; i++) {
        const Token *name = &names->items[i];
        const char *dot = strchr(name->text, '.'), *bare = dot ? dot + 1 : name->text;
        const char *module = dot ? string_copy(name->text, (size_t)(dot - name->text)) : symbol->module->name;
        if (strchr(bare, '.'))
            report_error(resolver->report, name->span, "write was(OldName) or was(old_module.OldName)");
        const char *key = string_format("%s.%s", module, bare);
        const Symbol *other = type_in_module(resolver, module, bare);
        if (!other) other = map_get(&resolver->old_names, key);
        map_put(&resolver->old_names, key, map_get(&resolver->by_name, symbol->declaration->name));
        if (!other) continue;
        report_error(resolver->report, name->span, "'%s' would name two types in a scene", name->text);
        report_note(resolver->report, other->declaration->span, "the other is '%s'",
                    other->declaration->name);
    }
}

/* The compiler checks the value of a named constant. */
static void resolve_keep(Resolver *resolver, Type *type, const Option *option) {
    type->keep = option->given ? option->arguments.items->text : DEFAULT_KEEP;
    if (!option->given) return;
    const char *text = type->keep;
    const Identifier *constant = map_get(&resolver->unit->identifiers_by_name, text);
    bool is_number =
        !text[strspn(text, "0123456789")] && strlen(text) <= MOST_KEEP_DIGITS && (*text != '0' || !text[1]);
    if (option->arguments.count > 1 || !(is_number || (constant && !constant->signature)))
        report_error(
            resolver->report, option->arguments.items->span,
            "'keep' takes a number of frames from 0 to 999999999, or the name of a constant; write keep(64)");
}

void resolve_type(Resolver *resolver, const Symbol *symbol) {
    Type *type = symbol->type;
    if (type->kind == TYPE_MESSAGE) resolve_keep(resolver, type, &symbol->options->of[OPTION_KEEP]);
    const TokenList *required = &symbol->options->of[OPTION_REQUIRES].arguments;
    for (size_t i = 0; i < required->count; i++) {
        const Symbol *found = symbol_find(resolver, symbol, &required->items[i], COMPONENT_OR_TAG, NULL);
        if (found && !type_list_holds(&type->required, found->type)) LIST_PUSH(type->required, found->type);
    }
    if (!type->module->is_own) return;

    check_hooks(resolver, symbol);
    check_old_names(resolver, symbol);
    resolve_key(resolver, type);
    if (type->shape) resolve_fields(resolver, symbol);
}

static Graph requirement_graph(const Resolver *resolver) {
    Graph graph = graph_new(resolver->schema.types.count);
    for (size_t i = 0; i < resolver->in_use.count; i++) {
        const Symbol *symbol = resolver->in_use.items[i];
        for (size_t j = 0; symbol->type && j < symbol->type->required.count; j++) {
            const Type *required = symbol->type->required.items[j];
            graph_add(&graph, symbol->type->index, required->index,
                      span_in_option(symbol, OPTION_REQUIRES, required->name));
        }
    }
    return graph;
}

static void report_cycle(Resolver *resolver, const EdgeList *cycle) {
    Type **types = resolver->schema.types.items;
    const Edge *edges = cycle->items;
    if (cycle->count == 1)
        report_error(resolver->report, edges->span, "'%s' requires itself", types[edges->from]->name);
    else
        report_error(resolver->report, edges->span, "'%s' requires itself, through '%s'",
                     types[edges->from]->name, types[edges->to]->name);
    for (size_t i = 1; i < cycle->count; i++)
        report_note(resolver->report, edges[i].span, "'%s' requires '%s'", types[edges[i].from]->name,
                    types[edges[i].to]->name);
}

/* holder[i] is the last type whose closure got type i. */
static void add_to_closure(Type *type, Type *required, const Type **holder) {
    if (holder[required->index] == type || required == type) return;
    holder[required->index] = type;
    LIST_PUSH(type->closure, required);
}

void close_requirements(Resolver *resolver) {
    Graph graph = requirement_graph(resolver);
    GraphWalk walk = graph_walk(&graph);
    for (size_t i = 0; i < walk.cycles.count; i++) report_cycle(resolver, &walk.cycles.items[i]);

    const Type **holder = NEW_ARRAY(const Type *, graph.node_count);
    for (size_t i = 0; i < walk.order.count; i++) {
        Type *type = resolver->schema.types.items[walk.order.items[i]];
        for (size_t j = 0; j < type->required.count; j++) {
            Type *required = type->required.items[j];
            add_to_closure(type, required, holder);
            for (size_t k = 0; k < required->closure.count; k++)
                add_to_closure(type, required->closure.items[k], holder);
        }
    }
}
