/* Conditions, and systems in several schedules. */
#ifndef TESTS_SYSTEMS_TURNS_H
#define TESTS_SYSTEMS_TURNS_H

#include <ecsgen/schema.h>

EG_MODULE(turns);

// clang-format off
EG_RESOURCE() typedef struct { bool playing; } State;
EG_COMPONENT() typedef struct { int value; } Coin;
EG_COMPONENT() typedef struct { int value; } Gem;
EG_QUERY() typedef struct { Coin *coin; } Coins;
EG_QUERY(changed Gem) typedef struct { const Gem *gem; } NewGems;

bool is_playing(const eg_world *world);
bool has_new_gems(eg_world *world);
bool ask_the_test(eg_world *world);

EG_SYSTEM(in(play), writes(State)) void toggle(eg_world *world);
EG_SYSTEM(in(play), uses(Coins), reads(State), when(is_playing), parallel) void spin(eg_world *world, eg_share share);
EG_SYSTEM(in(play), when(is_playing)) void score(eg_world *world);

EG_SYSTEM(in(gems), uses(NewGems), when(has_new_gems)) void polish(eg_world *world);
EG_SYSTEM(in(asked), writes(Coin), when(ask_the_test)) void asked(eg_world *world);

/* No one schedule has the whole circle. */
EG_SYSTEM(in(dawn, dusk), after(owl)) void lark(eg_world *world);
EG_SYSTEM(in(dusk), in(noon), after(crow)) void owl(eg_world *world);
EG_SYSTEM(in(noon, dawn), after(lark)) void crow(eg_world *world);

EG_SYSTEM(in(fixed)) void right(eg_world *world);
EG_SYSTEM(in(fixd)) void wrong(eg_world *world);
EG_SYSTEM(in(pass1, pass_a, tick)) void one(eg_world *world);
EG_SYSTEM(in(pass2, pass_b, tock)) void two(eg_world *world);
// clang-format on

#endif
