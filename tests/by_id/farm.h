/* The declared types that the tests reach by id. */
#ifndef FARM_H
#define FARM_H

#include <ecsgen/schema.h>

EG_COMPONENT(default(.x = 3))
typedef struct {
    int x, y;
} Position;

EG_COMPONENT(toggle)
typedef struct {
    float watts;
} Lamp;

EG_TAG(Hungry);

EG_RELATION(symmetric)
typedef struct {
    int years;
} Knows;

EG_RELATION_TAG(KeptIn, tree);

EG_RESOURCE(default(.day = 1))
typedef struct {
    int day;
} Calendar;

EG_QUERY(changed Position)
typedef struct {
    eg_entity self;
} Moved;

#endif
