/* Queries with `order by` or `may be inactive`, and their twins without. */
#ifndef TESTS_QUERY_SORTED_H
#define TESTS_QUERY_SORTED_H

#include <ecsgen/schema.h>

#include <stdint.h>

typedef enum { BEHIND = -2, AMONG, BEFORE = 5 } Band;

// clang-format off
EG_COMPONENT() typedef struct { Band band; int layer : 4; uint64_t serial; struct { float at[2]; } box; } Sprite;
EG_COMPONENT() typedef struct { double y; long double fine; } Spot;
EG_COMPONENT(toggle) typedef int64_t Rank;
EG_RELATION() typedef struct { unsigned char wear; } Tows;
EG_RELATION_TAG(Within, tree);
EG_RELATION_TAG(by);
EG_RELATION_TAG(be);

EG_QUERY() typedef struct { eg_entity self; const Sprite *sprite; const Spot *spot; } Unsorted;

EG_QUERY(order by sprite.layer then sprite.box.at[1] descending)
typedef struct { eg_entity self; Sprite *sprite; const Spot *spot; } ByLayer;

EG_QUERY(order by sprite.band descending then spot.y then sprite.serial descending)
typedef struct { eg_entity self; const Sprite *sprite; const Spot *spot; } ByWideKeys;

EG_QUERY(order by spot.fine) typedef struct { eg_entity self; const Sprite *sprite; const Spot *spot; } ByFine;

EG_QUERY(changed Rank, order by rank descending) typedef struct { eg_entity self; const Rank *rank; } Promoted;

EG_QUERY(car Tows cart, order by tows.wear then cart.rank)
typedef struct { eg_entity car; struct { eg_entity id; const Rank *rank; } cart; const Tows *tows; } Towed;

EG_QUERY(may be inactive, has Spot) typedef struct { eg_entity may, inactive, self; } OldReading;
EG_QUERY(order by boss) typedef struct { eg_entity order, boss; } Orders;

EG_QUERY(self may be inactive) typedef struct { eg_entity self; const Spot *spot; } AllSpots;
EG_QUERY(car Tows cart, cart may be inactive) typedef struct { eg_entity car, cart; } AnyCarts;

EG_QUERY(self maybe Within nearest holder, holder has Spot, holder may be inactive, parents first)
typedef struct { eg_entity self, holder; } Held;

EG_SYSTEM(uses(ByLayer)) void draw(eg_world *world);

/* One stage. */
EG_SYSTEM(in(together), uses(ByWideKeys)) void list_once(eg_world *world);
EG_SYSTEM(in(together), uses(Unsorted, ByWideKeys), parallel) void list_in_shares(eg_world *world, eg_share share);
// clang-format on

#endif
