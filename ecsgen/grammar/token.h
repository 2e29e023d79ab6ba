/* The words of an annotation, each with its place in the header. */
#ifndef ECSGEN_GRAMMAR_TOKEN_H
#define ECSGEN_GRAMMAR_TOKEN_H

#include "base/text.h"
#include "model/declaration.h"

/* An identifier, a number, a literal in quotes, or one character of anything else. */
typedef struct {
    const char *text;
    size_t offset; /* in the annotation's text */
    Span span;
} Token;

typedef LIST(Token) TokenList;

/* Tokens in a row, within a list that someone else holds. */
typedef struct {
    const Token *items;
    size_t count;
} Phrase;

typedef LIST(Phrase) PhraseList;

/* A word that a wrapper macro supplied is placed in the wrapper's call or definition. */
Phrase annotation_tokens(const Annotation *annotation);

/* Splits at the commas that are outside all brackets. Empty parts, as after a last comma, are left out. */
PhraseList phrase_split(Phrase phrase);

/* These two take a phrase of at least one token. */
Span phrase_span(Phrase phrase);
const char *phrase_text(Phrase phrase);

bool token_is(const Token *token, const char *text);

#endif
