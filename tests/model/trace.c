#include "trace.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define VERB_TEXT(verb) #verb,
static const char *const verb_names[] = {VERBS(VERB_TEXT)};

static void print_id(const char *label, eg_entity id) {
    if (id == EG_ANY)
        printf(" %sany", label);
    else if (id)
        printf(" %s%" PRIu32 "v%" PRIu64, label, (uint32_t)id, id >> 32);
}

void print_call(const call *c) {
    printf("%s %s", verb_names[c->verb], calls_of[c->type].name);
    print_id("a=", c->a);
    print_id("kind=", c->kind);
    print_id("b=", c->b);
    for (size_t i = 0; i < c->count; i++) print_id("", c->list[i]);
    print_id("link=", c->value.link);
    printf(" number=%" PRId32 " on=%d choice=%u\n", c->value.number, c->on, c->choice);
}

void print_fact(const char *what, const fact *f) {
    static const char *const events[] = {"", " (set)", " (removed)", " (moved)"};
    printf("%s %s%s", what, calls_of[f->type].name, events[f->event]);
    print_id("", f->from);
    print_id("kind=", f->kind);
    print_id("to=", f->to);
    print_id("previous=", f->previous);
    printf("\n");
}

void differ(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("The world differs from the model: ");
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    fflush(stdout);
    _Exit(1);
}
