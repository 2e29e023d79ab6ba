/* A module in two versions, with one of each change between them. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include "forms.h"
#include "host.h"

// clang-format off
#if VERSION == 1
typedef enum { CALM, ANGRY } Mood;
typedef struct { int x; } Step;
EG_COMPONENT(drop(unit_drop))
typedef struct { int health; Mood mood; EG_TEXT char *lost; EG_TEXT char *title; EG_TRANSIENT int frame; int count; EG_COUNT(count) Step *path; } Unit;
EG_COMPONENT() typedef struct { int level; } Shield;
EG_COMPONENT(drop(gone_drop)) typedef struct { EG_TEXT char *text; } Gone;
EG_COMPONENT(was(Cash)) typedef struct { int coins; } Money;
EG_RELATION() typedef struct { int debt; } Owes;
EG_RESOURCE() typedef struct { int turn; } Clock;
void gone_drop(Gone *gone);
#else
typedef enum { SLEEPY, ANGRY, CALM } Mood;
typedef struct { int y, x; } Step;
EG_COMPONENT(drop(unit_drop))
typedef struct { EG_COUNT(count) Step *path; int count; EG_TRANSIENT int frame; EG_TEXT char *title; Mood mood; double gained, health; } Unit;
EG_COMPONENT(toggle, requires(Position), default(.strength = 9)) typedef struct { int strength; signed char level; } Shield;
EG_COMPONENT(was(Money)) typedef struct { long long coins; } Cash;
EG_RELATION() typedef struct { float rate; int debt; } Owes;
EG_RESOURCE(default(.speed = 2)) typedef struct { int speed, turn; } Clock;
#endif
void unit_drop(Unit *unit);

EG_QUERY() typedef struct { Position *position; const Unit *unit; } Walkers;
EG_QUERY() typedef struct { const SparseWider *borrowed; } Borrowers;
EG_SYSTEM(uses(Walkers), parallel) void walk(eg_world *world, eg_share share);
// clang-format on

#endif
