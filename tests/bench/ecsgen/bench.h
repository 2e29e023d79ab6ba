/* The types and queries of the workloads, as a user would declare them. */
#ifndef BENCH_H
#define BENCH_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { float x, y, z; } Position;
EG_COMPONENT() typedef struct { float x, y, z; } Velocity;
EG_COMPONENT(toggle) typedef struct { float x, y, z; } Drift;
EG_COMPONENT() typedef struct { float x, y, z; } Force;
EG_COMPONENT() typedef struct { float x, y, z; } Local;
EG_COMPONENT() typedef struct { float x, y, z; } Global;
EG_COMPONENT() typedef struct { float x, y, z; } Box;
EG_COMPONENT() typedef struct { float radius; } Sphere;
EG_COMPONENT() typedef struct { float value; } Mass;
EG_COMPONENT() typedef struct { float value; } Health;
EG_COMPONENT() typedef struct { float value; } Calories;
EG_TAG(Marked);
EG_TAG(Bystander);

EG_RELATION(symmetric) typedef struct { float x, y, z, depth; } Contact;
EG_RELATION() typedef struct { float rest, stiffness; } Spring;
EG_RELATION_TAG(PartOf, tree, cascade);
EG_RELATION_TAG(Eats, exclusive);
EG_RELATION_TAG(Prefers, exclusive, fragmenting);

EG_BUNDLE() typedef struct { Position pos; Velocity vel; Mass mass; } Mover;
EG_BUNDLE() typedef struct { Position pos; Drift drift; Mass mass; } Drifter;
EG_BUNDLE() typedef struct { Position pos; Force force; } Particle;
EG_BUNDLE() typedef struct { Local local; Global global; } Node;
EG_BUNDLE() typedef struct { Position pos; Velocity vel; Health health; Global global; } Ship;

EG_QUERY() typedef struct { Position *pos; const Velocity *vel; } Movers;
EG_QUERY() typedef struct { Position *pos; const Drift *drift; } Drifters;
EG_QUERY() typedef struct { eg_entity self; const Position *pos; } Located;
EG_QUERY() typedef struct { eg_entity self; const Health *health; } Mortals;
EG_QUERY() typedef struct { const Position *pos; Global *global; } Ships;

EG_QUERY(self not PartOf any)
typedef struct {
    const Local *local;
    Global *global;
} Roots;

EG_QUERY(self PartOf parent, parents first)
typedef struct {
    const Local *local;
    Global *global;
    struct { const Global *global; } parent;
} Children;

EG_QUERY(self maybe PartOf parent, parents first)
typedef struct {
    const Local *local;
    Global *global;
    struct { const Global *global; } parent;
} Nodes;

EG_QUERY(a Contact b, once)
typedef struct {
    struct { const Box *box; } a;
    struct { const Sphere *sphere; } b;
    const Contact *contact;
} BoxSphere;

EG_QUERY(a Contact b, once)
typedef struct {
    struct { Health *health; } a;
    struct { Health *health; } b;
    const Contact *contact;
} Hits;

EG_QUERY(a Spring b)
typedef struct {
    struct { const Position *pos; Force *force; } a;
    struct { const Position *pos; Force *force; } b;
    const Spring *spring;
} Springs;

EG_QUERY(self Eats food) typedef struct { const Position *pos; eg_entity food; } Eaters;
EG_QUERY(self Prefers food) typedef struct { const Position *pos; eg_entity food; } Fans;

EG_QUERY(self Eats food)
typedef struct {
    const Position *pos;
    struct { const Calories *calories; } food;
} Meals;

EG_QUERY(self Prefers food)
typedef struct {
    const Position *pos;
    struct { const Calories *calories; } food;
} Treats;
// clang-format on

#endif
