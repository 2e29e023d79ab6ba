#ifndef BASE_H
#define BASE_H

#include <ecsgen/schema.h>

EG_MODULE(base);

EG_COMPONENT(default(.kilograms = 10))
typedef struct {
    int kilograms;
} Weight;

EG_COMPONENT(requires(Weight), default(.metres = 2))
typedef struct {
    int metres;
} Height;

EG_TAG(Unnamed);

EG_QUERY()
typedef struct {
    Weight *weight;
} Weights;

EG_SYSTEM(uses(Weights))
void double_weights(eg_world *world);

#endif
