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

EG_RELATION(tree, cascade) typedef struct { int slot; } PartOf;
EG_RELATION(symmetric) typedef struct { int length; } Road;
EG_RELATION_TAG(Married, symmetric, exclusive);
EG_RELATION_TAG(Needs, acyclic, cascade);
EG_RELATION_TAG(Drives, exclusive, requires(Engine));
EG_RELATION(fragmenting) typedef struct { int rent; } LivesIn;
EG_RELATION_TAG(DrawnAfter, transient, cascade);

EG_RESOURCE() typedef struct { int tick; uint8_t map[4096]; } Level;
EG_QUERY(changed Position) typedef struct { eg_entity self; } Moved;
// clang-format on

void chest_drop(Chest *chest);
void chest_copy(Chest *to, const Chest *from);
void mesh_drop(Mesh *mesh);

#endif
