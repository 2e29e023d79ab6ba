/* The questions that the systems and the view ask of the world. */
#ifndef GAME_QUERIES_H
#define GAME_QUERIES_H

#include "components.h"

/* Motion */

EG_QUERY()
typedef struct {
    Body *body;
} Bodies;

EG_QUERY(a Spring b, once)
typedef struct {
    struct {
        Body *body;
    } a, b;
    const Spring *spring;
} Springs;

EG_QUERY()
typedef struct {
    const Body *body;
    Transform *transform;
} Placements;

EG_QUERY()
typedef struct {
    eg_entity self;
    Lifetime *lifetime;
} Mortals;

/* The ship and its enemies */

EG_QUERY(has Ship)
typedef struct {
    Body *body;
    const Controls *controls;
} Helm;

EG_QUERY(has Flame)
typedef struct {
    Visibility *visibility;
    Transform *transform;
    const Controls *controls;
} Flames;

EG_QUERY(has Enemy, has Hull)
typedef struct {
    eg_entity self;
    const Tactics *tactics;
    Body *body;
} Enemies;

EG_QUERY(has Enemy)
typedef struct {
    const Body *body;
} Threats;

EG_QUERY()
typedef struct {
    eg_entity self;
    Hull *hull;
    const Body *body;
    const Collider *collider;
    const Look *look;
    EG_OPTIONAL const Tactics *tactics;
} Hulls;

/* Turrets */

EG_QUERY(has Hull)
typedef struct {
    eg_entity self;
    const Body *body;
    const Collider *collider;
} Targets;

EG_QUERY(self ChildOf carrier)
typedef struct {
    eg_entity self;
    const Turret *turret;
    const GlobalTransform *global;
    struct {
        const Collider *collider;
    } carrier;
} Lookouts;

EG_QUERY(self ChildOf carrier, self maybe AimsAt target)
typedef struct {
    Turret *turret;
    Transform *transform;
    const GlobalTransform *global;
    const Look *look;
    struct {
        eg_entity id;
        const Body *body;
        const Collider *collider;
    } carrier;
    struct {
        const Body *body;
    } target;
} Gunners;

/* Collisions */

EG_QUERY()
typedef struct {
    eg_entity self;
    const Body *body;
    const Collider *collider;
} Colliders;

EG_QUERY(a Near b, once)
typedef struct {
    struct {
        eg_entity id;
        const Body *body;
        const Collider *collider;
    } a, b;
} Candidates;

/* `once` turns each pair so that it fits, whichever way round it was related. */
EG_QUERY(shot Touches target, target has Hull, once)
typedef struct {
    struct {
        eg_entity id;
        Shot *shot;
        const Body *body;
        const Streak *streak;
    } shot;
    eg_entity target;
} Hits;

EG_QUERY(ball Touches enemy, ball has Ball, enemy has Hull, once)
typedef struct {
    struct {
        const Body *body;
    } ball;
    struct {
        eg_entity id;
        const Body *body;
    } enemy;
} Smashes;

EG_QUERY(ship Touches enemy, ship has Ship, ship has Hull, enemy has Enemy, once)
typedef struct {
    eg_entity ship;
} Rams;

EG_QUERY(a Touches b, a has Hull or Ball, b has Hull or Ball, once)
typedef struct {
    struct {
        Body *body;
    } a, b;
    const Touches *contact;
} Bumps;

EG_QUERY(ship Touches item, ship has Ship, item has Item, once)
typedef struct {
    eg_entity ship, item;
} Finds;

/* The view */

EG_QUERY(order by look.shape)
typedef struct {
    const Look *look;
    const GlobalTransform *global;
    const Shown *shown;
    EG_OPTIONAL const Hull *hull;
} Outlines;

EG_QUERY(a Spring b, once)
typedef struct {
    struct {
        const Body *body;
    } a, b;
} Rope;

EG_QUERY()
typedef struct {
    const Streak *streak;
    const Body *body;
    const Lifetime *lifetime;
} Streaks;

EG_QUERY()
typedef struct {
    const Ripple *ripple;
    const Body *body;
    const Lifetime *lifetime;
} Ripples;

EG_QUERY(self not StoredIn any)
typedef struct {
    const Item *item;
    const Body *body;
    const Lifetime *lifetime;
} Crates;

#endif
