#include "resolve/resolver.h"

/* Resolving one symbol may put others to use, so the list grows while it is walked. */
static void resolve_names(Resolver *resolver) {
    for (size_t i = 0; i < resolver->in_use.count; i++) {
        Symbol *symbol = resolver->in_use.items[i];
        if (symbol->type) resolve_type(resolver, symbol);
        if (symbol->bundle) resolve_bundle(resolver, symbol);
        if (symbol->query) resolve_query(resolver, symbol);
        if (symbol->system) resolve_system(resolver, symbol);
    }
}

static void check_uses(Resolver *resolver) {
    for (size_t i = 0; i < resolver->in_use.count; i++) {
        const Symbol *symbol = resolver->in_use.items[i];
        if (symbol->query && !symbol->is_faulty) check_contradictions(resolver, symbol->query);
        if (symbol->system) derive_access(symbol);
        if (symbol->system && symbol->system->parallel) check_shares(resolver, symbol);
    }
}

Schema resolve_schema(const Unit *unit, Report *report) {
    Resolver resolver = {.unit = unit, .report = report, .schema.unit = unit};
    symbols_collect(&resolver);
    resolve_names(&resolver);
    close_requirements(&resolver);
    resolve_prefabs(&resolver);
    close_bundles(&resolver);
    check_uses(&resolver);
    check_system_order(&resolver);
    check_generated_names(&resolver);
    return resolver.schema;
}
