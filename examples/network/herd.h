/* Sheep that follow a leader, are born and grow old. */
#ifndef HERD_H
#define HERD_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int x, y; } Position;
EG_COMPONENT() typedef struct { int frames_left; } Life;
EG_RELATION_TAG(Follows, tree);
EG_BUNDLE() typedef struct { Position position; Life life; } Sheep;

EG_QUERY(self Follows leader)
typedef struct {
    eg_entity self;
    Position *position;
    Life *life;
    struct { const Position *position; } leader;
} Followers;

EG_SYSTEM(uses(Followers)) void graze(eg_world *world);
// clang-format on

#endif
