/* Cars on a straight road. ecsgen reads this header, and writes road.ecs.h and road.ecs.c. */
#include <ecsgen/schema.h>

/* Metres along the road. */
EG_COMPONENT()
typedef struct {
    float x;
} Position;

/* Metres a second. */
EG_COMPONENT(requires(Position), default(.x = 10))
typedef struct {
    float x;
} Velocity;

/* Something solid. */
EG_COMPONENT(requires(Position), default(.radius = 2))
typedef struct {
    const char *name;
    float radius;
} Body;

EG_COMPONENT(default(.circumference = 2))
typedef struct {
    float circumference, turns;
} Wheel;

EG_TAG(Parked);

/* A part goes when its whole does. */
EG_RELATION_TAG(PartOf, tree, cascade);

/* Two bodies overlap. */
EG_RELATION(symmetric)
typedef struct {
    float depth;
} Touches;

EG_BUNDLE()
typedef struct {
    Body body;
    Position pos;
    Velocity vel;
} Car;

EG_QUERY(lacks Parked)
typedef struct {
    Position *pos;
    const Velocity *vel;
} Movers;

/* Each wheel of a car that is on the move. */
EG_QUERY(part PartOf car, car lacks Parked)
typedef struct {
    struct {
        Wheel *wheel;
    } part;
    struct {
        const Velocity *vel;
    } car;
} Rolling;

EG_QUERY()
typedef struct {
    eg_entity self;
    const Body *body;
    const Position *pos;
} Bodies;

/* A moving car, and what it has run into. */
EG_QUERY(car Touches other, car lacks Parked, both ways)
typedef struct {
    struct {
        eg_entity id;
        const Body *body;
        const Velocity *vel;
    } car;
    struct {
        const Body *body;
    } other;
    const Touches *touch;
} Crashes;
