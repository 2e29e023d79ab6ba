/* Fleets of ships that fly between stations, beside a belt of rocks. */
#ifndef FLEETS_H
#define FLEETS_H

#include <ecsgen/schema.h>

#include <stdbool.h>

EG_COMPONENT()
typedef struct {
    float x, y; /* In kilometres from the sun. */
} Position;

EG_COMPONENT(requires(Position))
typedef struct {
    float x, y; /* In kilometres a frame. */
} Velocity;

EG_COMPONENT(default(.points = 100))
typedef struct {
    int points;           /* The ship is lost at 0. */
    unsigned char armour; /* Taken off each hit. */
} Hull;

EG_COMPONENT(toggle, default(.capacity = 500))
typedef struct {
    float charge;   /* Grows each frame, up to the capacity. */
    float capacity; /* The most that it can hold. */
} Shield;

typedef enum { CRUISE, RUSH, HOLD } Pace;

EG_COMPONENT(requires(Velocity))
typedef struct {
    eg_entity destination; /* The station to fly to. */
    Pace pace;
    bool silent;       /* Answers no hail. */
    char callsign[12]; /* As it is painted on the hull. */
} Orders;

EG_COMPONENT()
typedef struct {
    int credits; /* Earned along trade routes. */
} Market;

EG_TAG(Rock);

EG_RELATION_TAG(PartOf, tree, cascade);
EG_RELATION_TAG(Escorts);

EG_RELATION(symmetric)
typedef struct {
    int toll; /* Both ends earn this each frame. */
} TradesWith;

EG_RESOURCE(default(.speed = 1))
typedef struct {
    float speed; /* 1 is the usual rate of time. */
    unsigned frames;
} Clock;

EG_QUERY()
typedef struct {
    Position *position;
    const Velocity *velocity;
    const Clock *clock;
} Movers;

EG_QUERY()
typedef struct {
    const Position *position;
    const Orders *orders;
    Velocity *velocity;
} Pilots;

EG_QUERY()
typedef struct {
    Shield *shield;
} Shields;

EG_QUERY(a TradesWith b, once)
typedef struct {
    const TradesWith *route;
    struct {
        Market *market;
    } a, b;
} Routes;

EG_QUERY(guard Escorts ship, guard has Shield, ship PartOf fleet, fleet PartOf station, station has Market)
typedef struct {
    eg_entity guard, ship, fleet, station;
} Convoys;

EG_SYSTEM(writes(Clock))
void tick(eg_world *world);
EG_SYSTEM(uses(Pilots), reads(Position))
void steer(eg_world *world);
EG_SYSTEM(uses(Shields))
void recharge(eg_world *world);
EG_SYSTEM(uses(Routes))
void trade(eg_world *world);
EG_SYSTEM(uses(Movers), parallel)
void move(eg_world *world, eg_share share);

#endif
