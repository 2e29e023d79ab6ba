/* The schema of the runtime's behaviour tests. */
#ifndef ZOO_H
#define ZOO_H

#include "../support/stores.h"

EITHER_COMPONENT()
typedef struct {
    int x, y;
} Position;

EG_COMPONENT(requires(Position), default(.x = 1))
typedef struct {
    int x, y;
} Velocity;

EITHER_COMPONENT_WITH(default(100))
typedef int Health;

EG_COMPONENT(toggle, default(.level = 5))
typedef struct {
    int level;
} Light;

EITHER_COMPONENT()
typedef struct {
    _Alignas(128) unsigned char bytes[384];
} Big;

EITHER_COMPONENT()
typedef struct {
    char bytes[3];
} Tiny;

EITHER_COMPONENT_WITH(drop(drop_handle), copy(copy_handle))
typedef struct {
    unsigned token;
} Handle;

void drop_handle(Handle *handle);
void copy_handle(Handle *to, const Handle *from);

EITHER_COMPONENT_WITH(drop(drop_cargo))
typedef struct {
    unsigned token;
    char bytes[5000];
} Cargo;

void drop_cargo(Cargo *cargo);

EITHER_COMPONENT()
typedef struct {
    char text[24];
    short list[33];
    bool flag;
    double twice;
    long double longest;
    void *pointer;
    eg_entity type;
    union {
        char odd[33];
        int even;
    } unfilled;
} Oddments;

EITHER_TAG(Frozen);
EG_TAG(Awake, toggle);
EITHER_TAG(Player, requires(Velocity, Health));

EG_RELATION(default(.amount = 2))
typedef struct {
    int amount;
} Likes;

EG_RELATION(symmetric, requires(Position))
typedef struct {
    int depth;
} Touches;

EG_RELATION(tree, default(.length = 4))
typedef struct {
    int length;
} Bone;

EG_RELATION_TAG(Married, symmetric, exclusive);
EG_RELATION_TAG(ChildOf, tree, cascade);
EG_RELATION_TAG(OwnedBy, cascade);
EG_RELATION_TAG(Needs, acyclic);
EG_RELATION_TAG(InZone, fragmenting);

EG_RESOURCE(default(.down = 10))
typedef struct {
    int down;
} Gravity;

EG_RESOURCE(drop(drop_device), copy(copy_device))
typedef struct {
    unsigned token;
} Device;

void drop_device(Device *device);
void copy_device(Device *to, const Device *from);

EG_BUNDLE(has Frozen)
typedef struct {
    Velocity velocity;
    Health health;
    Handle handle;
} Crate;

EG_BUNDLE()
typedef struct {
    Velocity velocity;
    Position position;
} Body;

EG_QUERY()
typedef struct {
    eg_entity self;
    Position *position;
} Placed;

EG_QUERY(lacks Frozen)
typedef struct {
    eg_entity self;
    Position *position;
    const Velocity *velocity;
    EG_OPTIONAL const Light *light;
    const Gravity *gravity;
} Movers;

EG_QUERY()
typedef struct {
    eg_entity self;
    Light *light;
} Lights;

EG_QUERY(has Awake, lacks Light)
typedef struct {
    eg_entity self;
} Groping;

EG_QUERY(a Touches b, once)
typedef struct {
    eg_entity a, b;
    Touches *touch;
} Contacts;

EG_QUERY(a Touches b, b has Frozen, both ways)
typedef struct {
    eg_entity a, b;
} Chilled;

EG_QUERY(a Likes b)
typedef struct {
    eg_entity a, b;
} Friends;

EG_QUERY(child ChildOf parent, parents first)
typedef struct {
    eg_entity child, parent;
} Downward;

EG_QUERY(child ChildOf parent, children first)
typedef struct {
    eg_entity child, parent;
} Upward;

EG_QUERY(self ChildOf parent, parents first)
typedef struct {
    eg_entity self;
    Position *position;
    EG_OPTIONAL const Oddments *oddments;
    struct {
        const Position *position;
    } parent;
} Deepening;

#endif
