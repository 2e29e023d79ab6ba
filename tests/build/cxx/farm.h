#pragma once

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT(default(.kilos = 10)) typedef struct { int kilos; } Weight;
EG_COMPONENT(requires(Weight), toggle) typedef struct { int kilos; } Appetite;
EG_TAG(Asleep);
EG_RESOURCE(default(.day = 1)) typedef struct { int day; } Calendar;
EG_RELATION(symmetric) typedef struct { int years; } Friend;
EG_RELATION_TAG(In, tree, cascade);
EG_BUNDLE() typedef struct { Weight weight; Appetite appetite; } Animal;

EG_QUERY(lacks Asleep) typedef struct { eg_entity self; Weight *weight; const Appetite *appetite; } Eaters;
EG_QUERY(self In barn) typedef struct { const Weight *weight; eg_entity barn; eg_entity self; } Housed;

EG_QUERY(a Friend b, once)
typedef struct {
    struct { eg_entity id; } a;
    struct { eg_entity id; } b;
    const Friend *bond;
} Friends;

EG_SYSTEM(uses(Eaters), parallel) void feed(eg_world *world, eg_share share);
EG_SYSTEM(after(feed)) void next_day(eg_world *world);
// clang-format on
