/* Sparse types, and everything that can require one or be required by one. */
#ifndef TESTS_SPARSE_LAB_H
#define TESTS_SPARSE_LAB_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int x; } Place;
EG_COMPONENT(sparse, default(.mass = 3)) typedef struct { int mass; } Body;
EG_COMPONENT(sparse, requires(Place, Body)) typedef struct { _Alignas(64) char bytes[5000]; } Hull;
EG_COMPONENT(requires(Body)) typedef struct { int force; } Motor;
EG_TAG(Burning, sparse);

EG_RELATION_TAG(Under, tree, requires(Body));
EG_RELATION_TAG(Welded, symmetric, requires(Body));
EG_RELATION_TAG(Inside, fragmenting, requires(Body));

EG_BUNDLE(has Burning) typedef struct { Body body; Place place; } Ember;

EG_QUERY() typedef struct { eg_entity self; Body *body; const Place *place; } Bodies;
EG_QUERY(has Burning) typedef struct { eg_entity self; const Place *place; } Fires;
EG_QUERY(changed Body) typedef struct { eg_entity self; } Weighed;
EG_QUERY(self has mark) typedef struct { eg_entity self, mark; } Marked;
// clang-format on

#endif
