/* A second module, with owned values and the rarer kinds of field. */
#ifndef TESTS_SCENE_EXTRA_H
#define TESTS_SCENE_EXTRA_H

#include <ecsgen/schema.h>

#include <stdint.h>

typedef struct Lease Lease;
typedef struct Licence Licence;
void lease_drop(Lease *lease);
void licence_drop(Licence *licence);

EG_COMPONENT(drop(lease_drop))
struct Lease {
    unsigned token;
};

EG_RESOURCE(drop(licence_drop))
struct Licence {
    int seats;
    unsigned token EG_TRANSIENT;
};

/* The other module has a type that once had this name. */
EG_COMPONENT()
typedef struct {
    int years;
} Life;

typedef enum __attribute__((packed)) { LOW, HIGH = 255 } Level;

EG_COMPONENT()
typedef struct __attribute__((packed)) {
    Level level;
    double unaligned;
    union {
        int32_t whole;
        int16_t half;
    };
    struct {
        uint8_t inner;
    };
    float vector __attribute__((vector_size(8)));
    char letter : 4;
    eg_entity narrow : 40;
} Rare;

#endif
