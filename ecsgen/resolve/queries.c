/* The clauses of a query: what each word stands for, and which clause each pair's data comes from. */
#include "resolve/resolver.h"

#include "base/suggest.h"

typedef struct {
    Resolver *resolver;
    const Symbol *symbol;
    Query *query;
    StringList row_names; /* the subjects in the row */
} Scope;

static int resolve_end(Scope *scope, const Token *word, Span otherwise) {
    if (word && token_is(word, "any")) return ANY_SUBJECT;
    const char *name = word ? word->text : "self";
    const Symbol *type = map_get(&scope->resolver->by_name, name);
    if (word && type && !type->system && query_find_subject(scope->query, name) == NO_INDEX)
        report_error(scope->resolver->report, word->span,
                     "'%s' is %s, not a subject; name a subject here, and test it in another clause", name,
                     symbol_words(type));
    int index = query_add_subject(scope->query, name, word ? word->span : otherwise, false);
    scope->query->subjects.items[index].is_entity = true;
    return index;
}

/* A subject's struct may be called like a type, as in `player has player`. */
static bool names_field(const Scope *scope, const Token *word) {
    int index = query_find_subject(scope->query, word->text);
    if (index == NO_INDEX) return false;
    const Subject *subject = &scope->query->subjects.items[index];
    bool is_plain_id = subject->id_path && string_equal(subject->id_path, subject->name);
    return subject->in_row && (is_plain_id || !map_get(&scope->resolver->by_name, word->text));
}

/* A word that names a field of the row stands for the entity in it. */
static Term resolve_term(Scope *scope, const Token *word, Wanted wanted, bool may_be_field) {
    if (may_be_field && names_field(scope, word))
        return (Term){.subject = query_find_subject(scope->query, word->text), .span = word->span};

    const Symbol *symbol =
        symbol_find(scope->resolver, scope->symbol, word, wanted, may_be_field ? &scope->row_names : NULL);
    return (Term){.type = symbol ? symbol->type : NULL, .subject = NO_INDEX, .span = word->span};
}

static bool is_relation(const Resolver *resolver, const Token *word) {
    const Symbol *symbol = map_get(&resolver->by_name, word->text);
    return symbol && !symbol->namesake && (WANT_RELATION >> symbol->declaration->annotation.kind & 1U);
}

static void resolve_terms(Scope *scope, const WrittenClause *written, Clause *clause) {
    static const Wanted changing = {WANT_COMPONENT | WANT_TAG | WANT_RELATION,
                                    "a component, a tag or a relation"};
    bool is_changed = clause->kind == CLAUSE_CHANGED;
    for (size_t i = 0; i < written->terms.count; i++) {
        const Token *word = &written->terms.items[i];
        if (!is_changed && is_relation(scope->resolver, word)) {
            report_error(scope->resolver->report, word->span, "'%s' is a relation; write '%s %s%s any'",
                         word->text, written->from ? written->from->text : "self",
                         clause->kind == CLAUSE_LACKS ? "not " : "", word->text);
            continue;
        }
        Term term = resolve_term(scope, word, is_changed ? changing : COMPONENT_OR_TAG, !is_changed);
        if (term.subject != NO_INDEX) scope->query->subjects.items[term.subject].is_tag = true;
        LIST_PUSH(clause->terms, term);
    }
}

/* `wheel hsa Position` reads as a pair of the relation `hsa`. */
static bool check_verb(Scope *scope, const WrittenClause *written) {
    const Token *word = written->relation;
    const Resolver *resolver = scope->resolver;
    if (map_get(&resolver->by_name, word->text) || query_find_subject(scope->query, word->text) != NO_INDEX ||
        !map_get(&resolver->by_name, written->to->text))
        return true;
    Suggestion suggestion = {.word = word->text};
    suggestion_offer(&suggestion, "lacks");
    suggestion_offer(&suggestion, "changed");
    suggestion_offer(&suggestion, "has");
    report_error(resolver->report, word->span, "unknown word '%s'%s", word->text,
                 suggestion_text(&suggestion, "; before a type, write 'has', 'lacks' or 'changed'"));
    return false;
}

static void resolve_relation(Scope *scope, const WrittenClause *written, Clause *clause) {
    const Token *word = written->relation;
    clause->relation = resolve_term(scope, word, (Wanted){WANT_RELATION, "a relation"}, true);
    const Type *type = clause->relation.type;
    bool is_field = clause->relation.subject != NO_INDEX;
    if (is_field) scope->query->subjects.items[clause->relation.subject].is_relation_kind = true;
    if (clause->reach == REACH_DIRECT || (!type && !is_field)) return;

    bool is_nearest = clause->reach == REACH_NEAREST;
    if (type && (is_nearest ? type->tree : type->acyclic)) return;
    report_error(scope->resolver->report, written->reach_word->span, "'%s' needs %s relation, and '%s' is %s",
                 written->reach_word->text, is_nearest ? "a tree" : "an acyclic", word->text,
                 type ? "not one" : "a field");
    if (type)
        report_note(scope->resolver->report, type->span, "give '%s' the option '%s'", type->name,
                    is_nearest ? "tree" : "acyclic");
}

static void resolve_clause(Scope *scope, const WrittenClause *written) {
    Clause clause = {.kind = written->kind,
                     .to = NO_INDEX,
                     .relation = {.subject = NO_INDEX},
                     .reach = written->reach,
                     .maybe = written->maybe != NULL,
                     .text = phrase_text(written->whole),
                     .span = phrase_span(written->whole)};
    if (written->relation && !check_verb(scope, written)) return;
    clause.from = resolve_end(scope, written->from, clause.span);
    if (written->to) clause.to = resolve_end(scope, written->to, clause.span);
    if (written->relation) resolve_relation(scope, written, &clause);
    resolve_terms(scope, written, &clause);
    LIST_PUSH(scope->query->clauses, clause);
}

/* The field that `as` names: by its path, or by its name alone. */
static void bind_named(Scope *scope, Phrase binding, int clause_index) {
    const Query *query = scope->query;
    const Clause *clause = &query->clauses.items[clause_index];
    Suggestion suggestion = {.word = phrase_text(binding)};
    RowField *field = NULL;
    for (RowField *each = query->fields.items; each < query->fields.items + query->fields.count; each++) {
        if (each->kind == ROW_PAIR) suggestion_offer(&suggestion, each->path);
        if (string_equal(each->path, suggestion.word) ||
            (!field && string_equal(each->name, suggestion.word)))
            field = each;
    }
    Report *report = scope->resolver->report;
    Span span = phrase_span(binding);
    const Type *relation = clause->relation.type;
    if (!relation || !relation->spelling) {
        report_error(report, span, "'as' needs a relation that is declared with data");
    } else if (!field) {
        const char *advice = string_format("; add '%s *%s;' to the row", relation->spelling,
                                           binding.items[binding.count - 1].text);
        report_error(report, span, "the row has no field '%s'%s", suggestion.word,
                     suggestion_text(&suggestion, advice));
    } else if (field->type != relation) {
        report_error(report, span, "'%s' must point to the data of '%s'", field->path, relation->name);
        report_note(report, field->span, "it is declared here");
    } else if (field->clause != NO_INDEX) {
        report_error(report, span, "'%s' already holds the data of another pair", field->path);
        report_note(report, query->clauses.items[field->clause].span, "it is bound here");
    } else {
        field->clause = clause_index;
    }
}

/* A field that no `as` names takes the one clause with its relation that has no `as`. */
static void bind_unnamed(Scope *scope, const Sentence *sentence, RowField *field) {
    const Query *query = scope->query;
    Report *report = scope->resolver->report;
    for (size_t i = 0; i < query->clauses.count; i++) {
        const Clause *clause = &query->clauses.items[i];
        if (clause->kind != CLAUSE_PAIR || clause->relation.type != field->type ||
            clause->reach != REACH_DIRECT || !clause_joins_subjects(clause) ||
            sentence->clauses.items[i].binding.count)
            continue;
        if (field->clause != NO_INDEX) {
            report_error(report, field->span,
                         "'%s' could be the data of either of two pairs; end one clause with 'as %s'",
                         field->path, field->path);
            report_note(report, query->clauses.items[field->clause].span, "one is here");
            report_note(report, clause->span, "the other is here");
            return;
        }
        field->clause = (int)i;
    }
    if (field->clause == NO_INDEX)
        report_error(
            report, field->span,
            "no clause gives '%s' a single pair; add one such as 'a %s b', with a subject at each end",
            field->path, field->type->name);
}

static void bind_pair_data(Scope *scope, const Sentence *sentence) {
    Query *query = scope->query;
    Report *report = scope->resolver->report;
    size_t errors = report->error_count;
    for (size_t i = 0; i < sentence->clauses.count; i++)
        if (sentence->clauses.items[i].binding.count)
            bind_named(scope, sentence->clauses.items[i].binding, (int)i);
    if (report->error_count > errors) return;

    for (size_t i = 0; i < query->fields.count; i++) {
        RowField *field = &query->fields.items[i];
        if (field->kind != ROW_PAIR) continue;
        if (field->clause == NO_INDEX) bind_unnamed(scope, sentence, field);
        if (field->optional && field->clause != NO_INDEX && !query->clauses.items[field->clause].maybe)
            report_error(report, field->span,
                         "EG_OPTIONAL does not make a pair optional; write 'maybe' before '%s' in its clause",
                         field->type->name);
        field->optional = false;
    }
}

/* The a of `[a] may be inactive`. */
static const char *inactive_name(Phrase clause) {
    return clause.count > 3 ? clause.items->text : "self";
}

/* A field that is only a tag or a relation takes inactive entities anyway. */
static void allow_inactive(Scope *scope, Phrase clause) {
    Query *query = scope->query;
    Suggestion suggestion = {.word = inactive_name(clause)};
    int index = query_find_subject(query, suggestion.word);
    if (index != NO_INDEX) {
        Subject *subject = &query->subjects.items[index];
        subject->is_entity |= !subject->is_tag && !subject->is_relation_kind;
        subject->may_be_inactive = true;
        return;
    }
    for (size_t i = 0; i < query->subjects.count; i++)
        suggestion_offer(&suggestion, query->subjects.items[i].name);
    report_error(scope->resolver->report, clause.items->span, "unknown subject '%s'%s", suggestion.word,
                 suggestion_text(&suggestion, "; name one of the row, or of another clause"));
}

static bool speaks_of_self(const Resolver *resolver, const MemberList *members, const Sentence *sentence) {
    for (size_t i = 0; i < members->count; i++) {
        const Member *member = &members->items[i];
        const Symbol *pointee = member->type.pointee ? symbol_of_type(resolver, member->type.pointee) : NULL;
        if (pointee && pointee->declaration->annotation.kind == ANNOTATION_COMPONENT) return true;
        if (!member->type.pointee && member->name && string_equal(member->name, "self")) return true;
    }
    for (size_t i = 0; i < sentence->clauses.count; i++) {
        const WrittenClause *clause = &sentence->clauses.items[i];
        if (!clause->from || token_is(clause->from, "self") || (clause->to && token_is(clause->to, "self")))
            return true;
    }
    for (size_t i = 0; i < sentence->inactive.count; i++)
        if (string_equal(inactive_name(sentence->inactive.items[i]), "self")) return true;
    return false;
}

static bool check_limit(Scope *scope, size_t count, size_t limit, const char *things) {
    if (count > limit)
        report_error(scope->resolver->report, scope->query->span,
                     "query '%s' has %zu %s, and the limit is %zu", scope->query->name, count, things, limit);
    return count <= limit;
}

static void add_member_names(const MemberList *members, Map *names) {
    for (size_t i = 0; i < members->count; i++) {
        Member *member = &members->items[i];
        if (member->name) map_put(names, member->name, member);
        add_member_names(&member->members, names);
    }
}

static Sentence read_sentence(const Scope *scope) {
    const Declaration *declaration = scope->symbol->declaration;
    Map names = {0}, relations = {0};
    for (size_t i = 0; i < declaration->members.count; i++) {
        Member *member = &declaration->members.items[i];
        if (member->name && !member->type.pointee) map_put(&relations, member->name, member);
    }
    add_member_names(&declaration->members, &names);
    Phrase words = annotation_tokens(&declaration->annotation);
    for (size_t i = 0; i < words.count; i++) {
        Symbol *symbol = map_get(&scope->resolver->by_name, words.items[i].text);
        if (symbol) map_put(&names, words.items[i].text, symbol);
        if (is_relation(scope->resolver, &words.items[i])) map_put(&relations, words.items[i].text, symbol);
    }
    return clauses_parse(&declaration->annotation, &names, &relations, scope->resolver->report);
}

/* Each step needs the one before it to be without fault, or it would report that fault's echoes. */
static bool resolve_in_steps(Scope *scope) {
    Query *query = scope->query;
    const Declaration *declaration = scope->symbol->declaration;
    Report *report = scope->resolver->report;
    size_t errors = report->error_count;
    Sentence sentence = read_sentence(scope);
    if (declaration->is_faulty || !check_limit(scope, sentence.clauses.count, QUERY_MAX_CLAUSES, "clauses"))
        return false;

    query->has_self = speaks_of_self(scope->resolver, &declaration->members, &sentence);
    if (query->has_self) query_add_subject(query, "self", query->span, false);
    resolve_row(scope->resolver, scope->symbol);
    for (size_t i = 0; i < query->subjects.count; i++)
        LIST_PUSH(scope->row_names, query->subjects.items[i].name);
    for (size_t i = 0; i < sentence.clauses.count; i++) resolve_clause(scope, &sentence.clauses.items[i]);
    for (size_t i = 0; i < sentence.inactive.count; i++) allow_inactive(scope, sentence.inactive.items[i]);
    check_limit(scope, query->subjects.count, QUERY_MAX_SUBJECTS, "subjects");
    check_limit(scope, query->fields.count, QUERY_MAX_FIELDS, "fields");
    if (report->error_count > errors) return false;

    if (sentence.watched) check_watched(scope->resolver, query, sentence.watched->span);
    bind_pair_data(scope, &sentence);
    check_ambiguity(scope->resolver, query, &sentence);
    if (report->error_count == errors) resolve_sort_keys(scope->resolver, query, &sentence);
    return report->error_count == errors;
}

void resolve_query(Resolver *resolver, Symbol *symbol) {
    Query *query = symbol->query;
    query->text = symbol->declaration->annotation.text;
    query->first_subject = query->order_clause = query->order_subject = query->ways_clause = NO_INDEX;
    symbol->is_faulty = !resolve_in_steps(&(Scope){.resolver = resolver, .symbol = symbol, .query = query});
    for (size_t i = query->subjects.count; i-- > 0;)
        if (query->subjects.items[i].is_entity) query->first_subject = (int)i;
}
