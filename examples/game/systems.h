/* One fixed step of the game is one eg_run: these systems, then the spatial module's. They act as if in this
 * order, and overlap where their access allows; `ecsgen --explain` prints the stages. */
#ifndef GAME_SYSTEMS_H
#define GAME_SYSTEMS_H

#include "queries.h"

enum { STEPS_PER_SECOND = 60 };
#define STEP (1.0F / STEPS_PER_SECOND)

/* Until the ship is lost. */
bool is_playing(const eg_world *world);

/* These two declare no access, so they run alone, like ordinary code. */
EG_SYSTEM(when(is_playing))
void use_item(eg_world *world);

EG_SYSTEM(when(is_playing))
void send_waves(eg_world *world);

EG_SYSTEM(uses(Helm))
void steer(eg_world *world);

EG_SYSTEM(uses(Flames), writes(Dice))
void flicker(eg_world *world);

EG_SYSTEM(uses(Enemies), reads(Player, Body), when(is_playing))
void hunt(eg_world *world);

/* Runs the schedule `physics`, in steps short enough for stiff springs. */
EG_SYSTEM()
void simulate(eg_world *world);

EG_SYSTEM(uses(Springs), in(physics))
void pull_springs(eg_world *world);

EG_SYSTEM(uses(Bodies), parallel, in(physics))
void move(eg_world *world, eg_share share);

EG_SYSTEM(uses(Mortals), parallel)
void age(eg_world *world, eg_share share);

EG_SYSTEM(uses(Lookouts, Targets), writes(AimsAt), parallel)
void pick_targets(eg_world *world, eg_share share);

EG_SYSTEM(uses(Colliders), writes(Near))
void broadphase(eg_world *world);

EG_SYSTEM(writes(Touches))
void forget_contacts(eg_world *world);

EG_SYSTEM(uses(Candidates), writes(Touches), parallel)
void narrowphase(eg_world *world, eg_share share);

EG_SYSTEM(uses(Hits, Smashes, Rams), writes(Dice), sends(Damage))
void deal_damage(eg_world *world);

EG_SYSTEM(receives(Damage), writes(Hull))
void take_damage(eg_world *world);

EG_SYSTEM(uses(Gunners), reads(Controls, Player))
void shoot(eg_world *world);

EG_SYSTEM(uses(Bumps))
void bounce(eg_world *world);

EG_SYSTEM(uses(Finds), writes(StoredIn, Body, Collider, Lifetime))
void pick_up(eg_world *world);

EG_SYSTEM(uses(Hulls), reads(BreaksInto, Enemy), writes(Progress, Dice, Body), creates)
void burst(eg_world *world);

EG_SYSTEM(uses(Placements), parallel, before(propagate_transforms))
void place(eg_world *world, eg_share share);

#endif
