/* Sprites in the order in which they are drawn. */
#ifndef BENCH_SORTING_H
#define BENCH_SORTING_H

#include <ecsgen/schema.h>

// clang-format off
EG_COMPONENT() typedef struct { int layer; } Sprite;
EG_COMPONENT() typedef struct { float x, y; } Footing;
EG_QUERY() typedef struct { const Sprite *sprite; const Footing *at; } Sprites;

EG_QUERY(order by sprite.layer then at.y descending)
typedef struct { const Sprite *sprite; const Footing *at; } Drawn;

EG_SYSTEM(uses(Drawn), in(by_clause)) void draw_in_order(eg_world *world);
EG_SYSTEM(uses(Sprites), in(by_qsort)) void sort_and_draw(eg_world *world);
// clang-format on

#endif
