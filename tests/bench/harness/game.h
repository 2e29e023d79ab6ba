/* The rules of game_frame. Half of the entities are ships, and each has a turret as its child. A frame
 * moves the ships, finds those that share a cell, replaces the contacts, lets each contact hurt both
 * ends, replaces the ships that died, and places ships and turrets in the world. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "inputs.h"

enum { CELLS_A_SIDE = 256, CELL_SIZE = 4, FIELD_MASK = CELLS_A_SIDE * CELL_SIZE - 1 };

// clang-format off
#define SHIP_POSITION(serial) {(float)(mix(serial) & FIELD_MASK), (float)(mix(serial) >> 20 & FIELD_MASK), 0}
#define SHIP_HEALTH(serial) {(float)(1 + (serial) % 64)}
#define HIT {0, 0, 1, 1}
// clang-format on

/* The broadphase: a grid with a list of ships in each cell. */
typedef struct {
    uint32_t *first; /* for each cell; 0 ends a list */
    uint32_t *next;
    uint64_t *ship;
    uint32_t count;
} Grid;

static inline Grid grid_new(uint32_t ships) {
    return (Grid){ARRAY(uint32_t, CELLS_A_SIDE * CELLS_A_SIDE), ARRAY(uint32_t, ships + 1),
                  ARRAY(uint64_t, ships + 1), 0};
}

static inline void grid_clear(Grid *grid) {
    for (int cell = 0; cell < CELLS_A_SIDE * CELLS_A_SIDE; cell++) grid->first[cell] = 0;
    grid->count = 0;
}

static inline void grid_add(Grid *grid, uint64_t ship, float x, float y) {
    uint32_t cell =
        ((uint32_t)y & FIELD_MASK) / CELL_SIZE * CELLS_A_SIDE + ((uint32_t)x & FIELD_MASK) / CELL_SIZE;
    uint32_t entry = ++grid->count;
    grid->ship[entry] = ship;
    grid->next[entry] = grid->first[cell];
    grid->first[cell] = entry;
}

/* Each two entries of one cell, once. */
#define GRID_EACH_PAIR(grid, a, b)                \
    for (uint32_t a = 1; a <= (grid)->count; a++) \
        for (uint32_t b = (grid)->next[a]; b; b = (grid)->next[b])

#endif
