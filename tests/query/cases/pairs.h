/* Queries of one pair. pairs.c says what each should give. */
#ifndef TESTS_QUERY_CASES_PAIRS_H
#define TESTS_QUERY_CASES_PAIRS_H

#include "types.h"

EG_QUERY(a Likes b)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        const Mass *mass;
    } b;
    Likes *pair;
} Liking;

EG_QUERY(a Eats b, a is not b)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        const Mass *mass;
    } b;
    Eats *pair;
} Eating;

EG_QUERY(a Eats b)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        EG_OPTIONAL const Lamp *lamp;
    } b;
    Eats *pair;
} EatingLit;

EG_QUERY(a Touches b, once)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        EG_OPTIONAL const Lamp *lamp;
    } b;
    Touches *pair;
} Contacts;

EG_QUERY(a maybe Under b, parents first)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        const Mass *mass;
    } b;
    const Under *pair;
} Placed;

EG_QUERY(a maybe Likes b)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        const Mass *mass;
    } b;
    const Likes *pair;
} MaybeLiking;

EG_QUERY(a maybe Eats b)
typedef struct {
    struct {
        eg_entity id;
        Mass *mass;
    } a;
    struct {
        eg_entity id;
        EG_OPTIONAL const Lamp *lamp;
    } b;
    const Eats *pair;
} MaybeEating;

EG_QUERY(a Likes b)
typedef struct {
    eg_entity a, b;
} AnyLiking;

EG_QUERY(a Likes b, a has Awake, b lacks Lamp, b Aims any, a is not b)
typedef struct {
    eg_entity a, b;
} AwakeLiking;

EG_QUERY(a Feeds b, a has Awake, a Likes any, b has Lamp)
typedef struct {
    eg_entity a, b;
} AwakeFeeding;

EG_QUERY(a Touches b, a has Awake, b lacks Red, once)
typedef struct {
    eg_entity a, b;
} AwakeContacts;

EG_QUERY(a Touches b, a has Red, both ways)
typedef struct {
    eg_entity a, b;
} RedContacts;

EG_QUERY(a Under b, b lacks Red, parents first)
typedef struct {
    eg_entity a, b;
} Down;

EG_QUERY(a maybe Under b, a has Awake, children first)
typedef struct {
    eg_entity a, b;
} Up;

EG_QUERY(a Under nearest b, b has Red, children first)
typedef struct {
    eg_entity a, b;
} Nearest;

EG_QUERY(a maybe Under nearest b, b has Lamp, parents first)
typedef struct {
    eg_entity a, b;
} MaybeNearest;

/* In these two, every parent is often a match. */
EG_QUERY(a Under nearest b, a has Red, children first)
typedef struct {
    eg_entity a, b;
} NearestOfAll;

EG_QUERY(a maybe Under nearest b, parents first)
typedef struct {
    eg_entity a, b;
} MaybeNearestOfAll;

#endif
