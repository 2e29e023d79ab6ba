/* The members of bundles. A bundle within a bundle is flattened into it. */
#include "resolve/resolver.h"

/* Returns false if the bundle has the type already. To say `has` twice does no harm. */
static bool check_new(Resolver *resolver, const Bundle *bundle, const Type *type, Span span) {
    for (size_t i = 0; i < bundle->members.count; i++) {
        const BundleMember *other = &bundle->members.items[i];
        if (other->type != type) continue;
        report_error(resolver->report, span,
                     "bundle '%s' already has a '%s', and an entity can have only one", bundle->name,
                     type->name);
        report_note(resolver->report, other->span, "it is the member '%s'", other->path);
        return false;
    }
    return true;
}

static Symbol *member_symbol(Resolver *resolver, const Member *member) {
    Symbol *symbol = symbol_of_type(resolver, &member->type);
    const TypeUse *pointee = member->type.pointee;
    if (member->optional)
        report_error(resolver->report, member->span, "EG_OPTIONAL is for the pointers of a query");
    else if (!member->name || member->is_bit_field)
        report_error(resolver->report, member->span,
                     "a member of a bundle needs a name, and cannot be a bit-field");
    else if (symbol)
        return symbol_use(resolver, symbol, member->type_span,
                          (Wanted){WANT_COMPONENT | WANT_BUNDLE, "a component"});
    else if (pointee && symbol_of_type(resolver, pointee))
        report_error(resolver->report, member->span, "a bundle holds values; drop the '*' before '%s'",
                     member->name);
    else
        report_error(resolver->report, member->type_span,
                     "the type of '%s' is not a component; annotate it with EG_COMPONENT", member->name);
    return NULL;
}

/* A struct cannot hold itself, so this ends. `parts` collects the bundles that it passes through. */
static void add_members(Resolver *resolver, Bundle *bundle, const Symbol *part, const char *prefix,
                        SymbolList *parts) {
    const MemberList *members = &part->declaration->members;
    for (size_t i = 0; i < members->count; i++) {
        const Member *member = &members->items[i];
        Symbol *symbol = member_symbol(resolver, member);
        if (!symbol) continue;
        const char *path = string_format("%s%s", prefix, member->name);
        if (symbol->bundle) {
            LIST_PUSH(*parts, symbol);
            add_members(resolver, bundle, symbol, string_format("%s.", path), parts);
        } else if (check_new(resolver, bundle, symbol->type, member->span)) {
            LIST_PUSH(bundle->members, (BundleMember){path, symbol->type, member->span});
        }
    }
}

static void add_has_types(Resolver *resolver, Bundle *bundle, const Symbol *part) {
    const TokenList *names = &part->options->of[OPTION_HAS].arguments;
    for (size_t i = 0; i < names->count; i++) {
        const Symbol *found = symbol_find(resolver, part, &names->items[i], COMPONENT_OR_TAG, NULL);
        if (found && check_new(resolver, bundle, found->type, names->items[i].span) &&
            !type_list_holds(&bundle->has, found->type))
            LIST_PUSH(bundle->has, found->type);
    }
}

void resolve_bundle(Resolver *resolver, const Symbol *symbol) {
    Bundle *bundle = symbol->bundle;
    SymbolList parts = {0};
    add_members(resolver, bundle, symbol, "", &parts);
    add_has_types(resolver, bundle, symbol);
    for (size_t i = 0; i < parts.count; i++) add_has_types(resolver, bundle, parts.items[i]);

    if (!symbol->declaration->members.count && !symbol->declaration->is_faulty)
        report_error(resolver->report, bundle->span, "bundle '%s' needs at least one member", bundle->name);
}

void close_bundles(Resolver *resolver) {
    const Bundle **holder = NEW_ARRAY(const Bundle *, resolver->schema.types.count);
    for (size_t i = 0; i < resolver->schema.bundles.count; i++) {
        Bundle *bundle = resolver->schema.bundles.items[i];
        TypeList given = {0};
        for (size_t j = 0; j < bundle->members.count; j++) LIST_PUSH(given, bundle->members.items[j].type);
        for (size_t j = 0; j < bundle->has.count; j++) LIST_PUSH(given, bundle->has.items[j]);
        for (size_t j = 0; j < given.count; j++) holder[given.items[j]->index] = bundle;

        for (size_t j = 0; j < given.count; j++) {
            const TypeList *closure = &given.items[j]->closure;
            for (size_t k = 0; k < closure->count; k++) {
                Type *type = closure->items[k];
                if (holder[type->index] != bundle) LIST_PUSH(bundle->implied, type);
                holder[type->index] = bundle;
            }
        }
    }
}
