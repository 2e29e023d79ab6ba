/* Refuses a parallel system if two of its shares could touch one value that is written.
 *
 * Shares split the rows of the first query. So a value may be written only through that query, only if it
 * stands in one row at most, and only if no other pointer or direct read could reach it from another row. */
#include "resolve/resolver.h"

typedef struct {
    Resolver *resolver;
    const Symbol *symbol;
    const Query *shared;
} Check;

static unsigned bit(int subject) {
    return 1U << (unsigned)subject;
}

/* Whether two rows that agree on these subjects are one row. */
static bool decide_row(const Query *query, unsigned known) {
    for (unsigned before = 0; before != known;) {
        before = known;
        for (size_t i = 0; i < query->clauses.count; i++) {
            const Clause *clause = &query->clauses.items[i];
            const Type *relation = clause->relation.type;
            if (clause->kind != CLAUSE_PAIR || !clause_joins_subjects(clause) ||
                clause->reach == REACH_DEEP || !relation || !relation->exclusive)
                continue;
            if (known & bit(clause->from)) known |= bit(clause->to);
            if (known & bit(clause->to) && relation->symmetric) known |= bit(clause->from);
        }
    }
    return known == bit((int)query->subjects.count) - 1;
}

static bool stands_in_one_row(const Query *query, const RowField *field) {
    if (field->kind == ROW_COMPONENT) return decide_row(query, bit(field->subject));
    const Clause *clause = &query->clauses.items[field->clause];
    bool comes_twice = field->type->symmetric &&
                       (query->ways != WAYS_ONCE || query->ways_clause != field->clause) &&
                       !subjects_exclude(query, clause->from, query, clause->to);
    return !comes_twice && decide_row(query, bit(clause->from) | bit(clause->to));
}

/* With `once`, an entity of a symmetric and exclusive pair stands at one end of one row. */
static bool are_partners(const Query *query, int a, int b) {
    if (query->ways != WAYS_ONCE) return false;
    const Clause *clause = &query->clauses.items[query->ways_clause];
    return clause->relation.type->exclusive && !clause->maybe &&
           (bit(clause->from) | bit(clause->to)) == (bit(a) | bit(b));
}

static bool could_meet(const Query *shared, const RowField *written, const Query *query,
                       const RowField *field) {
    if (field->type != written->type) return false;
    if (field->kind == ROW_PAIR) return query != shared || field->clause != written->clause;
    if (field->inherited && !subject_has(query, field->subject, field->type)) return true;
    if (query == shared &&
        (field->subject == written->subject || are_partners(query, field->subject, written->subject)))
        return false;
    return !subjects_exclude(shared, written->subject, query, field->subject);
}

static void refuse(const Check *check, const Query *query, const RowField *written, const char *reason) {
    Report *report = check->resolver->report;
    report_error(report, span_in_option(check->symbol, OPTION_USES, query->name),
                 "two shares of '%s' could touch one '%s': %s", check->symbol->system->name,
                 written->type->name, reason);
    report_note(report, written->span, "'%s' writes it here; make this const, or drop 'parallel'",
                query->name);
}

static void check_other_ways_in(const Check *check, const RowField *written) {
    const System *system = check->symbol->system;
    Report *report = check->resolver->report;
    for (size_t i = 0; i < system->queries.count; i++) {
        const Query *query = system->queries.items[i];
        for (const RowField *field = query->fields.items; field < query->fields.items + query->fields.count;
             field++) {
            if (!could_meet(check->shared, written, query, field)) continue;
            refuse(check, check->shared, written, "one row writes what another row can reach");
            report_note(report, field->span, "'%s' reaches it here, as '%s'", query->name, field->path);
            return;
        }
    }
    const TokenList *reads = &check->symbol->options->of[OPTION_READS].arguments;
    for (size_t i = 0; i < reads->count; i++) {
        if (!token_is(&reads->items[i], written->type->name)) continue;
        refuse(check, check->shared, written, "one row writes what any share may read");
        report_note(report, reads->items[i].span, "the system reads it here");
        return;
    }
}

static void check_written(const Check *check, const Query *query, const RowField *written) {
    if (query != check->shared)
        refuse(check, query, written,
               "only the first query is shared out, and each share runs all of this one");
    else if (written->kind == ROW_RESOURCE)
        refuse(check, query, written, "all rows have the same resource");
    else if (!stands_in_one_row(query, written))
        refuse(check, query, written,
               written->kind == ROW_PAIR ? "its pair can stand in several rows"
                                         : string_format("'%s' can be the same entity in several rows",
                                                         query->subjects.items[written->subject].name));
    else
        check_other_ways_in(check, written);
}

static bool is_faulty(const Resolver *resolver, const Query *query) {
    const Symbol *symbol = map_get(&resolver->by_name, query->name);
    while (symbol->query != query) symbol = symbol->namesake;
    return symbol->is_faulty;
}

void check_shares(Resolver *resolver, const Symbol *symbol) {
    const System *system = symbol->system;
    if (!system->queries.count) return;
    for (size_t i = 0; i < system->queries.count; i++)
        if (is_faulty(resolver, system->queries.items[i])) return;

    Check check = {resolver, symbol, system->queries.items[0]};
    if (check.shared->keys.count) {
        report_error(
            resolver->report, span_in_option(symbol, OPTION_USES, check.shared->name),
            "the shares of '%s' run side by side, so they cannot keep the order of '%s'; drop 'parallel'",
            system->name, check.shared->name);
        report_note(resolver->report, check.shared->order_span, "it asks for that order here");
    }
    for (size_t i = 0; i < system->queries.count; i++) {
        const Query *query = system->queries.items[i];
        for (size_t j = 0; j < query->fields.count; j++) {
            const RowField *field = &query->fields.items[j];
            if (field->type && !field->is_const) check_written(&check, query, field);
        }
    }
}
