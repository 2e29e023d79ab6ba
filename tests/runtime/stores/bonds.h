/* Relations of every option that both stores allow. With FRAGMENTING defined each gains that one word. */
#ifndef BONDS_H
#define BONDS_H

#include <ecsgen/schema.h>

#ifdef FRAGMENTING
#define RELATION(...) EG_RELATION(__VA_ARGS__, fragmenting)
#define RELATION_TAG(...) EG_RELATION_TAG(__VA_ARGS__, fragmenting)
#else
#define RELATION(...) EG_RELATION(__VA_ARGS__)
#define RELATION_TAG(...) EG_RELATION_TAG(__VA_ARGS__)
#endif

EG_COMPONENT(default(100))
typedef int Health;

EG_TAG(Frozen);

RELATION(default(.amount = 2))
typedef struct {
    int amount;
} Likes;

RELATION(exclusive, drop(drop_grip))
typedef struct {
    _Alignas(64) unsigned token;
} Grips;

void drop_grip(Grips *grip);

RELATION_TAG(Knows);
RELATION_TAG(Follows, acyclic);
RELATION_TAG(Needs, cascade);
RELATION_TAG(Inside, exclusive, acyclic, cascade);
RELATION_TAG(Attacks, requires(Health));

EG_QUERY(fan Likes idol, idol lacks Frozen)
typedef struct {
    struct {
        eg_entity id;
        Health *health;
    } fan;
    struct {
        eg_entity id;
        EG_OPTIONAL const Health *health;
    } idol;
    Likes *likes;
} Fans;

EG_QUERY(a Knows b)
typedef struct {
    eg_entity a, b;
} Acquaintances;

#endif
