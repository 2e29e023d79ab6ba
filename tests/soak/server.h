/* What a server's world holds. */
#ifndef TESTS_SOAK_SERVER_H
#define TESTS_SOAK_SERVER_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int x, y; } Position;
EG_COMPONENT(requires(Position), default(.x = 1)) typedef struct { int x, y; } Velocity;
EG_COMPONENT() typedef struct { char bytes[200]; } Mesh;
EG_COMPONENT(sparse) typedef struct { int frames; } Poison;
EG_RELATION_TAG(PartOf, tree, cascade);
EG_RELATION_TAG(InLevel, fragmenting, exclusive);
EG_RELATION(symmetric) typedef struct { int damage; } Fights;

EG_QUERY() typedef struct { Position *position; const Velocity *velocity; } Movers;
EG_QUERY() typedef struct { eg_entity self; Poison *poison; } Poisoned;
EG_QUERY(a Fights b, once) typedef struct { eg_entity a, b; Fights *fight; } Battles;
EG_QUERY(changed Mesh) typedef struct { const Mesh *mesh; } NewMeshes;
// clang-format on

#endif
