/* The schema of the tests that leave the runtime by longjmp. */
#ifndef JUMPS_H
#define JUMPS_H

#include <ecsgen/schema.h>

EG_COMPONENT()
typedef int Life;

EG_COMPONENT(requires(Life))
typedef int Armor;

EG_COMPONENT()
typedef int Score;

EG_COMPONENT(drop(drop_owned), copy(copy_owned))
typedef struct {
    unsigned token;
    char bytes[1000];
} Owned;

void drop_owned(Owned *owned);
void copy_owned(Owned *to, const Owned *from);

EG_RELATION(exclusive, drop(drop_leash))
typedef struct {
    unsigned token;
} Leash;

void drop_leash(Leash *leash);

EG_RELATION_TAG(Inside, tree, cascade);

EG_BUNDLE()
typedef struct {
    Life life;
    Owned owned;
} Pet;

EG_QUERY()
typedef struct {
    eg_entity self;
    const Life *life;
} Living;

EG_SYSTEM(in(alone))
void lone_script(eg_world *world);
EG_SYSTEM(in(alone, staged))
void latecomer(eg_world *world);
EG_SYSTEM(in(nesting))
void nest(eg_world *world);
EG_SYSTEM(in(anywhere), uses(Living), writes(Score), parallel)
void shared_script(eg_world *world, eg_share share);
EG_SYSTEM(in(staged), before(latecomer), uses(Living), writes(Score), main_thread)
void main_script(eg_world *world);
EG_SYSTEM(in(staged), before(latecomer), uses(Living), writes(Armor), parallel)
void arm(eg_world *world, eg_share share);

#endif
