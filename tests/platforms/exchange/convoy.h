#ifndef CONVOY_H
#define CONVOY_H

#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    char label[12];
    int16_t crates;
    double fuel;
    float speed;
    uint64_t serial;
} Truck;

EG_RELATION_TAG(Follows);

#endif
