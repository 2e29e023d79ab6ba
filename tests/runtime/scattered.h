/* A relation of each layout, for the tests of pairs among many entities. */
#ifndef SCATTERED_H
#define SCATTERED_H

#include <ecsgen/schema.h>

EG_RELATION_TAG(Likes);
EG_RELATION_TAG(Touches, symmetric);
EG_RELATION_TAG(Aims, exclusive);
EG_RELATION_TAG(Needs, acyclic);
EG_RELATION_TAG(ChildOf, tree);

EG_RELATION()
typedef struct {
    eg_entity from, to;
} Owes;

EG_RELATION(tree)
typedef struct {
    eg_entity from, to;
} Joint;

EG_QUERY(child Joint parent)
typedef struct {
    eg_entity child, parent;
    const Joint *joint;
} Joints;

#endif
