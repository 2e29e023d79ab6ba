#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { LONGEST_WORD = 64 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters added, dropped, replaced or swapped with a neighbour. Case is free. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_size; i++) cost[i][0] = i;
    for (size_t j = 0; j <= b_size; j++) cost[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        for (size_t j = 1; j <= b_size; j++) {
            size_t best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = smaller(best, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_size][b_size];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t size = strlen(suggestion->word), candidate_size = strlen(candidate);
    size_t allowed = size < 3 ? 0 : (size + 1) / 3;
    if (size > LONGEST_WORD || candidate_size > smaller(LONGEST_WORD, size + allowed) ||
        candidate_size + allowed < size || string_equal(candidate, suggestion->word))
        return;

    size_t distance = edit_distance(suggestion->word, size, candidate, candidate_size);
    if (distance > allowed || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}

const char *suggestion_text(const Suggestion *suggestion, const char *otherwise) {
    return suggestion->best ? string_format("; did you mean '%s'?", suggestion->best) : otherwise;
}
