/* Lists of things that are expected: rows of a loop, events, what a change takes away. */
#ifndef MODEL_FACTS_H
#define MODEL_FACTS_H

#include "types.h"

/* A component of `from`, a pair, or an entity tag (`kind`) of `from`. Unused ids are EG_NONE. */
typedef struct {
    eg_event_kind event;
    type_index type;
    eg_entity from, kind, to, previous;
    bool taken; /* the real world has shown it */
} fact;

typedef struct {
    fact *items;
    size_t count, capacity;
} facts;

void facts_add(facts *list, fact item);
void facts_free(facts *list);

static inline const fact *facts_end(const facts *list) {
    return list->count ? list->items + list->count : list->items;
}

/* Sorts by `from` first, for the two calls below. */
void facts_sort(facts *list);
fact *facts_find(const facts *list, fact wanted);
fact *facts_find_from(const facts *list, eg_entity from);

static inline fact fact_turned(fact pair) {
    eg_entity from = pair.from;
    pair.from = pair.to;
    pair.to = from;
    return pair;
}

/* Ignores `taken`. */
int fact_order(const void *left, const void *right);

#endif
