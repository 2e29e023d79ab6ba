/* Queries with `changed`, and queries that write what those watch. */
#ifndef TESTS_QUERY_CHANGES_H
#define TESTS_QUERY_CHANGES_H

#include "types.h"

EG_QUERY(changed Mass)
typedef struct {
    eg_entity self;
} Reweighed;

EG_QUERY(changed Mass)
typedef struct {
    eg_entity self;
    Mass *mass;
} Rebalanced;

EG_QUERY(changed Lamp or Red)
typedef struct {
    eg_entity self;
} Relit;

EG_QUERY(changed Likes or Eats)
typedef struct {
    eg_entity self;
} Rerelated;

EG_QUERY(changed Touches)
typedef struct {
    eg_entity self;
} Retouched;

EG_QUERY(self Under parent, parent changed Mass)
typedef struct {
    eg_entity self, parent;
} Shaken;

EG_QUERY(self Under parent, parent Likes ally, ally changed Mass)
typedef struct {
    eg_entity self;
    struct {
        Mass *mass;
    } ally;
} Told;

EG_QUERY(self Under deep above, above changed Mass)
typedef struct {
    eg_entity self;
} Undermined;

EG_QUERY(self Under deep root, root not Under any)
typedef struct {
    eg_entity self, root;
} Rooted;

EG_QUERY()
typedef struct {
    const Mass *mass;
} Weighing;

#endif
