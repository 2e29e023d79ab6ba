#pragma once
#include <ecsgen/schema.h>

typedef struct {
    uint8_t r, g, b;
} Paint;

#define SNOW ((Paint){250, 251, 255})
static const Paint coal = {1, 2, 3};

static inline Paint mixed(int r, int b) {
    return (Paint){.r = (uint8_t)r, .b = (uint8_t)b};
}

EG_COMPONENT(default(SNOW))
typedef Paint ByMacro;

EG_COMPONENT(default(coal))
typedef Paint ByConstant;

EG_COMPONENT(default(mixed(7, 9)))
typedef Paint ByCall;

EG_COMPONENT(default(SNOW))
typedef struct {
    Paint first, second;
} ByFirstMember;

/* The generator sees no members in these. */
typedef float Lanes __attribute__((vector_size(16)));
#define RAMP ((Lanes){1, 2, 3, 4})

EG_COMPONENT(default(RAMP))
typedef Lanes WholeVector;

EG_COMPONENT(default(5, 6, 7, 8))
typedef Lanes ListedVector;

/* Larger than the usual stack of 8 MiB. */
typedef struct {
    int seed;
    Paint tint;
    uint32_t cells[2200][1024];
} Land;

EG_RESOURCE(default(.seed = 7, .tint = mixed(4, 5), .cells[2199][1] = 3))
typedef Land Assigned;

EG_COMPONENT(default(8, {1, 2, 3}))
typedef Land Listed;

#define FLAT ((Land){.seed = 9})

EG_RESOURCE(default(FLAT))
typedef Land Whole;

EG_RESOURCE()
typedef struct {
    unsigned below : 5;
    const unsigned level : 9;
    unsigned above : 5;
    Land land;
} Sealed;
