/* Each macro that is tested here is given to the compiler alone, which must then stop and name the type. */
#pragma once
#include <ecsgen/schema.h>

#ifdef __TINYC__
#define _Atomic /* NOLINT(bugprone-reserved-identifier): it has none */
#endif

#ifdef Wrapped_BY_MACRO
#define EXTRA(name) char name;
#else
#define EXTRA(name)
#endif

#ifdef Order_IN_UNION
#define NAMED int64_t wide;
#else
#define NAMED
#endif

#ifdef Order_IN_ANONYMOUS
#define ANONYMOUS int path[4];
#else
#define ANONYMOUS
#endif

#ifdef Counter_BESIDE_ATOMIC
#define PEAK int peak;
#else
#define PEAK
#endif

#ifdef Speed_AS_INTEGER
typedef int32_t Real;
#elif defined(Speed_AS_POINTER)
typedef void *Real;
#elif defined(Speed_AS_STRUCT)
typedef struct {
    int32_t fixed;
} Real;
#else
typedef float Real;
#endif

#ifdef Payload_OUTGROWN
enum { LETTERS = 16 };
#else
enum { LETTERS = 2 };
#endif

#ifdef Window_AS_INTEGER
typedef uintptr_t Handle;
#else
typedef void *Handle;
#endif

#ifdef typedef_OF_ID
typedef eg_entity Owner;
#else
typedef uint64_t Owner;
#endif

#ifdef annotation_BY_MACRO
#define CACHED
#else
#define CACHED EG_TRANSIENT
#endif

#ifdef WIDE
enum { SLOTS = 4 };
#undef EG_TRANSIENT
#define EG_TRANSIENT
#else
enum { SLOTS = 2 };
#endif

EG_COMPONENT()
typedef struct {
#ifdef Hero_FIRST
    char first;
#endif
    char name[3];
#if defined(Hero_IN_PADDING) /* between \
                                two lines */
    char gap;
#endif
    int health;
    struct {
        short count;
        char kind;
#ifdef Hero_IN_ARRAY
        char quality;
#endif
    } slots[SLOTS];
    union {
        float height;
#if 0
        int never;
#elif defined(Hero_IN_UNION)
        int depth;
#endif
    };
    unsigned flag : 1;
#ifndef Hero_LAST_BIT
#else
    unsigned last : 1;
#endif
} Hero;

EG_COMPONENT()
typedef struct {
    char a;
    EXTRA(b)
    int c;
} Wrapped;

EG_COMPONENT()
typedef struct {
    union {
        int count;
        NAMED
    } amount;
    union {
        short steps[SLOTS];
        ANONYMOUS
    };
} Order;

EG_COMPONENT()
typedef struct {
    _Atomic int now;
    PEAK
} Counter;

EG_COMPONENT()
typedef union {
    int number;
    char letters[LETTERS];
} Payload;

EG_COMPONENT()
typedef Real Speed;

EG_COMPONENT()
typedef enum {
    CALM,
#ifdef Mood_CONSTANT
    ANGRY,
#endif
} Mood;

EG_COMPONENT()
typedef struct {
    Owner owner;
    CACHED Handle handle;
#ifndef Window_SAVES_WIDTH
    EG_TRANSIENT
#endif
    int width;
} Window;

EG_BUNDLE()
typedef struct {
    Speed speed;
#ifdef Recruit_MEMBER
    Mood mood;
#endif
} Recruit;

EG_QUERY()
typedef struct {
    Speed *speed;
#ifdef Movers_FIELD
    Mood *mood;
#endif
} Movers;

#ifdef annotation_OF_SYSTEM
EG_SYSTEM()
void draw_boxes(eg_world *world);
#endif

/* The condition holds only after this, so no compiler sees the tag. */
#ifdef LATER
EG_TAG(Late);
#endif
#define LATER
