#include "tokens.h"

#include <string.h>

enum { MAX_TOKENS = 1 << 22 };

static bool live[MAX_TOKENS];
static unsigned last;
static size_t live_count, bad_drops;

unsigned token_new(void) {
    live[++last] = true;
    live_count++;
    return last;
}

bool token_live(unsigned token) {
    return token <= last && live[token];
}

void token_drop(unsigned token) {
    if (token_live(token)) {
        live[token] = false;
        live_count--;
    } else if (token) {
        bad_drops++;
    }
}

size_t tokens_live(void) {
    return live_count;
}

bool tokens_settle(void) {
    bool settled = !live_count && !bad_drops;
    memset(live, 0, (last + 1) * sizeof *live);
    live_count = bad_drops = last = 0;
    return settled;
}
