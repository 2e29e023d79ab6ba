#include "cast.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 64, WORD_SIZE = 32 };

eg_entity A, B, C, D, E, F, G, H;
static eg_entity *const members[] = {&A, &B, &C, &D, &E, &F, &G, &H};

static char words[MAX_WORDS][WORD_SIZE];
static size_t word_count;

void cast(eg_world *world) {
    for (size_t i = 0; i < LENGTH(members); i++) *members[i] = eg_create(world);
    word_count = 0;
}

char letter(eg_entity entity) {
    for (size_t i = 0; i < LENGTH(members); i++)
        if (*members[i] == entity) return (char)('A' + i);
    return '?';
}

eg_entity dead_entity(eg_world *world) {
    eg_entity entity = eg_create(world);
    assert_ok(eg_destroy(world, entity));
    return entity;
}

void note(const char *format, ...) {
    assert_true(word_count < MAX_WORDS);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words[word_count++], WORD_SIZE, format, arguments);
    va_end(arguments);
}

void note_entity(eg_entity entity) {
    note("%c", letter(entity));
}

void note_pair(eg_entity from, eg_entity to) {
    note("%c%c", letter(from), letter(to));
}

void note_event(const char *prefix, eg_event_kind kind, eg_entity from, eg_entity to, eg_entity previous) {
    static const char signs[] = {[EG_ADDED] = '+', [EG_SET] = '=', [EG_REMOVED] = '-', [EG_MOVED] = '>'};
    char letters[] = {letter(from), to ? letter(to) : '\0', previous ? letter(previous) : '\0', '\0'};
    note("%s%c%s", prefix ? prefix : "", signs[kind], letters);
}

static int word_order(const void *left, const void *right) {
    return strcmp(left, right);
}

const char *take_notes(bool sorted) {
    static char line[MAX_WORDS * WORD_SIZE + 1];
    if (sorted) qsort(words, word_count, WORD_SIZE, word_order);
    size_t length = 0;
    line[0] = '\0';
    for (size_t i = 0; i < word_count; i++)
        length += (size_t)snprintf(line + length, sizeof line - length, i ? " %s" : "%s", words[i]);
    word_count = 0;
    return line;
}
