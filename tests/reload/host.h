/* The module that stays. */
#ifndef HOST_H
#define HOST_H

#include <ecsgen/schema.h>

EG_MODULE(host);

// clang-format off
EG_COMPONENT() typedef struct { int x; } Position;
EG_RELATION_TAG(PartOf, tree);
EG_QUERY() typedef struct { eg_entity self; const Position *position; } Placed;
EG_QUERY(changed Position) typedef struct { eg_entity self; } Moved;
EG_SYSTEM(in(tools)) void reload_from_a_system(eg_world *world);
EG_SYSTEM(in(notes), reads(Position)) void take_note(eg_world *world);
// clang-format on

#endif
