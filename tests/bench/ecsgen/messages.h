/* Hits that one system sends and the next receives. */
#ifndef BENCH_MESSAGES_H
#define BENCH_MESSAGES_H

#include <ecsgen/schema.h>

// clang-format off
EG_MESSAGE() typedef struct { eg_entity victim; int points; } Wound;
EG_COMPONENT() typedef struct { eg_entity target; int points; } Blade;
EG_COMPONENT() typedef struct { int points; } Vigour;
EG_QUERY() typedef struct { const Blade *blade; } Armed;

EG_SYSTEM(uses(Armed), sends(Wound), in(by_message)) void send_wounds(eg_world *world);
EG_SYSTEM(receives(Wound), writes(Vigour), in(by_message)) void receive_wounds(eg_world *world);
EG_SYSTEM(uses(Armed), writes(Vigour), in(by_array)) void push_wounds(eg_world *world);
EG_SYSTEM(writes(Vigour), in(by_array)) void drain_wounds(eg_world *world);
// clang-format on

#endif
