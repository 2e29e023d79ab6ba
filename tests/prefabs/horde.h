/* The schema of the tests of prefabs. */
#ifndef HORDE_H
#define HORDE_H

#include "../support/stores.h"

EG_RELATION_TAG(IsA, tree, inherits);
EG_RELATION_TAG(PartOf, tree, cascade);
EG_RELATION_TAG(Follows);
EG_TAG(Awake, toggle);

EITHER_COMPONENT_WITH(shared)
typedef struct {
    int speed;
} Stats;

/* It cannot be copied, which an instance does not need. */
EITHER_COMPONENT_WITH(shared, drop(drop_mesh))
typedef struct {
    unsigned token;
} Mesh;

void drop_mesh(Mesh *mesh);

EG_COMPONENT()
typedef struct {
    int x;
    eg_entity owner;
} Body;

EG_QUERY()
typedef struct {
    eg_entity self;
    Body *body;
    const Stats *stats;
} Movers;

EG_QUERY()
typedef struct {
    eg_entity self;
    Stats *stats;
} Owners;

EG_QUERY(lacks Stats)
typedef struct {
    eg_entity self;
    const Stats *stats;
} Heirs;

EG_QUERY(has Body)
typedef struct {
    eg_entity self;
    EG_OPTIONAL const Stats *stats;
} Bodies;

EG_QUERY(changed Stats)
typedef struct {
    eg_entity self;
    const Stats *stats;
} Retuned;

EG_QUERY(self Follows leader)
typedef struct {
    const Stats *stats;
    struct {
        const Stats *stats;
    } leader;
} Chases;

EG_QUERY(self has Body, self maybe PartOf whole)
typedef struct {
    eg_entity self;
    struct {
        eg_entity id;
        const Stats *stats;
    } whole;
} Parts;

EG_QUERY(self PartOf nearest whole)
typedef struct {
    eg_entity self;
    struct {
        const Stats *stats;
    } whole;
} Paced;

EG_SYSTEM(uses(Movers), parallel)
void move(eg_world *world, eg_share share);

EG_SYSTEM(writes(IsA), in(adoption))
void adopt(eg_world *world);

#endif
