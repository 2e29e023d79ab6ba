#pragma once

#include <ecsgen/schema.h>
#include <tuning.h>

#ifdef TITLE
_Static_assert(sizeof TITLE == sizeof "a b, c", "the definition arrives whole");
EG_TAG(Titled);
#endif

EG_COMPONENT()
typedef struct {
    float x, y;
} Position;

EG_COMPONENT(requires(Position), default(.x = 1))
typedef struct {
    float x, y;
} Velocity;

EG_TAG(Frozen);
EG_RELATION_TAG(PartOf, tree, cascade);

EG_QUERY(wheel PartOf car, car lacks Frozen)
typedef struct {
    struct {
        Position *pos;
    } wheel;
    struct {
        const Velocity *vel;
    } car;
} Wheels;
