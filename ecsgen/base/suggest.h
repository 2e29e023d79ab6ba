/* "Did you mean": offer each known word, then ask for the closest. */
#ifndef ECSGEN_BASE_SUGGEST_H
#define ECSGEN_BASE_SUGGEST_H

#include <stddef.h>

/* Start with {.word = misspelt}. */
typedef struct {
    const char *word;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* The end of a message: "; did you mean 'best'?", or `otherwise`. */
const char *suggestion_text(const Suggestion *suggestion, const char *otherwise);

#endif
