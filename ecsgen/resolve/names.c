/* Generated names that would collide with each other, or with what the headers declare. */
#include "resolve/resolver.h"

#include <string.h>

/* What follows "Name_" in the names that the templates make. */
#define OF_TYPES "id "
#define OF_OBSERVED "has event observe unobserve "
#define OF_DATA "get mut default "
#define OF_TAGS "add remove "
#define OF_TOGGLES "enable enabled "
#define OF_RELATIONS "relate unrelate target target_count source_count each_target each_source "
#define OF_TREES                                                                               \
    "parent root depth each_child each_ancestor each_descendant add_children insert_children " \
    "replace_children remove_children clear_children destroy_subtree "
#define OF_BUNDLES "spawn insert default spawn_many spawn_child "
#define OF_QUERIES "each where count count_where get collect iter begin next end share "

static const char *type_suffixes(const Type *type) {
    bool is_relation = type->kind == TYPE_RELATION;
    Text text = {0};
    text_add(&text, OF_TYPES);
    if (type->kind != TYPE_RESOURCE) text_add(&text, OF_OBSERVED);
    if (type->kind != TYPE_RESOURCE) text_add(&text, is_relation ? OF_RELATIONS : OF_TAGS);
    if (type->spelling) text_add(&text, is_relation ? OF_DATA : OF_DATA "set ");
    if (type->toggle) text_add(&text, OF_TOGGLES);
    if (type->symmetric) text_add(&text, "flipped ");
    if (type->tree) text_add(&text, OF_TREES);
    return text_string(&text);
}

static const char *suffixes_of(const Symbol *symbol) {
    if (symbol->type) return type_suffixes(symbol->type);
    if (symbol->query)
        return query_is_of_self_alone(symbol->query) ? OF_QUERIES "batch batches " : OF_QUERIES;
    return symbol->bundle ? OF_BUNDLES : "";
}

/* Returns false, having reported it, if the name is taken. */
static bool claim(Resolver *resolver, Map *claimed, Symbol *symbol, const char *name) {
    const Declaration *declaration = symbol->declaration;
    const Symbol *rival = map_get(claimed, name);
    const Identifier *declared = map_get(&resolver->unit->identifiers_by_name, name);
    map_put(claimed, name, symbol);
    if (rival) {
        report_error(resolver->report, declaration->span,
                     "'%s' would be generated for both '%s' and '%s'; rename one of them", name,
                     rival->declaration->name, declaration->name);
        report_note(resolver->report, rival->declaration->span, "'%s' is declared here",
                    rival->declaration->name);
    } else if (declared) {
        report_error(resolver->report, declaration->span,
                     "'%s' would be generated for '%s', but the name is taken; rename one of them", name,
                     declaration->name);
        report_note(resolver->report, declared->span, "'%s' is declared here", name);
    }
    return !rival && !declared;
}

static void claim_all(Resolver *resolver, Map *claimed, Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    if (!symbol->system && string_starts_with(string_format("%s_", declaration->name), "eg_")) {
        report_error(resolver->report, declaration->span,
                     "names that start with 'eg_' are the runtime's; rename '%s'", declaration->name);
        return;
    }
    for (const char *suffix = suffixes_of(symbol); *suffix; suffix = strchr(suffix, ' ') + 1) {
        const char *name = string_format("%s_%.*s", declaration->name, (int)strcspn(suffix, " "), suffix);
        if (!claim(resolver, claimed, symbol, name)) return;
    }
}

/* Each subject is a pin, and so a member of a struct in C and C++. Those in the row are members already. */
static void check_pin(Resolver *resolver, const Subject *subject) {
    static const char keywords[] =
        " alignas alignof and asm auto bitand bitor break case catch char class compl concept const constexpr"
        " continue decltype default delete do double else enum explicit export extern float for friend goto "
        "if"
        " inline int long mutable namespace new noexcept nullptr operator private protected public register"
        " requires restrict return short signed sizeof static struct switch template this throw try typedef"
        " typeid typename typeof union unsigned using virtual void volatile while xor ";
    const Identifier *declared = map_get(&resolver->unit->identifiers_by_name, subject->name);
    bool is_macro = declared && declared->is_plain_macro;
    if (!subject->in_row && (is_macro || strstr(keywords, string_format(" %s ", subject->name))))
        report_error(resolver->report, subject->span,
                     "'%s' is a %s, so it cannot name a pin; rename this subject", subject->name,
                     is_macro ? "macro" : "keyword of C or C++");
}

/* A header may declare NAME_register itself, as the function that it is. */
static void check_register(Resolver *resolver) {
    const char *module = resolver->unit->module, *name = string_format("%s_register", module);
    const Identifier *declared = map_get(&resolver->unit->identifiers_by_name, name);
    if (declared && (!declared->signature || declared->signature->returns_void))
        report_error(resolver->report, declared->span,
                     "'%s' would be generated for module '%s', but the name is taken; rename one of them",
                     name, module);
}

void check_generated_names(Resolver *resolver) {
    Map claimed = {0};
    for (size_t i = 0; i < resolver->in_use.count; i++) {
        Symbol *symbol = resolver->in_use.items[i];
        if (!symbol->module->is_own) continue;
        claim_all(resolver, &claimed, symbol);
        for (size_t j = 0; symbol->query && j < symbol->query->subjects.count; j++)
            check_pin(resolver, &symbol->query->subjects.items[j]);
    }
    check_register(resolver);
}
