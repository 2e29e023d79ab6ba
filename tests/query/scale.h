/* Queries whose cost must follow their rows, and not the size of the world. */
#ifndef TESTS_QUERY_SCALE_H
#define TESTS_QUERY_SCALE_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int value; } Weight;
EG_TAG(Lit);
EG_RELATION_TAG(Follows);
EG_RELATION_TAG(PartOf, tree);

EG_QUERY() typedef struct { const Weight *weight; } Weighed;
EG_QUERY(changed Weight) typedef struct { eg_entity self; } Reweighed;
EG_QUERY(a Follows b, a has Weight, b has Weight) typedef struct { eg_entity a, b; } Heavy;
EG_QUERY(a Follows b, b lacks Lit) typedef struct { eg_entity a, b; } Following;
EG_QUERY(a Follows b, b changed Weight) typedef struct { eg_entity a, b; } Stirred;
EG_QUERY(a PartOf b) typedef struct { eg_entity a, b; } Parts;
EG_QUERY(a PartOf b, parents first) typedef struct { eg_entity a, b; } TopDown;
EG_QUERY(a PartOf b, a has Lit, children first) typedef struct { eg_entity a, b; } LitParts;
EG_QUERY(a PartOf b, b has Lit, parents first) typedef struct { eg_entity a, b; } PartsOfLit;
EG_QUERY(a PartOf b, b PartOf c, c has Lit, children first) typedef struct { eg_entity a, c; } TwoBelowLit;
// clang-format on

#endif
