/* Queries of one subject. single.c says what each should give. */
#ifndef TESTS_QUERY_CASES_SINGLE_H
#define TESTS_QUERY_CASES_SINGLE_H

#include "types.h"

EG_QUERY(lacks Red)
typedef struct {
    eg_entity self;
    Mass *mass;
    const Clock *clock;
} Masses;

EG_QUERY(has Red or Awake)
typedef struct {
    eg_entity self;
    Lamp *lamp;
} Lamps;

EG_QUERY(lacks Awake)
typedef struct {
    eg_entity self;
    EG_OPTIONAL const Lamp *lamp;
    EG_OPTIONAL Mass *mass;
} MaybeLit;

EG_QUERY(self Likes self)
typedef struct {
    eg_entity self;
    const Likes *pair;
} Narcissists;

EG_QUERY(a Likes any, any not Eats a)
typedef struct {
    eg_entity a;
} Likers;

EG_QUERY(any not Under a, a Eats any, a not Touches any)
typedef struct {
    eg_entity a;
} Leaves;

EG_QUERY(any Aims a, any Touches a, a not Feeds any)
typedef struct {
    eg_entity a;
} Aimed;

EG_QUERY(a Under any, a has Mass, parents first)
typedef struct {
    eg_entity a;
} ChildrenDown;

EG_QUERY(any Under a, children first)
typedef struct {
    eg_entity a;
} ParentsUp;

#endif
