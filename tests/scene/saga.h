/* Types of every kind. version-1.json was saved from them: add to them only what keeps that file loading. */
#ifndef TESTS_SCENE_SAGA_H
#define TESTS_SCENE_SAGA_H

#include "../support/stores.h"

#include <stdbool.h>
#include <stdint.h>

EITHER_COMPONENT()
typedef struct {
    float x, y;
} Position;

EG_COMPONENT(requires(Position), default(.x = 1, .y = 2))
typedef struct {
    float x, y;
} Velocity;

EG_COMPONENT(toggle, default(.points = 100, .most = 100), was(Life, Vigour))
typedef struct {
    int points EG_WAS(hp, amount);
    int most;
} Health;

/* Without padding, so that any bytes are a value. */
EITHER_COMPONENT()
typedef struct {
    int64_t i64;
    uint64_t u64;
    double real;
    float single;
    int32_t i32;
    uint32_t u32;
    int16_t i16;
    int8_t i8;
    uint8_t u8;
} Numbers;

EITHER_COMPONENT()
typedef struct {
    long double value;
} Precise;

typedef enum { CALM, ANGRY = 5, FURIOUS = 5, ASLEEP = -3 } Mood;

EITHER_COMPONENT()
typedef struct {
    Mood mood;
    bool awake;
    char letter;
    unsigned small : 3;
    int tilt : 5;
    bool lit : 1;
    Mood packed : 4;
    uint64_t wide : 60;
} Traits;

EITHER_COMPONENT()
typedef struct {
    char text[8];
    char lines[2][4];
} Label;

EITHER_COMPONENT()
typedef struct {
    int16_t cells[2][3];
    struct {
        eg_entity item;
        uint8_t count;
    } slots[2];
} Bag;

EITHER_COMPONENT()
typedef struct {
    uint8_t tiles[64];
    int64_t seeds[3];
} Map;

EITHER_COMPONENT()
typedef struct {
    union {
        float real;
        uint32_t bits;
    } either;
    union {
        bool flag;
        uint8_t byte;
    } tiny;
    union {
        char three[3];
        uint16_t two;
    } unfilled;
} Overlay;

EITHER_COMPONENT()
typedef struct {
    eg_entity entity;
} Target;

EITHER_COMPONENT()
typedef double Mass;

EITHER_COMPONENT()
typedef struct {
    _Alignas(64) int value;
} Aligned;

EITHER_COMPONENT_WITH(default(.cache = 7))
typedef struct {
    int kept;
    int cache EG_TRANSIENT;
    void *texture EG_TRANSIENT;
} Sprite;

EITHER_COMPONENT_WITH(transient)
typedef struct {
    void *handle;
} Voice;

EITHER_COMPONENT()
typedef struct {
    struct {
        const char *data;
    } parts[2];
} Script;

EITHER_TAG(Frozen, was(Iced));
EG_TAG(Glowing, toggle);

EG_RELATION_TAG(PartOf, tree, cascade, was(PieceOf));
EG_RELATION_TAG(Follows, acyclic);
EG_RELATION_TAG(Married, symmetric, exclusive);
EG_RELATION_TAG(Sees, transient);

EG_RELATION(tree)
typedef struct {
    int seat;
} Rides;

EG_RELATION(default(.amount = 1), requires(Position))
typedef struct {
    float amount;
    eg_entity witness;
} Likes;

EG_RELATION(symmetric)
typedef struct {
    float length;
} Rope;

EG_RELATION(fragmenting)
typedef struct {
    int rank;
} MemberOf;

EG_RESOURCE(default(.level = 1), was(Progress))
typedef struct {
    int level;
    eg_entity hero;
} Campaign;

EG_RESOURCE(transient)
typedef struct {
    void *window;
} Screen;

#endif
