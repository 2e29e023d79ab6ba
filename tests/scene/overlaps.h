/* Untagged unions of each kind. The first release saved unions-version-1.json from them. */
#ifndef TESTS_SCENE_OVERLAPS_H
#define TESTS_SCENE_OVERLAPS_H

#include <ecsgen/schema.h>

typedef struct {
    uint8_t slot;
    float seconds;
} Pause;

typedef struct {
    int32_t x, y;
} Step;

/* The first member that fills each union has padding where another has data. */
EG_COMPONENT()
typedef struct {
    union {
        Pause pause;
        Step step;
    } named;
    union {
        Pause rest;
        struct {
            uint32_t low;
            uint8_t high;
        } split;
    };
} Padded;

EG_COMPONENT(default(.place.raw = {7, 8, 9}))
typedef struct {
    union {
        float raw[3];
        struct {
            float x, y, z;
        };
    } place;
    union {
        struct {
            uint8_t red, green;
        };
        uint16_t both;
    };
} Filled;

EG_COMPONENT()
typedef struct {
    union {
        char five[5];
        int32_t four;
    };
    union {
        char bytes[5];
        int32_t number;
    } namesake;
    union {
        uint64_t bytes;
        double real;
    } count;
} Unfilled;

EG_COMPONENT()
typedef struct {
    union {
        unsigned three : 3;
        unsigned nine : 9;
    };
    union {
        unsigned low : 4;
        unsigned wide : 12;
    } named;
} Narrow;

EG_COMPONENT()
typedef union {
    EG_TRANSIENT void *loaded;
    uint64_t number;
} Image;

#endif
