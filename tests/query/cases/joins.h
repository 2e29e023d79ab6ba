/* Queries that join several pairs. joins.c says what each should give. */
#ifndef TESTS_QUERY_CASES_JOINS_H
#define TESTS_QUERY_CASES_JOINS_H

#include "types.h"

EG_QUERY(a Likes b as first, b Likes c as second, a has Red)
typedef struct {
    eg_entity a, b;
    struct {
        eg_entity id;
        Mass *mass;
        EG_OPTIONAL const Lamp *lamp;
    } c;
    Likes *first;
    const Likes *second;
    const Clock *clock;
} Chain;

EG_QUERY(a Eats b, b Under c, c Touches a, both ways)
typedef struct {
    eg_entity a, b, c;
    const Eats *eats;
    const Under *under;
    const Touches *touches;
} Stores;

EG_QUERY(a Eats b, b Eats c, b has Awake)
typedef struct {
    eg_entity a, b, c;
} FoodChain;

EG_QUERY(a Likes b, a Likes c, b Eats d, c Eats d, b is not c)
typedef struct {
    eg_entity a, b, c, d;
} Diamond;

EG_QUERY(a Likes b, a Likes c, b Likes d, c Likes d, b is not c)
typedef struct {
    eg_entity a, b, c, d;
} Square;

EG_QUERY(a Likes b, b Likes c, c Likes a)
typedef struct {
    eg_entity a, b, c;
} Triangle;

EG_QUERY(a Likes b, b Touches c, a Needs c, both ways)
typedef struct {
    eg_entity a, b, c;
} Shortcut;

EG_QUERY(a Under c, b Under c, a is not b, c Likes any)
typedef struct {
    eg_entity a, b, c;
} Siblings;

EG_QUERY(a Likes b, b not Likes a, a not Eats b, a not Under b)
typedef struct {
    eg_entity a, b;
} Unrequited;

EG_QUERY(a not Touches b, a has Red, b has Lamp)
typedef struct {
    eg_entity a, b;
} Strangers;

EG_QUERY(a Aims b, c Inside d, c has Red)
typedef struct {
    eg_entity a, b, c, d;
} Crossed;

EG_QUERY(a Touches b, a Likes c, c has Red, once)
typedef struct {
    eg_entity a, b, c;
} OnceOwned;

EG_QUERY(a Touches b, b Touches c, a has Awake, once)
typedef struct {
    eg_entity a, b, c;
} OnceShared;

EG_QUERY(a Touches b, b Needs deep c, once)
typedef struct {
    eg_entity a, b, c;
} OnceDeep;

EG_QUERY(a maybe Touches b, b has Red, once)
typedef struct {
    eg_entity a, b;
} OnceMaybe;

EG_QUERY(a Needs deep b, b has Mass)
typedef struct {
    eg_entity a, b;
} Needed;

EG_QUERY(a Feeds deep b, b Needs deep c)
typedef struct {
    eg_entity a, b, c;
} Fed;

EG_QUERY(a Likes b, a Needs deep b)
typedef struct {
    eg_entity a, b;
} NeededTwice;

EG_QUERY(a Under deep b, a has Mass, parents first)
typedef struct {
    eg_entity a, b;
} Below;

EG_QUERY(a Under b, b Under c, children first)
typedef struct {
    eg_entity a, b, c;
} Grandchildren;

EG_QUERY(a maybe Under c, b Likes a, parents first)
typedef struct {
    eg_entity a, b, c;
} LikedDown;

#endif
