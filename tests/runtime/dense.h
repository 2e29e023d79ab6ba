/* Relations with no rules, whose pairs take the quickest ways. */
#ifndef DENSE_H
#define DENSE_H

#include <ecsgen/schema.h>

// clang-format off
EG_TAG(Far);
EG_TAG(Shaken);
EG_RELATION() typedef struct { int serial; } Owes;
EG_RELATION(symmetric) typedef struct { int serial; } Knows;

EG_QUERY(a Owes b, b lacks Far) typedef struct { eg_entity a, b; const Owes *pair; } Debts;
EG_QUERY(a Knows b, b lacks Far, both ways) typedef struct { eg_entity a, b; const Knows *pair; } Circle;
// clang-format on

#endif
