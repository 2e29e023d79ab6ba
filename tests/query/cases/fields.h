/* Queries with tag fields and relation fields. fields.c says what each should give. */
#ifndef TESTS_QUERY_CASES_FIELDS_H
#define TESTS_QUERY_CASES_FIELDS_H

#include "types.h"

EG_QUERY(has scene, lacks Red)
typedef struct {
    eg_entity self, scene;
    Mass *mass;
    EG_OPTIONAL const Lamp *lamp;
} Lights;

EG_QUERY(a has b, a has Awake, a Likes any)
typedef struct {
    eg_entity a, b;
} Tagged;

EG_QUERY(a has b, a lacks c)
typedef struct {
    eg_entity a, b, c;
} TaggedNot;

EG_QUERY(a lacks b, a has Mass)
typedef struct {
    eg_entity a, b;
} Untagged;

EG_QUERY(a has b or Awake)
typedef struct {
    eg_entity a, b;
} TaggedOrAwake;

EG_QUERY(a has c, b has c, a Likes b)
typedef struct {
    eg_entity a, b, c;
} SameTag;

EG_QUERY(a has b, b has Red)
typedef struct {
    eg_entity a, b;
} RedTag;

EG_QUERY(a Under nearest b, b has c)
typedef struct {
    eg_entity a, b, c;
} NearestTagged;

EG_QUERY(a c b)
typedef struct {
    eg_entity a, b, c;
} Related;

EG_QUERY(a b any, a has Mass)
typedef struct {
    eg_entity a, b;
} RelatedToAny;

EG_QUERY(any b a, a not b any)
typedef struct {
    eg_entity a, b;
} RelatedFromAny;

EG_QUERY(a Aims b, a not c b)
typedef struct {
    eg_entity a, b, c;
} Unrelated;

EG_QUERY(a d b, b d c, c has Red)
typedef struct {
    eg_entity a, b, c, d;
} RelatedChain;

EG_QUERY(a c b, c has Mass)
typedef struct {
    eg_entity a, b, c;
} RelatedByMass;

EG_QUERY(a maybe c b, b has Red)
typedef struct {
    eg_entity a, b, c;
} MaybeRelated;

#endif
