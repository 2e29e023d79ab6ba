/* Types that own memory, tagged unions, and types that have changed. forms-version-1.json is written for
 * them: add to them only what keeps that file loading. */
#ifndef TESTS_SCENE_QUESTS_H
#define TESTS_SCENE_QUESTS_H

#include "../support/stores.h"

typedef struct {
    float x, y;
    eg_entity marker;
} Waypoint;

typedef struct Route Route;
void route_drop(Route *route);
void route_copy(Route *to, const Route *from);

EITHER_COMPONENT_WITH(drop(route_drop), copy(route_copy))
struct Route {
    EG_TEXT char *title;
    EG_COUNT(count) Waypoint *points;
    EG_COUNT(count) float *speeds;
    uint8_t count;
};

typedef struct Dialogue Dialogue;
void dialogue_drop(Dialogue *dialogue);

EG_RESOURCE(drop(dialogue_drop))
struct Dialogue {
    int line_count, answer_count;
    EG_COUNT(line_count) EG_TEXT char **lines;
    EG_COUNT(answer_count) Dialogue *answers;
    eg_entity speaker;
};

typedef enum { IDLE, WALK, RUN EG_WAS(SPRINT, DASH), ATTACK, SHOUT } Verb;

typedef struct Order Order;
void order_drop(Order *order);

EITHER_COMPONENT_WITH(drop(order_drop))
struct Order {
    EG_SWITCH(verb) union {
        EG_CASE(WALK, RUN) Waypoint walk;
        EG_CASE(ATTACK) eg_entity victim;
        EG_CASE(SHOUT) EG_TEXT char *words;
    } as;
    Verb verb;
};

EG_COMPONENT(default(.sides = 4, .width = 2, .height = 3))
typedef struct {
    unsigned sides : 3;
    EG_SWITCH(sides) union {
        EG_CASE(0) float radius;
        EG_CASE(4) /* a box */ struct { float width, height; };
        EG_CASE(1) struct {
            bool is_tied;
            EG_SWITCH(is_tied) union {
                EG_CASE(true) eg_entity anchor;
                EG_CASE(false) uint64_t slack;
            };
        };
    };
} Outline;

/* As a library would have it. */
typedef struct {
    int mask;
    void *context;
} Filter;

typedef struct {
    Filter filter, spares[2];
    void *user_data;
    float mass;
} BodyDef;

EG_COMPONENT(skip(user_data, filter.context), skip(spares.context), was(physics.Body))
typedef BodyDef Rigid;

EG_COMPONENT()
typedef struct {
    Filter filter;
} Sensor;

typedef struct {
    float degrees;
    eg_entity owner;
} HeadingInDegrees;

struct HeadingByName {
    EG_TEXT char *compass;
};

typedef struct Heading Heading;
void heading_from_degrees(Heading *to, const HeadingInDegrees *from);
void heading_from_name(Heading *to, const struct HeadingByName *from);

EG_COMPONENT(default(.speed = 5), from(HeadingInDegrees, heading_from_degrees),
             from(struct HeadingByName, heading_from_name))
struct Heading {
    float turns, speed;
    eg_entity pilot;
    uint64_t pilot_number;
};

#endif
