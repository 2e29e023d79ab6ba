/* The clauses of EG_QUERY. Names in them are not looked up here. */
#ifndef ECSGEN_GRAMMAR_CLAUSES_H
#define ECSGEN_GRAMMAR_CLAUSES_H

#include "base/report.h"
#include "grammar/token.h"
#include "model/query.h"

/* A Clause, with words in the place of subjects and types. What is absent is NULL. */
typedef struct {
    ClauseKind kind;
    const Token *from, *to; /* without `from` it speaks of `self`; either may be the word `any` */
    TokenList terms;
    const Token *relation;
    const Token *maybe, *reach_word;
    Reach reach;
    Phrase binding; /* what follows `as` */
    Phrase whole;
} WrittenClause;

/* A key of `order by`. */
typedef struct {
    Phrase path;
    bool descending;
} WrittenKey;

typedef struct {
    LIST(WrittenClause) clauses;
    LIST(WrittenKey) keys;
    PhraseList inactive; /* each `a may be inactive` */
    Order order;
    Ways ways;
    Phrase order_words, ways_words;
    const Token *watched;
} Sentence;

/* A clause with a fault is reported, and left out. A keyword may serve as a name if it is a key of
 * `known_names`, which may gain some. `relations` has the names that could stand for one. */
Sentence clauses_parse(const Annotation *annotation, Map *known_names, const Map *relations, Report *report);

#endif
