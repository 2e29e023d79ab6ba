/* The rules of `inherits` and `shared`. */
#include "resolve/resolver.h"

static Span span_of(const Symbol *symbol, OptionKind kind) {
    return symbol->options->of[kind].span;
}

static void check_required(Resolver *resolver, const Symbol *symbol) {
    const TypeList *required = &symbol->type->required;
    for (size_t i = 0; i < required->count; i++) {
        const Type *type = required->items[i];
        if (!type->shared) continue;
        report_error(resolver->report, span_in_option(symbol, OPTION_REQUIRES, type->name),
                     "'%s' is shared, so nothing may require it: an instance has none of its own",
                     type->name);
        report_note(resolver->report, type->span, "'%s' is declared here", type->name);
    }
}

static void check_inherits(Resolver *resolver, const Symbol *symbol, const Symbol *earlier) {
    if (!symbol->type->tree)
        report_error(resolver->report, span_of(symbol, OPTION_INHERITS),
                     "'inherits' needs 'tree', so that an instance has one prefab; write 'tree, inherits'");
    if (!earlier) return;
    report_error(resolver->report, span_of(symbol, OPTION_INHERITS),
                 "a world can have one relation that says 'inherits', and '%s' does so already",
                 earlier->type->name);
    report_note(resolver->report, span_of(earlier, OPTION_INHERITS), "it says so here");
}

void resolve_prefabs(Resolver *resolver) {
    const Symbol *is_a = NULL;
    for (size_t i = 0; i < resolver->in_use.count; i++) {
        const Symbol *symbol = resolver->in_use.items[i];
        if (!symbol->type) continue;
        check_required(resolver, symbol);
        if (!symbol->type->inherits) continue;
        check_inherits(resolver, symbol, is_a);
        if (!is_a) is_a = symbol;
    }
    for (size_t i = 0; is_a && i < resolver->schema.queries.count; i++) {
        Query *query = resolver->schema.queries.items[i];
        for (size_t j = 0; j < query->fields.count; j++)
            if (query->fields.items[j].inherited) query->is_a = is_a->type;
    }
}
