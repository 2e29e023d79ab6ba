/* game.h */
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct { float x, y; } Position;

EG_COMPONENT(requires(Position), default(.x = 1))
typedef struct { float x, y; } Velocity;

EG_TAG(Frozen);
EG_RELATION_TAG(PartOf, tree, cascade);

EG_QUERY(lacks Frozen)
typedef struct {
    eg_entity self;
    Position *pos;
    const Velocity *vel;
} Movers;

EG_QUERY(wheel PartOf car, car lacks Frozen)
typedef struct {
    struct { eg_entity id; Position *pos; } wheel;
    struct { const Velocity *vel; } car;
} Wheels;
