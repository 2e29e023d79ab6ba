/* What the game declares. The mod adds a component of its own. */
#ifndef DUNGEON_H
#define DUNGEON_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT(default(.points = 10)) typedef struct { float points; } Health;
EG_TAG(Undead);
EG_QUERY() typedef struct { eg_entity self; const Health *health; } Creatures;
// clang-format on

#endif
