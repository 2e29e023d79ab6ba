/* Queries over many pairs whose ends share an archetype, so that their tables are read where they lie. */
#ifndef TESTS_QUERY_UNIFORM_H
#define TESTS_QUERY_UNIFORM_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int value; } Rank;

/* These remember their ends, so that a wrong pointer shows. */
EG_RELATION(drop(drop_owes)) typedef struct { eg_entity from, to; } Owes;
EG_RELATION(tree) typedef struct { eg_entity from, to; } Serves;
EG_RELATION(symmetric) typedef struct { eg_entity from, to; } Meets;
void drop_owes(Owes *owes);

EG_RELATION_TAG(Knows);
EG_RELATION_TAG(Follows, tree);
EG_RELATION_TAG(Joins, fragmenting);

EG_QUERY(a Owes b, a is not b) typedef struct { eg_entity a, b; const Owes *owes; } Debts;
EG_QUERY(a Owes b, a not Knows b) typedef struct { eg_entity a, b; const Owes *owes; } Strangers;
EG_QUERY(a Serves b, parents first) typedef struct { eg_entity a, b; const Serves *serves; } Servants;

EG_QUERY(a Owes b, order by b.rank.value)
typedef struct { eg_entity a; struct { eg_entity id; const Rank *rank; } b; const Owes *owes; } ByCreditor;

EG_QUERY(a Knows b, b Owes c, a Knows c) typedef struct { eg_entity a, b, c; const Owes *owes; } Triangles;
EG_QUERY(a Knows b, a Knows c, b Owes c) typedef struct { eg_entity a, b, c; const Owes *owes; } Closed;
EG_QUERY(a Meets b, b Knows c, a Knows c, once) typedef struct { eg_entity a, b, c; } Introduced;
EG_QUERY(a Joins b, b Knows c, a Owes any) typedef struct { eg_entity a, b, c; } IndebtedMembers;

EG_QUERY(changed Rank) typedef struct { eg_entity self; } Reranked;
EG_QUERY(a Follows b) typedef struct { struct { Rank *rank; } a; eg_entity b; } Followers;

EG_QUERY(a maybe Follows nearest b, parents first)
typedef struct { struct { Rank *rank; } a; struct { const Rank *rank; } b; } Ranked;
// clang-format on

#endif
