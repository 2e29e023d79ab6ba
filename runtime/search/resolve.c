/* Shows the generator a header that declares the world's types, and one query whose row is the id of each
 * subject. */
#include "resolve/resolver.h"
#include "search/translate.h"

#include <ecsgen/runtime.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    eg_resolved_text *text;
    Unit unit;
    Header header;
    Map names, relations; /* of the types, to their declarations */
    TokenList fields;     /* the names after each `?`: tag fields and relation fields */
} text_unit;

static Declaration *declare(text_unit *unit, AnnotationKind kind, const char *name) {
    Declaration *declaration = NEW(Declaration);
    *declaration =
        (Declaration){.annotation = {.kind = kind, .text = ""}, .header = &unit->header, .name = name};
    LIST_PUSH(unit->unit.declarations, declaration);
    return declaration;
}

static void declare_type(text_unit *unit, const eg_type *type, const char *name) {
    AnnotationKind kind = type->role == EG_ROLE_RELATION    ? ANNOTATION_RELATION
                          : type->role == EG_ROLE_COMPONENT ? ANNOTATION_COMPONENT
                          : type->role == EG_ROLE_RESOURCE  ? ANNOTATION_RESOURCE
                                                            : ANNOTATION_MESSAGE;
    if (map_get(&unit->names, name)) return;
    map_put(&unit->names, name, declare(unit, kind, name));
    if (kind == ANNOTATION_RELATION) map_put(&unit->relations, name, map_get(&unit->names, name));
    LIST_PUSH(unit->text->types, type);
}

/* The grammar has no dots in names, so in `game.Health` a dollar sign stands in, which keeps the columns. */
static char *join_qualified_names(const char *clauses) {
    size_t size = strlen(clauses);
    char *text = memcpy(memory_alloc(size + 1), clauses, size);
    for (size_t i = 1; i < size; i++)
        if (text[i] == '.' && is_identifier_char(text[i - 1]) && is_identifier_char(text[i + 1]))
            text[i] = '$';
    return text;
}

/* The text as the arguments of a macro with an empty name, so that its first byte has the offset 1. */
static Annotation annotation_of(const char *text) {
    Source *source = NEW(Source);
    *source = (Source){.path = "", .text = string_format("(%s\n)", text), .size = strlen(text) + 3};
    return (Annotation){.kind = ANNOTATION_QUERY, .text = text, .span = {source, 0, 0}};
}

/* Text has no row to declare a tag field or a relation field in, so `?name` does that. The grammar sees a
 * space in place of the mark. */
static void take_field_marks(text_unit *unit, char *text) {
    Annotation annotation = annotation_of(text);
    Phrase words = annotation_tokens(&annotation);
    for (size_t i = 1; i < words.count; i++) {
        const Token *name = &words.items[i], *mark = name - 1;
        if (!token_is(mark, "?") || name->offset != mark->offset + 1 || !is_identifier(name->text)) continue;
        text[mark->offset] = ' ';
        LIST_PUSH(unit->fields, *name);
    }
}

/* Each type goes by its short name where that is its alone, and by its full name where the text uses that. */
static void declare_types(text_unit *unit, const eg_world *world, Phrase words) {
    Map counts = {0}, used = {0};
    const eg_type *type;
    for (size_t i = 0; i < words.count; i++) map_put(&used, words.items[i].text, &used);
    for (size_t i = 0; (type = eg_access_type(world, i)); i++)
        map_put(&counts, type->name, map_get(&counts, type->name) ? (void *)&counts : (void *)type);
    for (size_t i = 0; (type = eg_access_type(world, i)); i++) {
        const char *full_name = string_format("%s$%s", type->module, type->name);
        bool is_unique = map_get(&counts, type->name) == type;
        if (is_unique) declare_type(unit, type, type->name);
        if (!is_unique || map_get(&used, full_name)) declare_type(unit, type, full_name);
    }
    for (size_t i = 0; i < words.count; i++)
        if (map_get(&counts, words.items[i].text) == &counts)
            report_error(&unit->text->report, words.items[i].span,
                         "several modules have a '%s'; write 'module.%s'", words.items[i].text,
                         words.items[i].text);
}

static void mention(Declaration *query, const Token *word, Span clause) {
    const char *name = word ? word->text : "self";
    Span span = word ? word->span : clause;
    for (size_t i = 0; i < query->members.count; i++) {
        Member *known = &query->members.items[i];
        if (!string_equal(known->name, name)) continue;
        if (span.offset < known->span.offset) known->span = span;
        return;
    }
    if (!string_equal(name, "any"))
        LIST_PUSH(query->members, (Member){.name = name, .type.is_entity = true, .span = span});
}

static int compare_mentions(const void *left, const void *right) {
    size_t a = ((const Member *)left)->span.offset, b = ((const Member *)right)->span.offset;
    return (a > b) - (a < b);
}

static void refuse_words(Report *report, Phrase words, const char *what) {
    if (words.count) report_error(report, phrase_span(words), "%s is only for declared queries", what);
}

static void declare_query(text_unit *unit, Annotation annotation) {
    Report *report = &unit->text->report;
    Declaration *query = declare(unit, ANNOTATION_QUERY, "this search");
    query->annotation = annotation;
    query->span = (Span){annotation.span.source, 1, 1};
    Sentence sentence = clauses_parse(&annotation, &unit->names, &unit->relations, report);
    for (size_t i = 0; i < sentence.clauses.count && i <= QUERY_MAX_CLAUSES; i++) {
        const WrittenClause *clause = &sentence.clauses.items[i];
        if (clause->kind == CLAUSE_CHANGED) refuse_words(report, clause->whole, "'changed'");
        refuse_words(report, clause->binding, "'as'");
        mention(query, clause->from, phrase_span(clause->whole));
        if (clause->to) mention(query, clause->to, phrase_span(clause->whole));
    }
    for (size_t i = 0; i < unit->fields.count; i++) mention(query, &unit->fields.items[i], query->span);
    if (sentence.keys.count) refuse_words(report, sentence.order_words, "'order by'");
    for (size_t i = 0; i < sentence.inactive.count; i++) {
        const Phrase *words = &sentence.inactive.items[i];
        mention(query, token_is(words->items, "may") ? NULL : words->items, phrase_span(*words));
    }
    if (sentence.watched) refuse_words(report, (Phrase){sentence.watched, 1}, "'watched'");
    if (query->members.count)
        qsort(query->members.items, query->members.count, sizeof(Member), compare_mentions);
    if (!query->members.count && !report->error_count)
        report_error(report, query->span, "a search needs a clause, such as 'has Position'");
}

static void apply_options(Type *type, const eg_type *real, const text_unit *unit, const Schema *schema) {
    type->toggle = real->options & EG_OPTION_TOGGLE;
    type->sparse = real->options & EG_OPTION_SPARSE;
    type->symmetric = real->options & EG_OPTION_SYMMETRIC;
    type->exclusive = real->options & EG_OPTION_EXCLUSIVE;
    type->acyclic = real->options & EG_OPTION_ACYCLIC;
    type->tree = real->options & EG_OPTION_TREE;
    type->fragmenting = real->options & EG_OPTION_FRAGMENTING;
    if (real->role == EG_ROLE_COMPONENT && !real->size) type->kind = TYPE_TAG;
    for (size_t i = 0; i < real->required_count; i++)
        for (size_t k = 0; k < schema->types.count; k++)
            if (unit->text->types.items[k]->id == real->required[i]->id)
                LIST_PUSH(type->closure, schema->types.items[k]);
}

static bool is_marked_as_field(const text_unit *unit, Span word) {
    for (size_t i = 0; i < unit->fields.count; i++)
        if (unit->fields.items[i].span.offset == word.offset) return true;
    return false;
}

static void refuse_subjects_as_types(const text_unit *unit, const Query *query) {
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        bool is_pair = clause->kind == CLAUSE_PAIR || clause->kind == CLAUSE_NOT_PAIR;
        const Term *terms = is_pair ? &clause->relation : clause->terms.items;
        for (size_t k = 0; k < (is_pair ? 1 : clause->terms.count); k++)
            if (!terms[k].type && !is_marked_as_field(unit, terms[k].span))
                report_error(&unit->text->report, terms[k].span,
                             "'%s' is a subject, not a type; to use its entity here, write '?%s'",
                             term_name(query, &terms[k]), term_name(query, &terms[k]));
    }
}

eg_resolved_text eg_resolve_text(const eg_world *world, const char *clauses) {
    eg_resolved_text text = {0};
    text_unit unit = {
        .text = &text, .unit.module = "search", .header = {.path = "", .include = "", .is_listed = true}};
    LIST_PUSH(unit.unit.headers, &unit.header);
    char *plain = join_qualified_names(clauses);
    if (strncmp(plain, "\xEF\xBB\xBF", 3) == 0) memset(plain, ' ', 3); /* a byte order mark */
    const char *bracket = strpbrk(clauses, "()");
    if (!bracket) take_field_marks(&unit, plain);
    Annotation annotation = annotation_of(plain);
    if (bracket)
        report_error(&text.report, (Span){annotation.span.source, 1 + (size_t)(bracket - clauses), 1},
                     "clauses have no brackets");
    if (!bracket) declare_types(&unit, world, annotation_tokens(&annotation));
    if (!text.report.error_count) declare_query(&unit, annotation);
    if (text.report.error_count) return text;

    Resolver resolver = {.unit = &unit.unit, .report = &text.report};
    symbols_collect(&resolver);
    for (size_t i = 0; i < resolver.schema.types.count; i++)
        apply_options(resolver.schema.types.items[i], text.types.items[i], &unit, &resolver.schema);
    Symbol *symbol = resolver.symbols.items[resolver.symbols.count - 1];
    resolve_query(&resolver, symbol);
    if (!symbol->is_faulty) refuse_subjects_as_types(&unit, symbol->query);
    if (!text.report.error_count) check_contradictions(&resolver, symbol->query);
    text.query = symbol->query;
    return text;
}
