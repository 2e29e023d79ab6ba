#include "inputs.h"

static uint32_t below(uint64_t *seed, uint32_t limit) {
    *seed += 0x9e3779b97f4a7c15u;
    return (uint32_t)((mix(*seed) >> 32) * limit >> 32);
}

uint32_t *input_samples(uint32_t limit, uint32_t take, int rounds) {
    uint64_t seed = 1;
    uint32_t *deck = ARRAY(uint32_t, limit), *samples = ARRAY(uint32_t, take * rounds);
    for (uint32_t i = 0; i < limit; i++) deck[i] = i;
    for (uint32_t k = 0; k < take * rounds; k++) {
        uint32_t i = k % take, j = i + below(&seed, limit - i);
        samples[k] = deck[j];
        deck[j] = deck[i];
        deck[i] = samples[k];
    }
    return samples;
}

uint32_t *input_shuffle(uint32_t count) {
    return input_samples(count, count, 1);
}

uint32_t *input_churn(uint32_t count) {
    return input_samples(count, count, 2) + count;
}

uint32_t *input_choices(uint32_t options) {
    uint64_t seed = 2;
    uint32_t *choices = ARRAY(uint32_t, NODES);
    for (uint32_t i = 0; i < NODES; i++) choices[i] = below(&seed, options);
    return choices;
}

uint32_t *input_parents(uint32_t nodes) {
    uint64_t seed = 3;
    uint32_t *parents = ARRAY(uint32_t, nodes);
    for (uint32_t i = 0; i < nodes; i++) parents[i] = IS_ROOT(i) ? NONE : i - 1 - below(&seed, i % TREE_SIZE);
    return parents;
}

static uint32_t node_outside(uint64_t *seed, const uint32_t *parents, uint32_t subtree) {
    for (;;) {
        uint32_t node = below(seed, NODES), up = node;
        while (up != NONE && up != subtree) up = parents[up];
        if (up == NONE) return node;
    }
}

Pair *input_moves(bool any_parent) {
    uint64_t seed = 4;
    uint32_t *links = input_samples(LINKS, MOVES, passes + 1), *parents = input_parents(NODES);
    Pair *moves = ARRAY(Pair, MOVES * (passes + 1));
    for (int k = 0; k < MOVES * (passes + 1); k++) {
        uint32_t node = links[k] + links[k] / (TREE_SIZE - 1) + 1;
        parents[node] = any_parent ? node_outside(&seed, parents, node) : below(&seed, TREES) * TREE_SIZE;
        moves[k] = (Pair){node, parents[node]};
    }
    return moves;
}

static Pair either_order(uint64_t *seed, Pair pair) {
    return below(seed, 2) ? (Pair){pair.b, pair.a} : pair;
}

/* Never repeats: each body steps through distinct gaps below BODIES / 2. */
static Pair fresh_pair(uint64_t *seed, uint32_t *used) {
    uint32_t a = below(seed, BODIES);
    uint32_t gap = 1 + (uint32_t)((mix(a) >> 32) + 7919 * used[a]++) % (BODIES / 2 - 1);
    return either_order(seed, (Pair){a, (a + gap) % BODIES});
}

Contacts input_contacts(void) {
    uint64_t seed = 5;
    int changes = CHURN * (passes + 1);
    uint32_t *used = ARRAY(uint32_t, BODIES), *slots = input_samples(CONTACTS, CHURN, passes + 1);
    Pair *live = ARRAY(Pair, CONTACTS);
    Contacts contacts = {ARRAY(Pair, CONTACTS), ARRAY(Pair, changes), ARRAY(Pair, changes)};
    for (int i = 0; i < CONTACTS; i++) live[i] = contacts.initial[i] = fresh_pair(&seed, used);
    for (int k = 0; k < changes; k++) {
        contacts.drop[k] = either_order(&seed, live[slots[k]]);
        contacts.add[k] = live[slots[k]] = fresh_pair(&seed, used);
    }
    return contacts;
}

Pair *input_springs(void) {
    Pair *springs = ARRAY(Pair, SPRINGS), *next = springs;
    for (uint32_t i = 0; i < PARTICLES; i++) {
        if (i % GRID < GRID - 1) *next++ = (Pair){i, i + 1};
        if (i / GRID < GRID - 1) *next++ = (Pair){i, i + GRID};
    }
    return springs;
}
