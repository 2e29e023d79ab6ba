/* One of everything that a clone, a merge or a copy must carry. */
#ifndef TOWN_H
#define TOWN_H

#include "../support/stores.h"

#include <stdbool.h>
#include <stdint.h>

EG_MODULE(town);

EITHER_COMPONENT()
typedef struct {
    int x, y;
} Position;

EG_COMPONENT(toggle, requires(Position))
typedef struct {
    int speed;
} Engine;

EG_TAG(Lit, toggle);

/* Ids in an array, in nested structs and in an array of those. */
EITHER_COMPONENT()
typedef struct {
    eg_entity leader;
    struct {
        int rank;
        eg_entity friends[2];
    } squads[2];
} Team;

EG_COMPONENT()
typedef struct __attribute__((packed)) {
    char mark;
    eg_entity target;
} Aim;

/* A token, and an id that a copy must have rewritten. */
typedef struct {
    EG_TRANSIENT unsigned token;
    int worth;
    eg_entity owner;
} Goods;

EITHER_COMPONENT_WITH(drop(crate_drop), copy(crate_copy))
typedef struct {
    Goods goods;
} Crate;

EITHER_COMPONENT_WITH(drop(deed_drop))
typedef struct {
    unsigned token;
} Deed;

typedef enum { CALM, ANGRY = -3 } Mood;

EITHER_COMPONENT()
typedef struct {
    char initial;
    long double weight;
    unsigned level : 3;
    int debt : 5;
    Mood mood;
    bool awake;
    char motto[8];
    float scores[2];
    union {
        char small;
        uint32_t whole;
    } either;
    const char *cache;
    EG_TRANSIENT int frame;
} Person;

EITHER_COMPONENT_WITH(transient)
typedef struct {
    int value;
} Scratch;

EG_RELATION_TAG(PartOf, tree, cascade);
EG_RELATION_TAG(Married, symmetric, exclusive);
EG_RELATION_TAG(Needs, acyclic, cascade);
EG_RELATION_TAG(Drives, exclusive, requires(Engine));
EG_RELATION_TAG(LivesIn, fragmenting, exclusive, cascade);

EG_RELATION(tree, drop(serves_drop), copy(serves_copy))
typedef struct {
    Goods goods;
} Serves;

EG_RELATION(drop(owes_drop), copy(owes_copy))
typedef struct {
    Goods goods;
} Owes;

EG_RELATION(fragmenting, drop(trades_drop), copy(trades_copy))
typedef struct {
    Goods goods;
} Trades;

EG_RELATION(symmetric)
typedef struct {
    int length;
} Road;

EG_RESOURCE(drop(bank_drop), copy(bank_copy))
typedef struct {
    Goods goods;
} Bank;

#define DECLARE_HOOKS(T, prefix)                                                              \
    void prefix##_drop(T *value);            /* NOLINT(bugprone-macro-parentheses): a type */ \
    void prefix##_copy(T *to, const T *from) /* NOLINT(bugprone-macro-parentheses) */

DECLARE_HOOKS(Crate, crate);
DECLARE_HOOKS(Serves, serves);
DECLARE_HOOKS(Owes, owes);
DECLARE_HOOKS(Trades, trades);
DECLARE_HOOKS(Bank, bank);
void deed_drop(Deed *deed);

EG_QUERY()
typedef struct {
    eg_entity self;
    Position *position;
    const Engine *engine;
} Cars;

EG_QUERY(changed Position)
typedef struct {
    eg_entity self;
} Moved;

EG_QUERY(self changed PartOf)
typedef struct {
    eg_entity self;
} Refitted;

EG_QUERY(self Owes any, any not PartOf self)
typedef struct {
    eg_entity self;
} Debtors;

EG_QUERY(part PartOf whole, parents first)
typedef struct {
    eg_entity part, whole;
} Parts;

EG_QUERY(a Road b, both ways, a has Position, b lacks Lit)
typedef struct {
    eg_entity a, b;
} Roads;

EG_QUERY(a Owes b, b has Crate)
typedef struct {
    eg_entity a, b;
} Debts;

EG_QUERY(a Trades b)
typedef struct {
    eg_entity a, b;
} Traders;

/* Adds the id of each entity that has moved to the bank's worth. */
EG_SYSTEM(uses(Moved), writes(Bank))
void collect_tolls(eg_world *world);

#endif
