/* Systems whose bodies the tests supply; see probes.h. Each schedule serves a few tests. */
#ifndef TESTS_SYSTEMS_CREW_H
#define TESTS_SYSTEMS_CREW_H

#include "../support/stores.h"

EG_MODULE(crew);

// clang-format off
EITHER_COMPONENT() typedef struct { int value; } Ore;
EITHER_COMPONENT() typedef struct { int value; } Wood;
EITHER_COMPONENT() typedef struct { int value; } Salt;
EG_BUNDLE() typedef struct { Ore ore; } Lump;
EG_RELATION_TAG(Under, tree);
EG_RELATION_TAG(Beside, symmetric);

EG_QUERY() typedef struct { eg_entity self; Ore *ore; } Ores;
EG_QUERY() typedef struct { eg_entity self; const Wood *wood; } Woods;
EG_QUERY(changed Ore) typedef struct { eg_entity self; const Ore *ore; } NewOres;
EG_QUERY(changed Ore) typedef struct { Ore *ore; } Refining;
EG_QUERY(has Salt) typedef struct { Ore *ore; } Stirred;
EG_QUERY(changed Ore) typedef struct { eg_entity self; } Watching;
EG_QUERY(changed Ore or Under) typedef struct { Ore *ore; } Shifting;
EG_QUERY(self maybe Under above) typedef struct { eg_entity self, above; const Ore *ore; } Heap;
EG_QUERY(self Beside other, both ways) typedef struct { eg_entity self, other; } Neighbours;

EG_SYSTEM() void first(eg_world *world);
EG_SYSTEM(after(last)) void later(eg_world *world);
EG_SYSTEM() void last(eg_world *world);

EG_SYSTEM(in(solo)) void solo(eg_world *world);

EG_SYSTEM(in(pair), uses(Ores)) void mine(eg_world *world);
EG_SYSTEM(in(pair), uses(Woods), writes(Wood), reads(Under)) void chop(eg_world *world);
EG_SYSTEM(in(pair), reads(Under), main_thread) void draw(eg_world *world);

EG_SYSTEM(in(birth), writes(Ore), creates) void breed(eg_world *world);

EG_SYSTEM(in(watch), uses(NewOres)) void look_before(eg_world *world);
EG_SYSTEM(in(watch), uses(Refining)) void refine(eg_world *world);
EG_SYSTEM(in(watch), uses(NewOres)) void look_after(eg_world *world);

EG_SYSTEM(in(wide), uses(Ores), writes(Wood), parallel) void dig(eg_world *world, eg_share share);
EG_SYSTEM(in(stir), uses(Stirred, Watching), parallel) void stir(eg_world *world, eg_share share);
EG_SYSTEM(in(gaze), uses(Woods), parallel) void gaze(eg_world *world, eg_share share);
EG_SYSTEM(in(sift), uses(Refining), parallel) void sift(eg_world *world, eg_share share);
EG_SYSTEM(in(shift), uses(Shifting), parallel) void shift(eg_world *world, eg_share share);
EG_SYSTEM(in(walk), uses(Heap, Neighbours), writes(Wood), parallel) void walk(eg_world *world, eg_share share);

EG_SYSTEM(in(maze), writes(Ore)) void maze_a(eg_world *world);
EG_SYSTEM(in(maze), reads(Ore), writes(Wood)) void maze_b(eg_world *world);
EG_SYSTEM(in(maze), reads(Salt)) void maze_c(eg_world *world);
EG_SYSTEM(in(maze), reads(Salt), after(maze_f)) void maze_d(eg_world *world);
EG_SYSTEM(in(maze), uses(Woods)) void maze_e(eg_world *world);
EG_SYSTEM(in(maze), uses(NewOres)) void maze_f(eg_world *world);
EG_SYSTEM(in(maze), reads(Salt), creates) void maze_g(eg_world *world);
EG_SYSTEM(in(maze), reads(Under)) void maze_h(eg_world *world);
EG_SYSTEM(in(maze)) void maze_i(eg_world *world);
EG_SYSTEM(in(maze), writes(Salt), before(maze_k)) void maze_j(eg_world *world);
EG_SYSTEM(in(maze), reads(Wood)) void maze_k(eg_world *world);
EG_SYSTEM(in(maze), writes(Beside)) void maze_l(eg_world *world);

EG_SYSTEM(in(knot)) void knot_first(eg_world *world);
EG_SYSTEM(in(knot)) void knot_last(eg_world *world);
// clang-format on

#endif
