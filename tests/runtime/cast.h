/* Eight entities with letters for names, so that rows and events can be compared as text. */
#ifndef RUNTIME_CAST_H
#define RUNTIME_CAST_H

#include "support/runner.h"

extern eg_entity A, B, C, D, E, F, G, H;

/* Creates A to H, and empties the journal. */
void cast(eg_world *world);

/* '?' for any other entity. */
char letter(eg_entity entity);

eg_entity dead_entity(eg_world *world);

/* A list of children, as the two arguments of a `_children` call. */
#define LIST(...) (eg_entity[]){__VA_ARGS__}, LENGTH(((eg_entity[]){__VA_ARGS__}))

/* The journal is a line of words. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);
void note_entity(eg_entity entity);
void note_pair(eg_entity from, eg_entity to);
/* "+A", "=AB", "-AB" or ">ABC", after the prefix. The last letter of a move is the previous target. */
void note_event(const char *prefix, eg_event_kind kind, eg_entity from, eg_entity to, eg_entity previous);

/* Returns the journal and empties it. */
const char *take_notes(bool sorted);

#define assert_notes(expected) assert_string_equal(take_notes(false), expected)
#define assert_sorted_notes(expected) assert_string_equal(take_notes(true), expected)

/* Defines on_T, an observer that notes each event. Its context is NULL or a prefix. */
#define NOTE_COMPONENT_EVENTS(T)                                                \
    static void on_##T(eg_world *world, const T##_event *event, void *prefix) { \
        (void)world;                                                            \
        note_event(prefix, event->kind, event->entity, EG_NONE, EG_NONE);       \
    }
#define NOTE_RELATION_EVENTS(R)                                                   \
    static void on_##R(eg_world *world, const R##_event *event, void *prefix) {   \
        (void)world;                                                              \
        note_event(prefix, event->kind, event->from, event->to, event->previous); \
    }

#endif
