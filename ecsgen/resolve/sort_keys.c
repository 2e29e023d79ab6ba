/* The keys of `order by`: the row's field and the member that each names. */
#include "resolve/resolver.h"

#include "base/suggest.h"
#include "model/plan_scopes.h"

#include <stdlib.h>

static Phrase first_words(Phrase path, size_t count) {
    return (Phrase){path.items, count};
}

/* A field's path is one name, or a subject's and its own. Sets `used` to the count of its words. */
static const RowField *find_field(Resolver *resolver, const Query *query, Phrase path, size_t *used) {
    bool in_struct = path.count > 2 && token_is(&path.items[1], ".") &&
                     query_find_subject(query, path.items->text) != NO_INDEX;
    const char *dotted = in_struct ? string_format("%s.%s", path.items->text, path.items[2].text) : "";
    Suggestion suggestion = {.word = in_struct ? dotted : path.items->text};
    for (const RowField *field = query->fields.items; field < query->fields.items + query->fields.count;
         field++) {
        *used = string_equal(field->path, dotted) ? 3 : string_equal(field->path, path.items->text);
        if (*used) return field;
        if (field->type) suggestion_offer(&suggestion, field->path);
    }
    report_error(resolver->report, phrase_span(first_words(path, in_struct ? 3 : 1)),
                 "the row has no field '%s'%s", suggestion.word,
                 suggestion_text(&suggestion, "; a key starts with a pointer of the row"));
    return NULL;
}

static bool is_always_there(Resolver *resolver, const Query *query, const RowField *field, Span span) {
    MaybeScopes scopes = query_scopes(query);
    int scope = field->kind == ROW_PAIR        ? scopes.of_clause[field->clause]
                : field->kind == ROW_COMPONENT ? scopes.of_subject[field->subject]
                                               : 0;
    if (field->kind == ROW_ID) {
        report_error(resolver->report, span,
                     "'%s' is an id; order by a number that a pointer of the row leads to", field->path);
    } else if (field->optional) {
        report_error(resolver->report, span,
                     "'%s' is optional, so it gives no key; order by a field that every row has",
                     field->path);
        report_note(resolver->report, field->span, "it is declared here");
    } else if (scope) {
        report_error(resolver->report, span,
                     "'%s' may be empty, so it gives no key; order by a field that every row has",
                     field->path);
        report_note(resolver->report, query->clauses.items[scopes.all.items[scope].clause].span,
                    "it hangs on this 'maybe'");
    } else {
        return true;
    }
    return false;
}

static bool is_number(const Shape *shape) {
    return shape->kind <= SHAPE_ENTITY;
}

/* The words from `at` on are `.name` or `[number]`. */
static const Shape *step_into(Resolver *resolver, const Shape *shape, Phrase path, size_t at) {
    const Token *word = &path.items[at + 1];
    const char *outer = phrase_text(first_words(path, at));
    if (token_is(&path.items[at], "[")) {
        if (shape->kind == SHAPE_ARRAY && strtoull(word->text, NULL, 0) < shape->length)
            return shape->element;
        report_error(resolver->report, word->span, "'%s' has no element %s", outer, word->text);
        return NULL;
    }
    const Field *member = shape_field_named(shape, word->text);
    if (member) return member->shape;
    Suggestion suggestion = {.word = word->text};
    shape_offer_fields(shape, &suggestion);
    report_error(resolver->report, word->span, "'%s' has no member '%s'%s", outer, word->text,
                 suggestion_text(&suggestion, is_number(shape) ? "; it is a key by itself" : ""));
    return NULL;
}

static const char *advice_for(const Shape *shape, const char *path) {
    if (shape->kind == SHAPE_ARRAY && is_number(shape->element) && shape->element->kind != SHAPE_CHAR)
        return string_format("; name an element, as in '%s[0]'", path);
    for (const Field *field = shape->fields.items; field < shape->fields.items + shape->fields.count; field++)
        if (field->name && is_number(field->shape))
            return string_format("; name a member, as in '%s.%s'", path, field->name);
    return "; keep a number beside it to order by";
}

static void resolve_sort_key(Resolver *resolver, Query *query, const WrittenKey *written) {
    Phrase path = written->path;
    size_t at = 0;
    const RowField *field = find_field(resolver, query, path, &at);
    if (!field || !is_always_there(resolver, query, field, phrase_span(first_words(path, at)))) return;
    SortKey key = {
        .field = field, .members = "", .shape = field->type->shape, .descending = written->descending};
    while (key.shape && at < path.count) {
        bool is_element = token_is(&path.items[at], "[");
        key.shape = step_into(resolver, key.shape, path, at);
        key.members = string_format(is_element ? "%s[%s]" : "%s.%s", key.members, path.items[at + 1].text);
        at += is_element ? 3 : 2;
    }
    key.text = string_format("%s%s", field->path, key.members);
    if (key.shape && !is_number(key.shape))
        report_error(resolver->report, phrase_span(path), "'%s' is not a number or an enum%s", key.text,
                     advice_for(key.shape, key.text));
    else if (key.shape)
        LIST_PUSH(query->keys, key);
}

void resolve_sort_keys(Resolver *resolver, Query *query, const Sentence *sentence) {
    if (sentence->keys.count) query->order_span = phrase_span(sentence->order_words);
    for (size_t i = 0; i < sentence->keys.count; i++)
        resolve_sort_key(resolver, query, &sentence->keys.items[i]);
}
