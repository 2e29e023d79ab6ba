/* Types whose sizes or signs depend on the platform. */
#pragma once
#include <ecsgen/schema.h>

#ifdef WIDE
enum { STEPS = 6 };
#else
enum { STEPS = 2 };
#endif

typedef enum { SAY, WALK, WAIT } Verb;

EG_COMPONENT()
typedef struct {
    Verb verb;
    Verb last : 2;
    enum { LEFT = -1, RIGHT = 1 } side;
    size_t count;
    EG_SWITCH(verb)
    union {
        EG_CASE(SAY) EG_TRANSIENT const char *words;
        EG_CASE(WAIT) long ticks;
    };
} Order;

EG_COMPONENT()
typedef struct {
    union {
        struct {
            int32_t steps[STEPS];
#ifdef PADDED
            char last;
#endif
        };
        int32_t first;
    };
} Path;
