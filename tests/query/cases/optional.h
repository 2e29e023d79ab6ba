/* Queries in which something hangs on the b of `maybe` or `nearest`.
 * optional.c says what each should give. */
#ifndef TESTS_QUERY_CASES_OPTIONAL_H
#define TESTS_QUERY_CASES_OPTIONAL_H

#include "types.h"

EG_QUERY(a maybe Likes b, b Eats c, c has Red)
typedef struct {
    eg_entity a, b, c;
} MaybeChain;

EG_QUERY(a maybe Aims b, c Aims b, c is not a)
typedef struct {
    eg_entity a, b, c;
} MaybeOthers;

EG_QUERY(a maybe Likes b, b Likes a, a is not b)
typedef struct {
    eg_entity a, b;
} MaybeMutual;

EG_QUERY(b maybe Eats c, a maybe Likes b, b has Red)
typedef struct {
    eg_entity a, b, c;
} MaybeNested;

EG_QUERY(a maybe Likes b, a maybe Eats c, b not Aims c)
typedef struct {
    eg_entity a, b, c;
} MaybeEither;

EG_QUERY(a Likes b, b maybe Needs c, c Feeds d)
typedef struct {
    eg_entity a, b, c, d;
} MaybeBetween;

EG_QUERY(b maybe Aims a, a Under c, parents first)
typedef struct {
    eg_entity a, b, c;
} MaybeInOrder;

EG_QUERY(a Under nearest b, b Likes c, c has Red)
typedef struct {
    eg_entity a, b, c;
} NearestLiker;

EG_QUERY(a maybe Under nearest b, b Eats c)
typedef struct {
    eg_entity a, b, c;
} MaybeNearestEater;

EG_QUERY(a Under nearest b, a Likes b, b has Mass)
typedef struct {
    eg_entity a, b;
} NearestLiked;

EG_QUERY(a Under nearest c, b Inside nearest c, c has Red)
typedef struct {
    eg_entity a, b, c;
} NearestShared;

EG_QUERY(a Under nearest b, b Inside nearest c, c has Red)
typedef struct {
    eg_entity a, b, c;
} NearestNested;

EG_QUERY(a Under nearest b, b has Awake, b maybe Aims c)
typedef struct {
    eg_entity a, b, c;
} NearestThenMaybe;

EG_QUERY(a Inside nearest b, b Needs deep c, c has Red)
typedef struct {
    eg_entity a, b, c;
} NearestNeeding;

#endif
