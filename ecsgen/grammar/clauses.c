#include "grammar/clauses.h"

#include "base/suggest.h"

#include <ctype.h>

typedef struct {
    Phrase phrase;
    size_t at;
    unsigned names; /* a bit for each word that is read as a name, though it is spelt like a keyword */
    Report *report;
    bool failed; /* only a clause's first fault is reported */
} Parser;

static const char *const keywords[] = {"has",     "lacks", "changed", "is", "not", "maybe",
                                       "nearest", "deep",  "or",      "as", "any"};

/* The first of the keywords may follow a clause's subject. */
enum { VERB_COUNT = 6 };

/* How many of a clause's first words may be names that are spelt like keywords. */
enum { MOST_DOUBTFUL_WORDS = 10 };

static bool is_among_keywords(const char *word, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (string_equal(word, keywords[i])) return true;
    return false;
}

static bool is_keyword(const char *word) {
    return is_among_keywords(word, COUNT_OF(keywords));
}

static const Token *peek(const Parser *parser) {
    return parser->at < parser->phrase.count ? &parser->phrase.items[parser->at] : NULL;
}

/* The word to compare with keywords. Past the end, and for what is read as a name, it is empty. */
static const char *word_at(const Parser *parser, size_t at) {
    bool is_name = at < MOST_DOUBTFUL_WORDS && (parser->names >> at & 1U);
    return at < parser->phrase.count && !is_name ? parser->phrase.items[at].text : "";
}

static const Token *accept(Parser *parser, const char *word) {
    return string_equal(word_at(parser, parser->at), word) ? &parser->phrase.items[parser->at++] : NULL;
}

static void fail(Parser *parser, const Token *token, const char *message) {
    if (!parser->failed) report_error(parser->report, token->span, "%s", message);
    parser->failed = true;
}

static void fail_expecting(Parser *parser, const char *what) {
    const Token *token = peek(parser), *last = &parser->phrase.items[parser->phrase.count - 1];
    if (token)
        fail(parser, token, string_format("expected %s, not '%s'", what, token->text));
    else
        fail(parser, last, string_format("expected %s after '%s'", what, last->text));
}

static const Token *expect_name(Parser *parser, const char *what) {
    const Token *token = peek(parser);
    if (token && is_identifier(token->text) && !is_keyword(word_at(parser, parser->at)))
        return &parser->phrase.items[parser->at++];
    fail_expecting(parser, what);
    return NULL;
}

/* end: NAME | "any" */
static const Token *expect_end(Parser *parser) {
    const Token *any = accept(parser, "any");
    return any ? any : expect_name(parser, "a subject");
}

static bool is_any(const Token *token) {
    return token && token_is(token, "any");
}

/* `R b` and `R nearest b` speak of self, where `a R b` has a subject. */
static bool starts_with_subject(const Parser *parser) {
    size_t count = parser->phrase.count;
    if (is_any(parser->phrase.items)) return true;
    if (count < 2 || is_keyword(word_at(parser, 0))) return false;
    if (is_among_keywords(word_at(parser, 1), VERB_COUNT)) return true;
    return count > 2 && !is_keyword(word_at(parser, 1)) && !string_equal(word_at(parser, 2), "as");
}

/* test: ("has" | "changed") NAME {"or" NAME} | "lacks" NAME */
static void parse_test(Parser *parser, WrittenClause *clause, ClauseKind kind) {
    const Token *more = NULL;
    clause->kind = kind;
    do {
        if (more && kind == CLAUSE_LACKS)
            fail(parser, more, "'lacks' takes one type; to lack both, write two clauses");
        const Token *term = expect_name(parser, "a component or a tag");
        if (term) LIST_PUSH(clause->terms, *term);
    } while ((more = accept(parser, "or")));
}

/* distinct: "is" "not" NAME */
static void parse_distinct(Parser *parser, WrittenClause *clause) {
    clause->kind = CLAUSE_DISTINCT;
    if (!accept(parser, "not")) fail_expecting(parser, "'not'");
    clause->to = expect_name(parser, "a subject");
}

/* binding: "as" NAME ["." NAME] */
static void parse_binding(Parser *parser, WrittenClause *clause) {
    size_t start = parser->at;
    expect_name(parser, "a field");
    if (accept(parser, ".")) expect_name(parser, "a field");
    clause->binding = (Phrase){parser->phrase.items + start, parser->at - start};
}

static void check_pair(Parser *parser, const WrittenClause *clause, const Token *as) {
    const Token *any = is_any(clause->to) ? clause->to : is_any(clause->from) ? clause->from : NULL;
    const Token *modifier = clause->reach_word ? clause->reach_word : clause->maybe;
    bool negated = clause->kind == CLAUSE_NOT_PAIR;

    if (is_any(clause->from) && is_any(clause->to))
        fail(parser, any, "one end of a pair must be a subject, not 'any'");
    else if (negated && modifier)
        fail(parser, modifier, string_format("'%s' does not go with 'not'", modifier->text));
    else if (clause->maybe && clause->reach == REACH_DEEP)
        fail(parser, modifier, "'deep' does not go with 'maybe'");
    else if (any && modifier)
        fail(parser, any, string_format("'%s' needs a subject at each end, not 'any'", modifier->text));
    else if (as && (any || negated || clause->reach_word))
        fail(parser, as,
             string_format("'as' needs a single pair, and a clause with '%s' matches none",
                           negated ? "not" : (any ? any : modifier)->text));
}

/* pair: ["not" | "maybe"] NAME ["nearest" | "deep"] end [binding] */
static void parse_pair(Parser *parser, WrittenClause *clause) {
    clause->maybe = accept(parser, "maybe");
    clause->kind = accept(parser, "not") ? CLAUSE_NOT_PAIR : CLAUSE_PAIR;
    clause->relation = expect_name(parser, "a relation");
    if ((clause->reach_word = accept(parser, "nearest")))
        clause->reach = REACH_NEAREST;
    else if ((clause->reach_word = accept(parser, "deep")))
        clause->reach = REACH_DEEP;
    clause->to = expect_end(parser);

    const Token *as = accept(parser, "as");
    if (as) parse_binding(parser, clause);
    check_pair(parser, clause, as);
}

/* Words are left over, and a misspelt keyword is the likeliest reason. */
static void fail_leftover(Parser *parser) {
    for (size_t i = 0; i <= parser->at; i++) {
        const Token *token = &parser->phrase.items[i];
        Suggestion suggestion = {.word = token->text};
        if (is_keyword(token->text)) continue;
        for (size_t j = 0; j < COUNT_OF(keywords); j++) suggestion_offer(&suggestion, keywords[j]);
        if (suggestion.best && suggestion.word[0] == suggestion.best[0])
            fail(parser, token,
                 string_format("unknown word '%s'%s", token->text, suggestion_text(&suggestion, "")));
    }
    fail(parser, peek(parser), string_format("expected ',' before '%s'", peek(parser)->text));
}

/* clause: [end] (test | distinct | pair) */
static bool parse_clause(Phrase phrase, unsigned names, Sentence *sentence, Report *report) {
    Parser parser = {.phrase = phrase, .names = names, .report = report};
    WrittenClause clause = {.whole = phrase};
    if (starts_with_subject(&parser)) clause.from = expect_end(&parser);

    if (accept(&parser, "has"))
        parse_test(&parser, &clause, CLAUSE_HAS);
    else if (accept(&parser, "lacks"))
        parse_test(&parser, &clause, CLAUSE_LACKS);
    else if (accept(&parser, "changed"))
        parse_test(&parser, &clause, CLAUSE_CHANGED);
    else if (accept(&parser, "is"))
        parse_distinct(&parser, &clause);
    else
        parse_pair(&parser, &clause);

    if (is_any(clause.from) && !clause.relation)
        fail(&parser, clause.from, "'any' stands only at an end of a pair");
    if (peek(&parser)) fail_leftover(&parser);
    if (!parser.failed) LIST_PUSH(sentence->clauses, clause);
    return !parser.failed;
}

/* A subject may well be called `nearest`. A keyword is read as a name if the query knows such a name, and the
 * clause makes no sense otherwise. */
static void read_clause(Phrase phrase, const Map *known_names, Sentence *sentence, Report *report) {
    unsigned doubtful = 0;
    for (size_t i = 0; i < phrase.count && i < MOST_DOUBTFUL_WORDS; i++) {
        const Token *word = &phrase.items[i];
        if (is_keyword(word->text) && !is_any(word) && map_get(known_names, word->text)) doubtful |= 1U << i;
    }
    for (unsigned names = 0; doubtful && names <= doubtful; names++)
        if (!(names & ~doubtful) && parse_clause(phrase, names, sentence, &(Report){0})) return;
    parse_clause(phrase, 0, sentence, report);
}

static const struct {
    const char *text;
    Order order;
    Ways ways;
} modifiers[] = {{"parents first", ORDER_PARENTS_FIRST, WAYS_UNSAID},
                 {"children first", ORDER_CHILDREN_FIRST, WAYS_UNSAID},
                 {"once", ORDER_ANY, WAYS_ONCE},
                 {"both ways", ORDER_ANY, WAYS_BOTH}};

static bool say_once(Phrase *earlier, Phrase phrase, Report *report) {
    if (earlier->count) {
        report_error(report, phrase_span(phrase), "the query already says '%s'", phrase_text(*earlier));
        report_note(report, phrase_span(*earlier), "it says so here");
        return false;
    }
    *earlier = phrase;
    return true;
}

static void set_modifier(Sentence *sentence, size_t modifier, Phrase phrase, Report *report) {
    if (!say_once(modifiers[modifier].order ? &sentence->order_words : &sentence->ways_words, phrase, report))
        return;
    if (modifiers[modifier].order)
        sentence->order = modifiers[modifier].order;
    else
        sentence->ways = modifiers[modifier].ways;
}

/* modifier: "parents" "first" | "children" "first" | "once" | "both" "ways" | "watched".
 * Returns false if the phrase is neither one, nor a near miss, nor a lone word. */
static bool parse_modifier(Phrase phrase, Sentence *sentence, Report *report) {
    Suggestion suggestion = {.word = phrase_text(phrase)};
    if (string_equal(suggestion.word, "watched")) {
        if (sentence->watched) report_error(report, phrase_span(phrase), "the query already says 'watched'");
        sentence->watched = phrase.items;
        return true;
    }
    if (phrase.count == 1) suggestion_offer(&suggestion, "watched");
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        suggestion_offer(&suggestion, modifiers[i].text);
        if (!string_equal(suggestion.word, modifiers[i].text)) continue;
        set_modifier(sentence, i, phrase, report);
        return true;
    }
    /* With a capital it is more likely a relation and its target, as in `Parent first`. */
    bool near_miss = phrase.count <= 2 && suggestion.best && suggestion.best[0] == suggestion.word[0];
    bool lone_word = phrase.count == 1 && is_identifier(suggestion.word) && !is_keyword(suggestion.word);
    if (!near_miss && !lone_word) return false;
    const char *advice =
        string_format("; write 'has %s', or 'a %s b' for a relation", suggestion.word, suggestion.word);
    report_error(report, phrase_span(phrase), "'%s' is not a clause%s", suggestion.word,
                 suggestion_text(&suggestion, advice));
    return true;
}

static void expect_word(Parser *parser, bool is_right, const char *what) {
    if (is_right)
        parser->at++;
    else
        fail_expecting(parser, what);
}

/* key: NAME {"." NAME | "[" NUMBER "]"} ["descending"] */
static WrittenKey parse_key(Parser *parser) {
    size_t start = parser->at;
    expect_word(parser, peek(parser) && is_identifier(peek(parser)->text), "a field of the row");
    while (!parser->failed) {
        if (accept(parser, ".")) {
            expect_word(parser, peek(parser) && is_identifier(peek(parser)->text), "a member");
        } else if (accept(parser, "[")) {
            expect_word(parser, peek(parser) && isdigit((unsigned char)peek(parser)->text[0]), "a number");
            expect_word(parser, peek(parser) && token_is(peek(parser), "]"), "']'");
        } else {
            break;
        }
    }
    WrittenKey key = {.path = {parser->phrase.items + start, parser->at - start}};
    key.descending = accept(parser, "descending") != NULL;
    return key;
}

/* order: "order" "by" key {"then" key} */
static void parse_order_by(Phrase phrase, Sentence *sentence, Report *report) {
    Parser parser = {.phrase = phrase, .at = 2, .report = report};
    if (!say_once(&sentence->order_words, phrase, report)) return;
    do {
        WrittenKey key = parse_key(&parser);
        if (!parser.failed) LIST_PUSH(sentence->keys, key);
    } while (!parser.failed && accept(&parser, "then"));
    const Token *next = peek(&parser);
    if (next && token_is(next, "-"))
        fail(&parser, next, "a key's members follow a '.', even after a pointer");
    else if (next && token_is(next, "ascending"))
        fail(&parser, next, "a key is ascending unless it says 'descending'; drop this word");
    else if (next)
        fail_expecting(&parser, "'then', 'descending' or ','");
}

/* inactive: [NAME] "may" "be" "inactive" */
static void parse_inactive(Phrase phrase, size_t at, Sentence *sentence, Report *report) {
    Parser parser = {.phrase = phrase, .at = at + 2, .report = report};
    if (at && is_any(phrase.items))
        fail(&parser, phrase.items, "'any' may be inactive anyway; drop this clause");
    if (!accept(&parser, "inactive")) fail_expecting(&parser, "'inactive'");
    if (peek(&parser)) fail_expecting(&parser, "','");
    if (!parser.failed) LIST_PUSH(sentence->inactive, phrase);
}

static bool says(Phrase phrase, size_t at, const char *first, const char *second) {
    return at + 1 < phrase.count && token_is(&phrase.items[at], first) &&
           token_is(&phrase.items[at + 1], second);
}

/* `order by x` and `may be inactive` are pairs where `by` or `be` is a relation. False if the phrase is one,
 * or starts with neither. */
static bool parse_words(Phrase phrase, const Map *known_names, const Map *relations, Sentence *sentence,
                        Report *report) {
    bool orders = says(phrase, 0, "order", "by"), of_self = says(phrase, 0, "may", "be");
    if (!orders && !of_self && !says(phrase, 1, "may", "be")) return false;
    Sentence as_pair = {0};
    read_clause(phrase, known_names, &as_pair, &(Report){0});
    const Token *relation = as_pair.clauses.count ? as_pair.clauses.items->relation : NULL;
    if (relation && map_get(relations, relation->text)) return false;
    if (orders)
        parse_order_by(phrase, sentence, report);
    else
        parse_inactive(phrase, !of_self, sentence, report);
    return true;
}

/* Neither of these two starts a clause as a keyword, so there it is a subject. */
static bool starts_with_reach(Phrase phrase) {
    return token_is(phrase.items, "nearest") || token_is(phrase.items, "deep");
}

/* sentence: part {"," part}
 * part: order | inactive | modifier | clause */
Sentence clauses_parse(const Annotation *annotation, Map *known_names, const Map *relations, Report *report) {
    Sentence sentence = {0};
    PhraseList parts = phrase_split(annotation_tokens(annotation));
    for (size_t i = 0; i < parts.count; i++)
        if (starts_with_reach(parts.items[i])) map_put(known_names, parts.items[i].items->text, known_names);
    for (size_t i = 0; i < parts.count; i++)
        if (!parse_words(parts.items[i], known_names, relations, &sentence, report) &&
            !parse_modifier(parts.items[i], &sentence, report))
            read_clause(parts.items[i], known_names, &sentence, report);
    return sentence;
}
