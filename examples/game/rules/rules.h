/* What the rules offer to each other and to the rest of the game, besides their systems. */
#ifndef GAME_RULES_H
#define GAME_RULES_H

#include "game.ecs.h"
#include "spatial.ecs.h"

enum { SHIP_POINTS = 100, INVENTORY_SLOTS = 4 };

/* From `low` up to `high`. */
static inline float roll(Dice *dice, float low, float high) {
    dice->state = dice->state * UINT64_C(6364136223846793005) + 1;
    return low + (high - low) * (float)(dice->state >> 40) / (1 << 24);
}

/* The ship, with its turrets, its rope and a first item. */
void launch_ship(eg_world *world);

/* Adds a turret, or if every mount is taken, makes them all reload faster. */
void arm_ship(eg_world *world, eg_entity ship);

void spawn_enemy(eg_world *world, eg_entity prefab, vec2s at, vec2s velocity);

void drop_crate(eg_world *world, vec2s at);

/* Slots count from 1. EG_NONE if it is empty. */
eg_entity item_in_slot(eg_world *world, int slot);

void throw_sparks(eg_world *world, vec2s at, uint32_t colour, int count);
void send_shockwave(eg_world *world, vec2s at, uint32_t colour, float radius);

static inline bool is_lost(const eg_world *world) {
    return !is_playing(world);
}

#endif
