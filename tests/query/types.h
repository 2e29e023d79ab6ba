/* A type of each sort that a query can name. */
#ifndef TESTS_QUERY_TYPES_H
#define TESTS_QUERY_TYPES_H

#include "../support/stores.h"

EITHER_COMPONENT()
typedef struct {
    int value;
} Mass;

EG_COMPONENT(toggle)
typedef struct {
    int value;
} Lamp;

EITHER_TAG(Red);
EG_TAG(Awake, toggle);

EG_RESOURCE()
typedef struct {
    int value;
} Clock;

EG_RELATION()
typedef struct {
    int value;
} Likes;

EG_RELATION(fragmenting)
typedef struct {
    int value;
} Eats;

EG_RELATION(symmetric)
typedef struct {
    int value;
} Touches;

EG_RELATION(tree)
typedef struct {
    int value;
} Under;

EG_RELATION_TAG(Inside, tree);
EG_RELATION_TAG(Aims, exclusive);
EG_RELATION_TAG(Needs, acyclic);
EG_RELATION_TAG(Feeds, acyclic, fragmenting);

#endif
