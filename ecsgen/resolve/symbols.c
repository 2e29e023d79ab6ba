/* Which module each declaration belongs to, and what each name stands for. */
#include "resolve/resolver.h"

#include "base/suggest.h"

/* A suggestion looks at every symbol, so a flood of errors goes without. */
enum { MOST_SUGGESTIONS = 200 };

const char *symbol_words(const Symbol *symbol) {
    static const char *const words[ANNOTATION_KIND_COUNT] = {
        "a module",   "a component", "a tag",    "a relation", "a relation",
        "a resource", "a message",   "a bundle", "a query",    "a system"};
    return words[symbol->declaration->annotation.kind];
}

Span span_in_option(const Symbol *symbol, OptionKind option, const char *name) {
    const Token *word = symbol->options->of[option].arguments.items;
    while (!token_is(word, name)) word++;
    return word->span;
}

static Module *module_of(Resolver *resolver, const Header *header) {
    const char *own = resolver->unit->module;
    if (!header->is_listed && (!header->module || string_equal(header->module, own))) return NULL;

    bool names_itself = !header->is_listed || (header->module && resolver->unit->lists_other_modules);
    const char *name = names_itself ? header->module : own;
    Module *module = map_get(&resolver->modules, name);
    if (!module) {
        module = NEW(Module);
        *module = (Module){.name = name, .is_own = string_equal(name, own)};
        map_put(&resolver->modules, name, module);
    }
    module->is_listed |= header->is_listed;
    return module;
}

static void collect_modules(Resolver *resolver) {
    const Unit *unit = resolver->unit;
    for (size_t i = 0; i < unit->headers.count; i++) {
        const Header *header = unit->headers.items[i];
        Module *module = module_of(resolver, header);
        if (module) LIST_PUSH(module->headers, header->include);
        if (header->is_listed && header->module && !string_equal(header->module, module->name))
            report_error(resolver->report, header->module_span,
                         "this header belongs to module '%s', but is listed for module '%s'", header->module,
                         unit->module);
    }
    Module *own = map_get(&resolver->modules, unit->module);
    own->own_output = unit->own_output;
    own->needs_libc_extensions = unit->describes_system_types && unit->has_libc_extensions;
    for (size_t i = 0; i < unit->feature_macros.count; i++)
        own->needs_libc_extensions &= !string_starts_with(unit->feature_macros.items[i], "_DEFAULT_SOURCE");
    resolver->schema.module = own;
}

static const char *first_argument(const Option *option) {
    return option->given ? option->arguments.items[0].text : NULL;
}

static void apply_options(Type *type, const Options *options) {
    const Option *of = options->of;
    type->toggle = of[OPTION_TOGGLE].given;
    type->tracked = of[OPTION_TRACKED].given;
    type->sparse = of[OPTION_SPARSE].given;
    type->transient = of[OPTION_TRANSIENT].given;
    type->symmetric = of[OPTION_SYMMETRIC].given;
    type->tree = of[OPTION_TREE].given;
    type->exclusive = of[OPTION_EXCLUSIVE].given || type->tree;
    type->acyclic = of[OPTION_ACYCLIC].given || type->tree;
    type->cascade = of[OPTION_CASCADE].given;
    type->fragmenting = of[OPTION_FRAGMENTING].given;
    type->inherits = of[OPTION_INHERITS].given;
    type->shared = of[OPTION_SHARED].given;
    type->drop = first_argument(&of[OPTION_DROP]);
    type->copy = first_argument(&of[OPTION_COPY]);

    const TokenList *initializer = &of[OPTION_DEFAULT].arguments, *was = &of[OPTION_WAS].arguments;
    if (initializer->count)
        type->default_text = phrase_text((Phrase){initializer->items, initializer->count});
    for (size_t i = 0; i < was->count; i++) LIST_PUSH(type->was, was->items[i].text);
}

static void add_type(Resolver *resolver, Symbol *symbol) {
    static const TypeKind kinds[ANNOTATION_KIND_COUNT] = {[ANNOTATION_TAG] = TYPE_TAG,
                                                          [ANNOTATION_RELATION] = TYPE_RELATION,
                                                          [ANNOTATION_RELATION_TAG] = TYPE_RELATION,
                                                          [ANNOTATION_RESOURCE] = TYPE_RESOURCE,
                                                          [ANNOTATION_MESSAGE] = TYPE_MESSAGE};
    const Declaration *from = symbol->declaration;
    symbol->type = NEW(Type);
    *symbol->type = (Type){.kind = kinds[from->annotation.kind],
                           .name = from->name,
                           .spelling = from->spelling,
                           .shape = from->shape,
                           .is_const = from->type.is_const,
                           .is_volatile = from->type.is_volatile,
                           .module = symbol->module,
                           .doc = from->doc,
                           .span = from->span,
                           .index = resolver->schema.types.count};
    apply_options(symbol->type, symbol->options);
    LIST_PUSH(resolver->schema.types, symbol->type);
}

static void add_to_schema(Resolver *resolver, Symbol *symbol) {
    const Declaration *from = symbol->declaration;
    Schema *schema = &resolver->schema;
    switch (from->annotation.kind) {
    case ANNOTATION_BUNDLE:
        symbol->bundle = NEW(Bundle);
        *symbol->bundle = (Bundle){.name = from->name,
                                   .spelling = from->spelling,
                                   .doc = from->doc,
                                   .module = symbol->module,
                                   .span = from->span};
        LIST_PUSH(schema->bundles, symbol->bundle);
        break;
    case ANNOTATION_QUERY:
        symbol->query = NEW(Query);
        *symbol->query = (Query){.name = from->name,
                                 .spelling = from->spelling,
                                 .doc = from->doc,
                                 .module = symbol->module,
                                 .span = from->span};
        LIST_PUSH(schema->queries, symbol->query);
        break;
    case ANNOTATION_SYSTEM:
        symbol->system = NEW(System);
        *symbol->system = (System){.name = from->name,
                                   .doc = from->doc,
                                   .module = symbol->module,
                                   .span = from->span,
                                   .index = schema->systems.count,
                                   .position = symbol->position};
        LIST_PUSH(schema->systems, symbol->system);
        break;
    default: add_type(resolver, symbol);
    }
}

static void mark_used(Resolver *resolver, Symbol *symbol) {
    if (symbol->in_use) return;
    symbol->in_use = true;
    LIST_PUSH(resolver->in_use, symbol);

    const Annotation *annotation = &symbol->declaration->annotation;
    if (annotation->kind != ANNOTATION_QUERY) symbol->options = options_parse(annotation, resolver->report);
    add_to_schema(resolver, symbol);

    Schema *schema = &resolver->schema;
    for (size_t i = 0; i < schema->imported.count; i++)
        if (schema->imported.items[i] == symbol->module) return;
    if (!symbol->module->is_own) LIST_PUSH(schema->imported, symbol->module);
}

/* Returns false if the module has that name already. */
static bool index_by_name(Resolver *resolver, Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    Symbol *first = map_get(&resolver->by_name, declaration->name);
    for (const Symbol *other = first; other; other = other->namesake) {
        if (other->module != symbol->module) continue;
        /* A header without a guard may be read twice. */
        const Declaration *earlier = other->declaration;
        bool is_same = earlier->header == declaration->header &&
                       earlier->annotation.span.offset == declaration->annotation.span.offset;
        if (symbol->module && !is_same) {
            report_error(resolver->report, declaration->span, "module '%s' already has %s named '%s'",
                         symbol->module->name, symbol_words(other), declaration->name);
            report_note(resolver->report, earlier->span, "it is declared here");
        }
        return false;
    }
    symbol->namesake = first;
    map_put(&resolver->by_name, declaration->name, symbol);
    return true;
}

void symbols_collect(Resolver *resolver) {
    collect_modules(resolver);
    for (size_t i = 0; i < resolver->unit->declarations.count; i++) {
        const Declaration *declaration = resolver->unit->declarations.items[i];
        Symbol *symbol = NEW(Symbol);
        *symbol = (Symbol){
            .declaration = declaration, .module = module_of(resolver, declaration->header), .position = i};
        if (!index_by_name(resolver, symbol)) continue;

        LIST_PUSH(resolver->symbols, symbol);
        if (symbol->module) map_put(&symbol->module->declarations, declaration->name, (void *)declaration);
        if (declaration->spelling) map_put(&resolver->by_spelling, declaration->spelling, symbol);
        if (declaration->tag_spelling && !map_get(&resolver->by_spelling, declaration->tag_spelling))
            map_put(&resolver->by_spelling, declaration->tag_spelling, symbol);
        if (declaration->header->is_listed) mark_used(resolver, symbol);
    }
}

Symbol *symbol_of_type(const Resolver *resolver, const TypeUse *use) {
    Symbol *symbol = NULL;
    for (size_t i = 0; i < use->names.count && !symbol; i++)
        symbol = map_get(&resolver->by_spelling, use->names.items[i]);
    return symbol;
}

static bool is_wanted(const Symbol *symbol, Wanted wanted) {
    return (wanted.annotations >> symbol->declaration->annotation.kind & 1U) != 0;
}

Symbol *symbol_use(Resolver *resolver, Symbol *symbol, Span span, Wanted wanted) {
    const Declaration *declaration = symbol->declaration;
    if (!symbol->module) {
        report_error(resolver->report, span, "'%s' is declared in a header that is not listed; list it%s",
                     declaration->name,
                     declaration->header->module ? "" : ", or give it an EG_MODULE of its own");
    } else if (!is_wanted(symbol, wanted)) {
        report_error(resolver->report, span, "'%s' is %s, not %s", declaration->name, symbol_words(symbol),
                     wanted.words);
    } else {
        mark_used(resolver, symbol);
        return symbol;
    }
    report_note(resolver->report, declaration->span, "'%s' is declared here", declaration->name);
    return NULL;
}

static void report_unknown(Resolver *resolver, const Token *name, Wanted wanted, const StringList *nearby) {
    const Identifier *plain = map_get(&resolver->unit->identifiers_by_name, name->text);
    Suggestion suggestion = {.word = name->text};
    for (size_t i = 0; nearby && i < nearby->count; i++) suggestion_offer(&suggestion, nearby->items[i]);
    for (size_t i = 0; i < resolver->symbols.count && resolver->report->error_count < MOST_SUGGESTIONS; i++)
        if (is_wanted(resolver->symbols.items[i], wanted))
            suggestion_offer(&suggestion, resolver->symbols.items[i]->declaration->name);

    report_error(resolver->report, name->span, "'%s' is not %s%s", name->text, wanted.words,
                 suggestion_text(&suggestion, ""));
    if (plain)
        report_note(resolver->report, plain->span, "'%s' is declared here, without an annotation",
                    name->text);
}

Symbol *symbol_find(Resolver *resolver, const Symbol *user, const Token *name, Wanted wanted,
                    const StringList *nearby) {
    Symbol *found = NULL, *rival = NULL;
    for (Symbol *symbol = map_get(&resolver->by_name, name->text); symbol; symbol = symbol->namesake) {
        if (symbol->module == user->module) return symbol_use(resolver, symbol, name->span, wanted);
        if (!found || !found->module)
            found = symbol;
        else if (symbol->module)
            rival = symbol;
    }
    if (!found) {
        report_unknown(resolver, name, wanted, nearby);
    } else if (rival) {
        report_error(resolver->report, name->span,
                     "'%s' is ambiguous: modules '%s' and '%s' both have one; include only one of them",
                     name->text, rival->module->name, found->module->name);
        report_note(resolver->report, rival->declaration->span, "one is declared here");
        report_note(resolver->report, found->declaration->span, "the other is declared here");
    } else {
        return symbol_use(resolver, found, name->span, wanted);
    }
    return NULL;
}
