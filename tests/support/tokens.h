/* Stand-ins for owned resources: a ledger that knows which tokens were dropped, and how often.
 * A schema's `drop` calls token_drop, and its `copy` token_new. Not thread-safe. */
#ifndef TESTS_SUPPORT_TOKENS_H
#define TESTS_SUPPORT_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

/* A new live token, never 0. */
unsigned token_new(void);

/* 0 is allowed, as `drop` must accept all zeros. */
void token_drop(unsigned token);

bool token_live(unsigned token);
size_t tokens_live(void);

/* Empties the ledger. True if every token was dropped exactly once. */
bool tokens_settle(void);

#endif
