/* Systems that run joins side by side. */
#ifndef TESTS_QUERY_STAGED_H
#define TESTS_QUERY_STAGED_H

#include <ecsgen/runtime.h>
#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    int needed, owned;
} Tally;

EG_RESOURCE()
typedef struct {
    size_t rows;
} Census;

EG_RELATION_TAG(Needs, acyclic);
EG_RELATION_TAG(Under, tree);
EG_RELATION_TAG(Owns, exclusive);

EG_QUERY(self maybe Under nearest owner, owner Owns thing, any Needs thing, parents first)
typedef struct {
    eg_entity self, thing;
    Tally *tally;
} Members;

EG_QUERY(a Needs deep b, b Under any)
typedef struct {
    eg_entity a;
} Needed;

EG_QUERY(a Owns b, b Needs c)
typedef struct {
    eg_entity a;
} Chains;

EG_SYSTEM(uses(Members, Needed), parallel)
void tally_up(eg_world *world, eg_share share);
EG_SYSTEM(uses(Needed), writes(Census))
void take_census(eg_world *world);
EG_SYSTEM(reads(Owns), in(careless))
void peek(eg_world *world);

#endif
