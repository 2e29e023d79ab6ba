/* The options of every annotation but EG_QUERY. Names in them are not looked up here. */
#ifndef ECSGEN_GRAMMAR_OPTIONS_H
#define ECSGEN_GRAMMAR_OPTIONS_H

#include "base/report.h"
#include "grammar/token.h"

typedef enum {
    OPTION_SYMMETRIC,
    OPTION_EXCLUSIVE,
    OPTION_ACYCLIC,
    OPTION_TREE,
    OPTION_CASCADE,
    OPTION_FRAGMENTING,
    OPTION_INHERITS,
    OPTION_REQUIRES,
    OPTION_DEFAULT,
    OPTION_TOGGLE,
    OPTION_TRACKED,
    OPTION_SHARED,
    OPTION_SPARSE,
    OPTION_DROP,
    OPTION_COPY,
    OPTION_WAS,
    OPTION_TRANSIENT,
    OPTION_SKIP,
    OPTION_FROM,
    OPTION_KEEP,
    OPTION_HAS,
    OPTION_USES,
    OPTION_READS,
    OPTION_WRITES,
    OPTION_SENDS,
    OPTION_RECEIVES,
    OPTION_AFTER,
    OPTION_BEFORE,
    OPTION_IN,
    OPTION_WHEN,
    OPTION_PARALLEL,
    OPTION_MAIN_THREAD,
    OPTION_CREATES,
    OPTION_COUNT
} OptionKind;

typedef struct {
    bool given;
    Span span;           /* its word */
    TokenList arguments; /* the names in it, a path as one; or every token of a default */
} Option;

typedef struct {
    Option of[OPTION_COUNT];
} Options;

/* An option with a fault is reported, and left out. */
const Options *options_parse(const Annotation *annotation, Report *report);

/* The name that EG_MODULE, EG_TAG or EG_RELATION_TAG starts with; NULL, and reported, if it has none. */
const Token *options_parse_name(const Annotation *annotation, Report *report);

#endif
