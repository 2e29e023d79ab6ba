/* A camp of guards. Nothing here says how to save, load or copy it. */
#ifndef CAMP_H
#define CAMP_H

#include <ecsgen/schema.h>

EG_COMPONENT()
typedef struct {
    float x, y;
} Position;

typedef enum { RESTING, MARCHING } Duty;

EG_COMPONENT(requires(Position), default(.duty = MARCHING, .speed = 1))
typedef struct {
    Duty duty;
    float speed;
    eg_entity weapon;
} Guard;

EG_COMPONENT()
typedef struct {
    char kind[16];
    int damage;
} Weapon;

EG_RELATION_TAG(PartOf, tree, cascade);
EG_RELATION_TAG(Defends, exclusive);

EG_RESOURCE()
typedef struct {
    int frame;
} Clock;

EG_QUERY(guard Defends post)
typedef struct {
    struct {
        Guard *orders;
        Position *pos;
    } guard;
    struct {
        const Position *pos;
    } post;
} Patrols;

#endif
