/* The steps of the workloads, as systems. Each has a schedule of its own name, but for those of a frame. */
#ifndef BENCH_STEPS_H
#define BENCH_STEPS_H

#include "joins.h"

// clang-format off
EG_SYSTEM(uses(Movers), in(integrate)) void integrate(eg_world *world);
EG_SYSTEM(writes(Position, Velocity, Mass), creates, in(spawn_movers)) void spawn_movers(eg_world *world);
EG_SYSTEM(reads(Position), in(destroy_listed)) void destroy_listed(eg_world *world);
EG_SYSTEM(writes(Health), in(give_health)) void give_health(eg_world *world);
EG_SYSTEM(writes(Health), in(take_health)) void take_health(eg_world *world);
EG_SYSTEM(writes(Drift), in(stop_drifting)) void stop_drifting(eg_world *world);
EG_SYSTEM(writes(Drift), in(start_drifting)) void start_drifting(eg_world *world);
EG_SYSTEM(uses(Drifters), in(drift)) void drift(eg_world *world);

EG_SYSTEM(writes(Local, Global, PartOf), creates, in(spawn_nodes)) void spawn_nodes(eg_world *world);
EG_SYSTEM(writes(PartOf), in(move_nodes)) void move_nodes(eg_world *world);
EG_SYSTEM(uses(Roots), in(place_roots)) void place_roots(eg_world *world);
EG_SYSTEM(uses(Children), in(place_children)) void place_children(eg_world *world);
EG_SYSTEM(uses(Nodes), in(place_nodes)) void place_nodes(eg_world *world);

EG_SYSTEM(writes(Contact), in(replace_contacts)) void replace_contacts(eg_world *world);
EG_SYSTEM(uses(BoxSphere), in(visit_contacts)) void visit_contacts(eg_world *world);
EG_SYSTEM(uses(Springs), in(pull_springs)) void pull_springs(eg_world *world);
EG_SYSTEM(uses(Eaters), in(read_eaters)) void read_eaters(eg_world *world);
EG_SYSTEM(uses(Fans), in(read_fans)) void read_fans(eg_world *world);
EG_SYSTEM(uses(Meals), in(eat_meals)) void eat_meals(eg_world *world);
EG_SYSTEM(uses(Treats), in(eat_treats)) void eat_treats(eg_world *world);
EG_SYSTEM(uses(Supplies), in(sum_supplies)) void sum_supplies(eg_world *world);
EG_SYSTEM(uses(Cells), in(sum_cells)) void sum_cells(eg_world *world);

EG_SYSTEM(uses(Movers), in(frame)) void move_ships(eg_world *world);
EG_SYSTEM(uses(Located), writes(Contact), in(frame)) void find_contacts(eg_world *world);
EG_SYSTEM(uses(Hits), in(frame)) void hurt_ships(eg_world *world);
EG_SYSTEM(uses(Mortals), in(frame)) void sink_ships(eg_world *world);
EG_SYSTEM(writes(Position, Velocity, Health, Local, Global, PartOf), creates, in(frame)) void launch_ships(eg_world *world);
EG_SYSTEM(uses(Ships), in(frame)) void place_ships(eg_world *world);
EG_SYSTEM(uses(Children), in(frame)) void place_turrets(eg_world *world);
// clang-format on

#endif
