/* What the files of this folder share.
 *
 * Each declaration has a Symbol. Only those that are in use are resolved: the own module's, and whatever a
 * symbol in use names. So another module's header costs little, and is not judged for what we do not need. */
#ifndef ECSGEN_RESOLVE_RESOLVER_H
#define ECSGEN_RESOLVE_RESOLVER_H

#include "grammar/clauses.h"
#include "grammar/options.h"
#include "resolve/resolve.h"

typedef struct Symbol {
    const Declaration *declaration;
    Module *module;          /* NULL if its header is not listed, and names no other module */
    struct Symbol *namesake; /* the next with this name, in another module */
    size_t position;         /* in Unit.declarations */
    bool in_use;

    /* Once it is in use it has one of these four, and all but a query have options. */
    Type *type;
    Bundle *bundle;
    Query *query;
    System *system;
    const Options *options;
    bool is_faulty; /* a query that is incomplete, so that further checks would mislead */
} Symbol;

typedef LIST(Symbol *) SymbolList;

typedef struct {
    const Unit *unit;
    Report *report;
    Schema schema;
    Map modules;
    Map by_name, by_spelling, old_names; /* of symbols */
    SymbolList symbols, in_use;
} Resolver;

/* What a name may stand for in some place. */
typedef struct {
    unsigned annotations; /* a bit for each AnnotationKind */
    const char *words;    /* "a component or a tag" */
} Wanted;

enum {
    WANT_COMPONENT = 1U << ANNOTATION_COMPONENT,
    WANT_TAG = 1U << ANNOTATION_TAG,
    WANT_RELATION = 1U << ANNOTATION_RELATION | 1U << ANNOTATION_RELATION_TAG,
    WANT_RESOURCE = 1U << ANNOTATION_RESOURCE,
    WANT_MESSAGE = 1U << ANNOTATION_MESSAGE,
    WANT_BUNDLE = 1U << ANNOTATION_BUNDLE,
    WANT_QUERY = 1U << ANNOTATION_QUERY,
    WANT_SYSTEM = 1U << ANNOTATION_SYSTEM
};

#define COMPONENT_OR_TAG ((Wanted){WANT_COMPONENT | WANT_TAG, "a component or a tag"})

/* symbols.c */
void symbols_collect(Resolver *resolver);

/* "a component", "a query" and so on. */
const char *symbol_words(const Symbol *symbol);

/* Where a name stands among the arguments of an option, which must have it. */
Span span_in_option(const Symbol *symbol, OptionKind option, const char *name);

/* What a C type was annotated as, without putting it to use; NULL if nothing. */
Symbol *symbol_of_type(const Resolver *resolver, const TypeUse *use);

/* These two put the symbol to use, or report why they cannot and return NULL. `user` is where the name
 * stands. `nearby` are other words that would do there, for suggestions; it may be NULL. */
Symbol *symbol_use(Resolver *resolver, Symbol *symbol, Span span, Wanted wanted);
Symbol *symbol_find(Resolver *resolver, const Symbol *user, const Token *name, Wanted wanted,
                    const StringList *nearby);

/* types.c */
void resolve_type(Resolver *resolver, const Symbol *symbol);
void close_requirements(Resolver *resolver);

/* functions.c: that each function which an annotation names is declared, and of the right type. */
void check_hooks(Resolver *resolver, const Symbol *symbol);
void check_conversion(Resolver *resolver, const Symbol *symbol, const OlderForm *form, const Token *name);
void check_system_signature(Resolver *resolver, const System *system);
void check_condition(Resolver *resolver, const Token *name);

/* fields.c: for a type of the own module that has data. */
void resolve_fields(Resolver *resolver, const Symbol *symbol);

/* prefabs.c: checks `inherits` and `shared`, and tells queries which relation they inherit through. */
void resolve_prefabs(Resolver *resolver);

/* bundles.c */
void resolve_bundle(Resolver *resolver, const Symbol *symbol);
void close_bundles(Resolver *resolver);

/* queries.c */
void resolve_query(Resolver *resolver, Symbol *symbol);

/* row.c: the subjects and fields of a query's struct. */
void resolve_row(Resolver *resolver, const Symbol *symbol);
int query_find_subject(const Query *query, const char *name);
int query_add_subject(Query *query, const char *name, Span span, bool in_row);

/* ambiguity.c: also settles what the words for order and ways govern. */
void check_ambiguity(Resolver *resolver, Query *query, const Sentence *sentence);

/* sort_keys.c */
void resolve_sort_keys(Resolver *resolver, Query *query, const Sentence *sentence);

/* contradictions.c */
void check_contradictions(Resolver *resolver, const Query *query);

/* Whether every row gives the subject a component of its own of this type. */
bool subject_has(const Query *query, int subject, const Type *type);

/* Whether no entity can be both subject `a` of one query and subject `b` of another, or of the same. */
bool subjects_exclude(const Query *query_a, int a, const Query *query_b, int b);

/* systems.c */
void resolve_system(Resolver *resolver, const Symbol *symbol);
void derive_access(const Symbol *symbol);
void check_system_order(Resolver *resolver);

/* shares.c */
void check_shares(Resolver *resolver, const Symbol *symbol);

/* tracking.c */
void resolve_key(Resolver *resolver, Type *type);
void check_watched(Resolver *resolver, Query *query, Span watched);

/* names.c */
void check_generated_names(Resolver *resolver);

#endif
