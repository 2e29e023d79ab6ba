/* A cloth: knots are entities, and each spring is a pair that holds its own data. Lengths are in pixels. */
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    float x, y;
} Position;

EG_COMPONENT(requires(Position))
typedef struct {
    float x, y;
} Velocity;

/* A knot that stays where it is. */
EG_TAG(Nailed);

EG_RELATION(symmetric, default(.stiffness = 0.5F))
typedef struct {
    float length; /* at rest */
    float stiffness;
    float stretch; /* beyond its length, at the last step */
} Spring;

EG_BUNDLE()
typedef struct {
    Position pos;
    Velocity vel;
} Knot;

EG_QUERY(lacks Nailed)
typedef struct {
    Position *pos;
    Velocity *vel;
} Loose;

EG_QUERY(has Nailed)
typedef struct {
    const Position *pos;
} Nails;

EG_QUERY(a Spring b, once)
typedef struct {
    struct {
        eg_entity id;
        const Position *pos;
        Velocity *vel;
    } a, b;
    Spring *spring;
} Springs;
