/* The schema of the inspector's tests. */
#ifndef SHOP_H
#define SHOP_H

#include <ecsgen/schema.h>

#include <stdbool.h>

typedef enum { WEIGHED, COUNTED } Measure;

EG_COMPONENT(default(.price = 1.5F))
typedef struct {
    float price; /* In "crowns". */
    signed char stock;
    unsigned flags : 3;
    bool fresh;
    char label[4];
    eg_entity supplier;
    Measure measure;
    EG_SWITCH(measure) union {
        EG_CASE(WEIGHED) double grams;
        EG_CASE(COUNTED) int pieces[2];
    } amount;
} Item;

EG_COMPONENT(toggle, requires(Item))
typedef struct {
    int percent;
} Sale;

EG_COMPONENT(drop(drop_note))
typedef struct {
    EG_TEXT char *text;
    int rank;
} Note;

void drop_note(Note *note);

EG_TAG(Open);
EG_TAG(Dusty, sparse);
EG_RELATION_TAG(On, tree, cascade);

EG_RELATION()
typedef struct {
    int days;
} Supplies;

EG_RELATION_TAG(IsA, tree, inherits);

EG_COMPONENT(shared)
typedef struct {
    int rate;
} Tax;

EG_RESOURCE()
typedef struct {
    int coins;
} Till;

EG_MESSAGE()
typedef struct {
    int coins;
} Receipt;

EG_QUERY(changed Item)
typedef struct {
    eg_entity self;
} Repriced;

EG_QUERY()
typedef struct {
    eg_entity self;
    Item *item;
    const Sale *sale;
} Bargains;

EG_QUERY(item On shelf, shelf On shop, shop has Open)
typedef struct {
    eg_entity item, shelf, shop;
} Offered;

EG_QUERY(farm Supplies shop, shop lacks Sale)
typedef struct {
    eg_entity farm, shop;
} Deliveries;

EG_SYSTEM(writes(Till), sends(Receipt))
void sell(eg_world *world);
EG_SYSTEM(reads(Till), receives(Receipt))
void audit(eg_world *world);
EG_SYSTEM(in(night))
void sweep(eg_world *world);

#endif
