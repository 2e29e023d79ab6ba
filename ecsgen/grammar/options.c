#include "grammar/options.h"

#include "base/suggest.h"

typedef enum {
    TAKES_NOTHING,
    TAKES_NAME,
    TAKES_NAMES,         /* one or more; the option may be repeated */
    TAKES_NAMES_OR_NONE, /* likewise */
    TAKES_PATHS,         /* likewise; each is names with dots between */
    TAKES_TYPE_AND_NAME, /* the option may be repeated */
    TAKES_INITIALIZER,
    TAKES_BARE_NAME /* without brackets; the option may be repeated */
} Form;

enum {
    ON_COMPONENT = 1U << ANNOTATION_COMPONENT,
    ON_TAG = 1U << ANNOTATION_TAG,
    ON_RELATIONS = 1U << ANNOTATION_RELATION | 1U << ANNOTATION_RELATION_TAG,
    ON_DATA = ON_COMPONENT | 1U << ANNOTATION_RELATION | 1U << ANNOTATION_RESOURCE,
    ON_TYPES = ON_DATA | ON_TAG | ON_RELATIONS,
    ON_MESSAGE = 1U << ANNOTATION_MESSAGE,
    ON_BUNDLE = 1U << ANNOTATION_BUNDLE,
    ON_SYSTEM = 1U << ANNOTATION_SYSTEM
};

typedef struct {
    const char *word;
    unsigned annotations;
    Form form;
    const char *example;
} Rule;

static const Rule rules[OPTION_COUNT] = {
    [OPTION_SYMMETRIC] = {"symmetric", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_EXCLUSIVE] = {"exclusive", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_ACYCLIC] = {"acyclic", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_TREE] = {"tree", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_CASCADE] = {"cascade", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_FRAGMENTING] = {"fragmenting", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_INHERITS] = {"inherits", ON_RELATIONS, TAKES_NOTHING, NULL},
    [OPTION_REQUIRES] = {"requires", ON_COMPONENT | ON_TAG | ON_RELATIONS, TAKES_NAMES, "requires(A, B)"},
    [OPTION_DEFAULT] = {"default", ON_DATA, TAKES_INITIALIZER, "default(.x = 1)"},
    [OPTION_TOGGLE] = {"toggle", ON_COMPONENT | ON_TAG, TAKES_NOTHING, NULL},
    [OPTION_SHARED] = {"shared", ON_COMPONENT, TAKES_NOTHING, NULL},
    [OPTION_TRACKED] = {"tracked", ON_COMPONENT, TAKES_NOTHING, NULL},
    [OPTION_SPARSE] = {"sparse", ON_COMPONENT | ON_TAG, TAKES_NOTHING, NULL},
    [OPTION_DROP] = {"drop", ON_DATA, TAKES_NAME, "drop(function)"},
    [OPTION_COPY] = {"copy", ON_DATA, TAKES_NAME, "copy(function)"},
    [OPTION_WAS] = {"was", ON_TYPES, TAKES_PATHS, "was(OldName)"},
    [OPTION_TRANSIENT] = {"transient", ON_TYPES, TAKES_NOTHING, NULL},
    [OPTION_SKIP] = {"skip", ON_DATA, TAKES_PATHS, "skip(field, inner.field)"},
    [OPTION_FROM] = {"from", ON_DATA, TAKES_TYPE_AND_NAME, "from(OldStruct, function)"},
    [OPTION_KEEP] = {"keep", ON_MESSAGE, TAKES_INITIALIZER, "keep(64)"},
    [OPTION_HAS] = {"has", ON_BUNDLE, TAKES_BARE_NAME, "has Tag"},
    [OPTION_USES] = {"uses", ON_SYSTEM, TAKES_NAMES_OR_NONE, "uses(Query)"},
    [OPTION_READS] = {"reads", ON_SYSTEM, TAKES_NAMES_OR_NONE, "reads(A, B)"},
    [OPTION_WRITES] = {"writes", ON_SYSTEM, TAKES_NAMES_OR_NONE, "writes(A, B)"},
    [OPTION_SENDS] = {"sends", ON_SYSTEM, TAKES_NAMES, "sends(Message)"},
    [OPTION_RECEIVES] = {"receives", ON_SYSTEM, TAKES_NAMES, "receives(Message)"},
    [OPTION_AFTER] = {"after", ON_SYSTEM, TAKES_NAMES, "after(system)"},
    [OPTION_BEFORE] = {"before", ON_SYSTEM, TAKES_NAMES, "before(system)"},
    [OPTION_IN] = {"in", ON_SYSTEM, TAKES_NAMES, "in(schedule)"},
    [OPTION_WHEN] = {"when", ON_SYSTEM, TAKES_NAME, "when(function)"},
    [OPTION_PARALLEL] = {"parallel", ON_SYSTEM, TAKES_NOTHING, NULL},
    [OPTION_MAIN_THREAD] = {"main_thread", ON_SYSTEM, TAKES_NOTHING, NULL},
    [OPTION_CREATES] = {"creates", ON_SYSTEM, TAKES_NOTHING, NULL},
};

static const struct {
    OptionKind one, other;
    const char *reason;
} exclusions[] = {
    {OPTION_SYMMETRIC, OPTION_ACYCLIC, "a symmetric pair has no direction"},
    {OPTION_SYMMETRIC, OPTION_TREE, "a symmetric pair has no direction"},
    {OPTION_SYMMETRIC, OPTION_CASCADE, "a symmetric pair has no direction"},
    {OPTION_SYMMETRIC, OPTION_FRAGMENTING, "a symmetric pair has no source whose archetype could hold it"},
    {OPTION_TREE, OPTION_FRAGMENTING, "archetypes cannot keep children in order"},
    {OPTION_INHERITS, OPTION_CASCADE, "instances would count as parts of their prefab"},
    {OPTION_SHARED, OPTION_TOGGLE, "an instance has no switch for a value that is its prefab's"},
    {OPTION_TOGGLE, OPTION_SPARSE, "a sparse type is cheap to add and remove, and has no switch"},
    {OPTION_DEFAULT, OPTION_DROP, "a value that is dropped starts as all zeros"},
    {OPTION_PARALLEL, OPTION_MAIN_THREAD, "shares run on every thread"},
    {OPTION_PARALLEL, OPTION_RECEIVES, "every share would get the same messages"},
    {OPTION_PARALLEL, OPTION_CREATES, "new ids would depend on the number of threads"},
};

static bool applies(const Rule *rule, AnnotationKind kind) {
    return (rule->annotations >> kind & 1U) != 0;
}

/* NULL, and reported, unless the annotation has such an option. */
static const Rule *find_rule(const Token *word, AnnotationKind kind, Report *report) {
    Suggestion suggestion = {.word = word->text};
    StringList known = {0};
    for (const Rule *rule = rules; rule < rules + OPTION_COUNT; rule++)
        if (applies(rule, kind) && token_is(word, rule->word)) return rule;
    for (const Rule *rule = rules; rule < rules + OPTION_COUNT; rule++) {
        if (!applies(rule, kind)) continue;
        suggestion_offer(&suggestion, rule->word);
        LIST_PUSH(known, rule->form == TAKES_BARE_NAME ? "only 'has Tag'" : rule->word);
    }
    const char *choices =
        string_format("; it takes %s", known.count ? string_join(&known, " and ") : "only a name");
    report_error(report, word->span, "%s has no option '%s'%s", annotation_macro(kind), word->text,
                 suggestion_text(&suggestion, choices));
    return NULL;
}

/* How many tokens the brackets at the start of a phrase take up; 0 if there are none, or they stay open. */
static size_t bracketed_count(Phrase phrase) {
    size_t depth = 0;
    if (!phrase.count || !token_is(phrase.items, "(")) return 0;
    for (size_t i = 0; i < phrase.count; i++) {
        depth += token_is(&phrase.items[i], "(");
        depth -= token_is(&phrase.items[i], ")");
        if (!depth) return i + 1;
    }
    return 0;
}

/* names: NAME {"," NAME}. Returns the token that does not fit, or NULL. */
static const Token *parse_names(Phrase phrase, bool only_one, TokenList *names) {
    PhraseList parts = phrase_split(phrase);
    for (size_t i = 0; i < parts.count; i++) {
        const Token *name = parts.items[i].items;
        if (!is_identifier(name->text) || (only_one && i)) return name;
        if (parts.items[i].count > 1) return name + 1;
        LIST_PUSH(*names, *name);
    }
    return NULL;
}

/* paths: NAME {"." NAME} {"," NAME {"." NAME}} */
static const Token *parse_paths(Phrase phrase, TokenList *paths) {
    PhraseList parts = phrase_split(phrase);
    for (size_t i = 0; i < parts.count; i++) {
        Phrase path = parts.items[i];
        Text text = {0};
        for (size_t k = 0; k < path.count; k++) {
            const Token *token = &path.items[k];
            if (k % 2 ? !token_is(token, ".") || k + 1 == path.count : !is_identifier(token->text))
                return token;
            text_add(&text, token->text);
        }
        LIST_PUSH(*paths, (Token){text.bytes, path.items->offset, phrase_span(path)});
    }
    return NULL;
}

/* type_and_name: ["struct" | "union" | "enum"] NAME "," NAME. Gives both names or neither. */
static const Token *parse_type_and_name(Phrase phrase, TokenList *names) {
    const Token *first = phrase.items;
    if (phrase.count && (token_is(first, "struct") || token_is(first, "union") || token_is(first, "enum")))
        phrase = (Phrase){first + 1, phrase.count - 1};
    const Token *wrong = parse_names(phrase, false, names);
    if (!wrong && names->count > 2) return &names->items[2];
    if (names->count < 2) names->count = 0;
    return wrong;
}

/* option: WORD | WORD NAME | WORD "(" (names | paths | type_and_name | initializer) ")" */
static bool parse_arguments(const Rule *rule, Phrase option, TokenList *arguments, Report *report) {
    const Token *word = option.items, *wrong = NULL;
    Phrase rest = {word + 1, option.count - 1};
    size_t used = bracketed_count(rest);

    if (rule->form == TAKES_NOTHING) {
        if (used) {
            report_error(report, rest.items->span, "'%s' takes no arguments", rule->word);
            return false;
        }
    } else if (rule->form == TAKES_BARE_NAME) {
        used = rest.count > 0;
        wrong = parse_names((Phrase){rest.items, used}, true, arguments);
    } else if (rule->form == TAKES_INITIALIZER) {
        for (size_t i = 1; i + 1 < used; i++) LIST_PUSH(*arguments, rest.items[i]);
    } else if (used && rule->form == TAKES_PATHS) {
        wrong = parse_paths((Phrase){rest.items + 1, used - 2}, arguments);
    } else if (used && rule->form == TAKES_TYPE_AND_NAME) {
        wrong = parse_type_and_name((Phrase){rest.items + 1, used - 2}, arguments);
    } else if (used) {
        wrong = parse_names((Phrase){rest.items + 1, used - 2}, rule->form == TAKES_NAME, arguments);
    }

    bool may_be_empty = rule->form == TAKES_NOTHING || (rule->form == TAKES_NAMES_OR_NONE && used);
    if (wrong)
        report_error(report, wrong->span, "unexpected '%s'; write %s", wrong->text, rule->example);
    else if (!arguments->count && !may_be_empty)
        report_error(report, word->span, "'%s' is incomplete; write %s", rule->word, rule->example);
    else if (used < rest.count)
        report_error(report, rest.items[used].span, "expected ',' before '%s'", rest.items[used].text);
    else
        return true;
    return false;
}

static void parse_option(Phrase phrase, AnnotationKind kind, Options *options, Report *report) {
    const Rule *rule = find_rule(phrase.items, kind, report);
    TokenList arguments = {0};
    if (!rule || !parse_arguments(rule, phrase, &arguments, report)) return;

    Option *option = &options->of[rule - rules];
    bool stands_once =
        rule->form == TAKES_NOTHING || rule->form == TAKES_NAME || rule->form == TAKES_INITIALIZER;
    if (option->given && stands_once) {
        report_error(report, phrase.items->span, "'%s' is given twice", rule->word);
        report_note(report, option->span, "it is first given here");
        return;
    }
    option->given = true;
    option->span = phrase.items->span;
    for (size_t i = 0; i < arguments.count; i++) LIST_PUSH(option->arguments, arguments.items[i]);
}

static void check_exclusions(Options *options, Report *report) {
    for (size_t i = 0; i < COUNT_OF(exclusions); i++) {
        OptionKind early = exclusions[i].one, late = exclusions[i].other;
        if (!options->of[early].given || !options->of[late].given) continue;
        if (options->of[early].span.offset > options->of[late].span.offset) {
            early = exclusions[i].other;
            late = exclusions[i].one;
        }
        report_error(report, options->of[late].span, "'%s' does not go with '%s': %s", rules[late].word,
                     rules[early].word, exclusions[i].reason);
        report_note(report, options->of[early].span, "'%s' is given here", rules[early].word);
    }
}

/* `has A, B` is short for `has A, has B`. */
static bool continues_has(Phrase phrase, const Options *options) {
    return options->of[OPTION_HAS].given && phrase.count == 1 && is_identifier(phrase.items->text) &&
           !token_is(phrase.items, "has");
}

/* options: [NAME ","] option {"," option} */
const Options *options_parse(const Annotation *annotation, Report *report) {
    Options *options = NEW(Options);
    PhraseList parts = phrase_split(annotation_tokens(annotation));
    for (size_t i = annotation_stands_alone(annotation->kind); i < parts.count; i++) {
        if (continues_has(parts.items[i], options))
            LIST_PUSH(options->of[OPTION_HAS].arguments, *parts.items[i].items);
        else
            parse_option(parts.items[i], annotation->kind, options, report);
    }
    check_exclusions(options, report);
    return options;
}

const Token *options_parse_name(const Annotation *annotation, Report *report) {
    Phrase tokens = annotation_tokens(annotation);
    const char *macro = annotation_macro(annotation->kind);
    if (!tokens.count || !is_identifier(tokens.items->text)) {
        report_error(report, tokens.count ? tokens.items->span : annotation->span,
                     "%s starts with a name: %s(Name);", macro, macro);
        return NULL;
    }
    if (tokens.count > 1 && !token_is(&tokens.items[1], ","))
        report_error(report, tokens.items[1].span, "expected ',' before '%s'", tokens.items[1].text);
    return tokens.items;
}
