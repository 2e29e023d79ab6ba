#include "grammar/token.h"

#include <ctype.h>
#include <string.h>

bool token_is(const Token *token, const char *text) {
    return string_equal(token->text, text);
}

/* Past spaces, comments and the backslashes that join lines. */
static const char *skip_blank(const char *at) {
    for (;;) {
        if (isspace((unsigned char)*at) || (at[0] == '\\' && (at[1] == '\n' || at[1] == '\r'))) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static const char *skip_token(const char *at) {
    char first = *at++;
    if (first == '"' || first == '\'') {
        while (*at && *at != first) at += at[0] == '\\' && at[1] ? 2 : 1;
        return *at ? at + 1 : at;
    }
    if (is_identifier_char(first))
        while (is_identifier_char(*at)) at++;
    return at;
}

/* Reads from `offset` to `end`, or with `one_call` only to the bracket that closes the first. */
static TokenList scan(const char *text, size_t offset, size_t end, bool one_call, Source *source) {
    TokenList tokens = {0};
    long depth = 0;
    for (const char *at = skip_blank(text + offset); *at && at < text + end; at = skip_blank(at)) {
        size_t start = (size_t)(at - text), size = (size_t)(skip_token(at) - at);
        LIST_PUSH(tokens, (Token){string_copy(at, size), start, {source, start, size}});
        depth += (*at == '(') - (*at == ')');
        if (one_call && depth <= 0) break;
        at += size;
    }
    return tokens;
}

/* The brackets after the macro's name, and all between them. */
static TokenList scan_call(Span name) {
    if (!name.source) return (TokenList){0};
    return scan(name.source->text, name.offset + name.size, name.source->size, true, name.source);
}

static bool is_written_out(const TokenList *tokens, const TokenList *call) {
    if (call->count != tokens->count + 2) return false;
    for (size_t i = 0; i < tokens->count; i++)
        if (!token_is(&tokens->items[i], call->items[i + 1].text)) return false;
    return true;
}

static bool place_among(Token *token, const TokenList *candidates) {
    for (size_t i = 0; i < candidates->count; i++) {
        if (!token_is(token, candidates->items[i].text)) continue;
        token->span = candidates->items[i].span;
        return true;
    }
    return false;
}

static void place_in_wrapper(TokenList *tokens, const TokenList *call, const Annotation *annotation) {
    Span wrapper = annotation->wrapper;
    TokenList definition = {0};
    if (wrapper.source)
        definition =
            scan(wrapper.source->text, wrapper.offset, wrapper.offset + wrapper.size, false, wrapper.source);
    for (size_t i = 0; i < tokens->count; i++) {
        Token *token = &tokens->items[i];
        bool placed =
            is_identifier(token->text) && (place_among(token, call) || place_among(token, &definition));
        if (!placed) token->span = annotation->span;
    }
}

Phrase annotation_tokens(const Annotation *annotation) {
    TokenList tokens = scan(annotation->text, 0, strlen(annotation->text), false, NULL);
    TokenList call = scan_call(annotation->span);
    if (is_written_out(&tokens, &call))
        for (size_t i = 0; i < tokens.count; i++) tokens.items[i].span = call.items[i + 1].span;
    else
        place_in_wrapper(&tokens, &call, annotation);
    return (Phrase){tokens.items, tokens.count};
}

PhraseList phrase_split(Phrase phrase) {
    PhraseList parts = {0};
    long depth = 0;
    for (size_t i = 0, start = 0; i <= phrase.count; i++) {
        if (i < phrase.count) {
            char c = phrase.items[i].text[0];
            depth += (strchr("([{", c) != NULL) - (strchr(")]}", c) != NULL);
            if (c != ',' || depth > 0) continue;
        }
        if (i > start) LIST_PUSH(parts, (Phrase){phrase.items + start, i - start});
        start = i + 1;
    }
    return parts;
}

Span phrase_span(Phrase phrase) {
    return span_join(phrase.items[0].span, phrase.items[phrase.count - 1].span);
}

const char *phrase_text(Phrase phrase) {
    Text text = {0};
    size_t end = phrase.items[0].offset;
    for (size_t i = 0; i < phrase.count; i++) {
        const Token *token = &phrase.items[i];
        if (token->offset > end) text_add_char(&text, ' ');
        text_add(&text, token->text);
        end = token->offset + strlen(token->text);
    }
    return text_string(&text);
}
