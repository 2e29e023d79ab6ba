/* A colony of cells that feed, divide, bond and die. */
#ifndef TESTS_SYSTEMS_COLONY_H
#define TESTS_SYSTEMS_COLONY_H

#include "../support/stores.h"

// clang-format off
EITHER_COMPONENT() typedef struct { uint64_t bits; } Genes;
EITHER_COMPONENT() typedef struct { int value; } Energy;
EG_COMPONENT(toggle) typedef struct { int frames; } Age;
EITHER_TAG(Fat);
EG_BUNDLE() typedef struct { Genes genes; Energy energy; Age age; } Cell;
EG_RELATION_TAG(BudOf, tree, cascade);
EG_RELATION(symmetric) typedef struct { int strength; } Bond;
EG_RESOURCE() typedef struct { uint64_t sum; } Census;

EG_QUERY() typedef struct { eg_entity self; Energy *energy; const Genes *genes; } Eaters;
EG_QUERY() typedef struct { eg_entity self; Age *age; } Elders;
EG_QUERY(a Bond b, once) typedef struct { eg_entity a, b; Bond *bond; } Bonds;
EG_QUERY(changed Fat) typedef struct { eg_entity self; const Genes *genes; } Fattened;
EG_QUERY(self maybe BudOf parent, parents first) typedef struct { eg_entity self, parent; const Genes *genes; } Lineage;
EG_QUERY(any BudOf self) typedef struct { eg_entity self; } Parents;
EG_QUERY(self BudOf parent, parent Bond friend_of_parent, both ways) typedef struct { eg_entity self, friend_of_parent; } Introductions;

EG_SYSTEM(uses(Eaters), writes(Fat), parallel) void feed(eg_world *world, eg_share share);
EG_SYSTEM(uses(Elders), parallel) void grow_old(eg_world *world, eg_share share);
EG_SYSTEM(uses(Bonds), parallel) void strain(eg_world *world, eg_share share);
EG_SYSTEM(uses(Lineage), writes(Census)) void count(eg_world *world);
EG_SYSTEM(uses(Fattened), reads(BudOf), writes(Bond), parallel) void bond(eg_world *world, eg_share share);
EG_SYSTEM(uses(Introductions), writes(Genes), parallel) void copy_genes(eg_world *world, eg_share share);
EG_SYSTEM(reads(BudOf), writes(Age)) void rest(eg_world *world);
EG_SYSTEM(uses(Fattened), writes(BudOf, Energy), creates) void bud(eg_world *world);
// clang-format on

#endif
