/* A system: a function, what it touches, and when it runs. */
#ifndef ECSGEN_MODEL_SYSTEM_H
#define ECSGEN_MODEL_SYSTEM_H

#include <stdbool.h>

#include "model/query.h"

/* All that a system does with one type. Writing includes reading. */
typedef struct {
    Type *type;
    bool writes;              /* through a query's pointer, or by writes(T) */
    bool listed_in_reads;     /* reads(T) */
    bool listed_in_writes;    /* writes(T); in a parallel system that covers queued calls only */
    bool sends, receives;     /* a message, which is never written */
    const Query *first_query; /* the first that writes it, or else that reads it; NULL if none does */
    Span span;                /* the word in the annotation that gives the strongest access */
} Access;

/* Whether it looks at the values, and does not write them. */
bool access_only_reads(const Access *access);

/* Whether two systems with these accesses to one type must be kept apart. */
bool accesses_conflict(const Access *a, const Access *b);

/* That of eg_run. */
#define DEFAULT_SCHEDULE ""

typedef struct {
    const char *name;
    Span span;
} ScheduleName;

typedef struct System System;

typedef struct {
    System *system; /* of any module; in one of the same schedules */
    Span span;
} SystemLink;

typedef LIST(SystemLink) SystemLinkList;

struct System {
    const char *name; /* of `void name(eg_world *)`, with an eg_share too just if it is parallel */
    const char *doc;  /* as a Type's */
    const Module *module;
    Span span;
    size_t index;    /* in Schema.systems */
    size_t position; /* among all declarations, as they stand in the headers */

    LIST(ScheduleName) schedules; /* in(...), each once; or else DEFAULT_SCHEDULE alone */
    const char *condition;        /* when(condition), or NULL */
    bool parallel;                /* it is shared out by queries[0], which is there */
    bool main_thread, creates;

    bool declares_access;  /* it says uses, reads, writes, sends or receives, even of nothing; otherwise it
                              runs alone */
    LIST(Query *) queries; /* uses(...), in order; of any module */
    LIST(Access) access;   /* each type once */
    SystemLinkList after, before;
};

/* The options that are set, of those without arguments. */
StringList system_flag_names(const System *system);

/* The types that it writes, or those that it only reads. */
TypeList system_types(const System *system, bool written);

/* The messages that it sends, or those that it receives. */
TypeList system_messages(const System *system, bool sent);

bool system_uses(const System *system, const Query *query);
bool system_is_in(const System *system, const char *schedule);

/* The names in its in(...). */
StringList system_schedule_names(const System *system);
bool systems_share_schedule(const System *a, const System *b);

#endif
