/* Generated names that would collide with each other, or with what the headers declare. */
#include "resolve/resolver.h"

#include <string.h>

/* What follows "Name_" in the names that the templates make. */
#define OF_TYPES "id "
#define OF_OBSERVED "has event observe unobserve "
#define OF_DATA "get mut "
#define OF_TAGS "add remove "
#define OF_TOGGLES "enable enabled "
#define OF_RELATIONS "relate unrelate target target_count source_count each_target each_source "
#define OF_TREES                                                                               \
    "parent root depth each_child each_ancestor each_descendant add_children insert_children " \
    "replace_children remove_children clear_children destroy_subtree "
#define OF_MESSAGES "send each "
#define OF_BUNDLES "spawn insert default spawn_many spawn_child "
#define OF_QUERIES "each where count count_where get collect iter begin next end share "

static const char *type_suffixes(const Type *type) {
    if (type->kind == TYPE_MESSAGE) return OF_TYPES OF_MESSAGES;
    bool is_relation = type->kind == TYPE_RELATION;
    Text text = {0};
    text_add(&text, OF_TYPES);
    if (type->kind != TYPE_RESOURCE) text_add(&text, OF_OBSERVED);
    if (type->kind != TYPE_RESOURCE) text_add(&text, is_relation ? OF_RELATIONS : OF_TAGS);
    if (type->spelling) text_add(&text, is_relation ? OF_DATA : OF_DATA "set ");
    if (type->spelling && !type->lacks_default_call) text_add(&text, "default ");
    if (type->toggle) text_add(&text, OF_TOGGLES);
    if (type->key) text_add(&text, "find each_with ");
    if (type->symmetric) text_add(&text, "flipped ");
    if (type->shared) text_add(&text, "inherited ");
    if (type->inherits) text_add(&text, "instantiate ");
    if (type->tree) text_add(&text, OF_TREES);
    return text_string(&text);
}

static const char *suffixes_of(const Symbol *symbol) {
    if (symbol->type) return type_suffixes(symbol->type);
    if (symbol->query && symbol->query->watched) return OF_QUERIES "batch batches entered left ";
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

/* For a relation or a resource T_default is only a convenience, so the user's own takes its place. A message
 * has none. */
static void omit_default_call(const Resolver *resolver, Type *type) {
    type->lacks_default_call =
        type->kind == TYPE_MESSAGE ||
        (type->kind != TYPE_COMPONENT &&
         map_get(&resolver->unit->identifiers_by_name, string_format("%s_default", type->name)));
}

/* Each subject is a pin, and so a member of a struct. Those in the row are members already. */
static void name_pin(const Resolver *resolver, Subject *subject) {
    static const char of_c[] =
        " alignas alignof asm auto bool break case char const constexpr continue default do double else"
        " enum extern false float for goto if inline int long nullptr register restrict return short"
        " signed sizeof static struct switch true typedef typeof union unsigned void volatile while ";
    static const char of_cxx[] =
        " and bitand bitor catch class compl concept decltype delete explicit export friend mutable"
        " namespace new noexcept not operator or private protected public requires template this throw"
        " try typeid typename using virtual xor ";
    const char *name = subject->name, *escaped = string_format("%s_", name);
    bool is_reserved =
        !subject->in_row && (string_is_among(name, of_c) || unit_has_macro(resolver->unit, name));
    subject->pin = is_reserved ? escaped : name;
    subject->pin_in_cxx = string_is_among(name, of_cxx) ? escaped : subject->pin;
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
        if (symbol->type) omit_default_call(resolver, symbol->type);
        claim_all(resolver, &claimed, symbol);
        for (size_t j = 0; symbol->query && j < symbol->query->subjects.count; j++)
            name_pin(resolver, &symbol->query->subjects.items[j]);
    }
    check_register(resolver);
}
