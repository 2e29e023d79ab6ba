/* One of everything that a delta must carry, or leave alone. */
#ifndef ARENA_H
#define ARENA_H

#include "../support/stores.h"

// clang-format off
EITHER_COMPONENT() typedef struct { float x, y; } Position;
EG_COMPONENT(toggle, requires(Position)) typedef struct { int16_t speed; bool running; unsigned gear : 3; eg_entity fuel; } Engine;
EG_TAG(Lit, toggle);
EITHER_COMPONENT() typedef struct { union { char small; uint32_t whole; } either; long double weight; } Odd;
EITHER_COMPONENT_WITH(default(.frame = 7)) typedef struct { int kind; EG_TRANSIENT int frame; } Sprite;
EITHER_COMPONENT_WITH(drop(chest_drop), copy(chest_copy)) typedef struct { int gold; EG_TRANSIENT unsigned token; } Chest;
EITHER_COMPONENT_WITH(transient, requires(Position), drop(mesh_drop)) typedef struct { unsigned token; } Mesh;
EITHER_COMPONENT() typedef struct { const char *text; } Borrowed;
EITHER_COMPONENT_WITH(shared) typedef struct { int armour; } Stats;
EITHER_COMPONENT_WITH(tracked) typedef struct { EG_KEY int number; } Badge;
EITHER_TAG(Hungry, requires(Position));

typedef struct { int16_t x; bool is_safe; eg_entity marker; } Stop;
typedef enum { IDLE, WALK, SHOUT } Verb;

/* Each count is marked the other way from its arrays, which have the last word. */
EITHER_COMPONENT_WITH(drop(route_drop), copy(route_copy))
typedef struct {
    EG_TEXT char *title;
    EG_COUNT(count) Stop *stops;
    EG_COUNT(count) char *letters;
    EG_TRANSIENT EG_COUNT(count) int *costs;
    EG_TRANSIENT uint8_t count;
    int visit_count;
    EG_TRANSIENT EG_COUNT(visit_count) int *visits;
} Route;

EG_RELATION(exclusive, drop(orders_drop), copy(orders_copy))
typedef struct {
    EG_SWITCH(verb) union { EG_CASE(WALK) Stop goal; EG_CASE(SHOUT) EG_TEXT char *words; };
    Verb verb;
} Orders;

EG_RELATION_TAG(IsA, tree, inherits);
EG_RELATION(tree, cascade) typedef struct { int slot; } PartOf;
EG_RELATION(symmetric) typedef struct { int length; } Road;
EG_RELATION_TAG(Married, symmetric, exclusive);
EG_RELATION_TAG(Needs, acyclic, cascade);
EG_RELATION_TAG(Drives, exclusive, requires(Engine));
EG_RELATION(fragmenting) typedef struct { int rent; } LivesIn;
EG_RELATION_TAG(DrawnAfter, transient, cascade);

EG_RESOURCE() typedef struct { int tick; uint8_t map[4096]; } Level;
EG_RESOURCE(transient) typedef struct { int removals; } Tally;
EG_QUERY(changed Badge) typedef struct { eg_entity self; } Rebadged;
EG_QUERY(changed Position) typedef struct { eg_entity self; } Moved;
// clang-format on

void chest_drop(Chest *chest);
void chest_copy(Chest *to, const Chest *from);
void mesh_drop(Mesh *mesh);
void route_drop(Route *route);
void route_copy(Route *to, const Route *from);
void orders_drop(Orders *orders);
void orders_copy(Orders *to, const Orders *from);

#endif
