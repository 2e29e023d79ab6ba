/* Tracked components, keys and watched queries. Each system calls the body that a test has set. */
#ifndef TESTS_TRACKING_ARMY_H
#define TESTS_TRACKING_ARMY_H

#include <ecsgen/schema.h>

EG_MODULE(army);

// clang-format off
#ifdef ARMY_IS_SPARSE
EG_COMPONENT(tracked, sparse) typedef struct { char kind; int points; } Health;
EG_COMPONENT(sparse) typedef struct { EG_KEY int id; int orders; } Unit;
EG_TAG(Stunned, sparse);
#else
EG_COMPONENT(tracked, toggle) typedef struct { char kind; int points; } Health;
EG_COMPONENT() typedef struct { EG_KEY int id; int orders; } Unit;
EG_TAG(Stunned);
#endif
EG_COMPONENT() typedef struct { EG_KEY char text[12]; } Label;
EG_COMPONENT() typedef struct { int spare; EG_KEY eg_entity who; } Owner;
EG_COMPONENT() typedef struct { EG_KEY enum { RED, BLUE } side : 2; } Team;
typedef struct { short x; struct { int y; char zone[3]; }; unsigned floor : 3; } Spot;
EG_COMPONENT(toggle) typedef struct { EG_KEY Spot at; } Post;
EG_BUNDLE() typedef struct { Health health; Unit unit; } Soldier;

EG_TAG(Armed, toggle);

EG_RELATION_TAG(Follows);
EG_RELATION_TAG(Under, tree, cascade);
EG_RELATION_TAG(Serves, fragmenting, exclusive);
EG_RELATION_TAG(Near, symmetric);

EG_QUERY() typedef struct { eg_entity self; Health *health; Unit *unit; } Soldiers;
EG_QUERY() typedef struct { eg_entity self; Unit *unit; } Units;
EG_QUERY(self Follows leader) typedef struct { eg_entity self; Unit *unit; } Followers;
EG_QUERY(self Serves lord) typedef struct { eg_entity self; Unit *unit; } Servants;
EG_QUERY(changed Health) typedef struct { eg_entity self; const Health *health; } Hurt;
EG_QUERY(changed Health) typedef struct { eg_entity self; Health *health; } Healing;
EG_QUERY(changed Health, may be inactive) typedef struct { eg_entity self; } HurtAnywhere;
EG_QUERY(self Under chief, chief changed Health) typedef struct { eg_entity self, chief; } Worried;

EG_QUERY(watched, has Armed, lacks Stunned) typedef struct { eg_entity self; const Unit *unit; } Fighters;
EG_QUERY(watched) typedef struct { eg_entity self; Unit *unit; } Recruits;
EG_QUERY(watched, lacks Unit) typedef struct { eg_entity self; EG_OPTIONAL const Health *health; } Civilians;
EG_QUERY(watched, self Follows any, self not Under any) typedef struct { eg_entity self; } Strays;
EG_QUERY(watched, any Follows self) typedef struct { eg_entity self; } Leaders;
EG_QUERY(watched, any Under self, self not Serves any) typedef struct { eg_entity self; } Chiefs;
EG_QUERY(watched, any Serves self) typedef struct { eg_entity self; } Lords;
EG_QUERY(watched, self Near any, has Health or Stunned) typedef struct { eg_entity self; } Neighbours;
EG_QUERY(watched, order by unit.id descending) typedef struct { eg_entity self; const Unit *unit; } Ranks;
EG_QUERY(watched, self Under any, children first) typedef struct { eg_entity self; } Juniors;
EG_QUERY(watched, self may be inactive, has Unit) typedef struct { eg_entity self; } Reserves;

EG_SYSTEM(in(march), uses(Soldiers), parallel) void march(eg_world *world, eg_share share);
EG_SYSTEM(in(heal), uses(Healing), parallel) void heal(eg_world *world, eg_share share);
EG_SYSTEM(in(alone)) void alone(eg_world *world);

/* One stage. */
EG_SYSTEM(in(survey), uses(Hurt), reads(Unit), parallel) void in_shares(eg_world *world, eg_share share);
EG_SYSTEM(in(survey), uses(Hurt, Fighters, Civilians, Strays, Leaders, Chiefs, Lords, Neighbours))
void first_scout(eg_world *world);
EG_SYSTEM(in(survey), uses(Hurt, Fighters, Civilians, Strays, Leaders, Chiefs, Lords, Neighbours))
void second_scout(eg_world *world);
// clang-format on

#endif
