#include "facts.h"

#include <stdlib.h>

void facts_add(facts *list, fact item) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 4 * list->capacity : 16;
        fact *items = realloc(list->items, list->capacity * sizeof item);
        if (!items) abort();
        list->items = items;
    }
    list->items[list->count++] = item;
}

void facts_free(facts *list) {
    free(list->items);
    *list = (facts){0};
}

static int order(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

static int from_order(const void *left, const void *right) {
    return order(((const fact *)left)->from, ((const fact *)right)->from);
}

int fact_order(const void *left, const void *right) {
    const fact *a = left, *b = right;
    if (a->from != b->from) return order(a->from, b->from);
    if (a->type != b->type) return order(a->type, b->type);
    if (a->to != b->to) return order(a->to, b->to);
    if (a->kind != b->kind) return order(a->kind, b->kind);
    if (a->event != b->event) return order(a->event, b->event);
    return order(a->previous, b->previous);
}

void facts_sort(facts *list) {
    if (list->count > 1) qsort(list->items, list->count, sizeof(fact), fact_order);
}

fact *facts_find(const facts *list, fact wanted) {
    return list->count ? bsearch(&wanted, list->items, list->count, sizeof wanted, fact_order) : NULL;
}

fact *facts_find_from(const facts *list, eg_entity from) {
    fact wanted = {.from = from};
    return list->count ? bsearch(&wanted, list->items, list->count, sizeof wanted, from_order) : NULL;
}
