/* A whole frame of a game. */
#include "harness/game.h"
#include "driver.h"

static Grid grid;
static uint32_t serial, missing_ships;

void move_ships(eg_world *world) {
    integrate(world);
}

void find_contacts(eg_world *world) {
    grid_clear(&grid);
    Located_each(world, ship) grid_add(&grid, ship.self, ship.pos->x, ship.pos->y);
    Contact_unrelate(world, EG_ANY, EG_ANY);
    GRID_EACH_PAIR(&grid, a, b) Contact_relate(world, grid.ship[a], grid.ship[b], (Contact)HIT);
}

void hurt_ships(eg_world *world) {
    Hits_each(world, hit) {
        hit.a.health->value -= hit.contact->depth;
        hit.b.health->value -= hit.contact->depth;
    }
}

void sink_ships(eg_world *world) {
    Mortals_each(world, ship) {
        if (ship.health->value > 0) continue;
        eg_destroy(world, ship.self);
        missing_ships++;
    }
}

void launch_ships(eg_world *world) {
    for (; missing_ships; missing_ships--, serial++) {
        eg_entity ship = Ship_spawn(
            world,
            (Ship){.pos = SHIP_POSITION(serial), .vel = VEC3(serial, 3), .health = SHIP_HEALTH(serial)});
        Node_spawn_child(world, PartOf_id(), ship, (Node){.local = VEC3(serial, 0)});
    }
}

void place_ships(eg_world *world) {
    Ships_each(world, ship) {
        *ship.global = (Global)COPY3(*ship.pos);
    }
}

void place_turrets(eg_world *world) {
    place_children(world);
}

static void run_frame(eg_world *world) {
    static void (*const systems[])(eg_world *) = {move_ships,   find_contacts, hurt_ships,   sink_ships,
                                                  launch_ships, place_ships,   place_turrets};
    if (!direct) eg_run_schedule(world, "frame");
    for (size_t i = 0; direct && i < COUNT(systems); i++) systems[i](world);
}

static Result game_frame(uint32_t size, int how) {
    (void)how;
    eg_world *world = game_world();
    grid = grid_new(size / 2);
    missing_ships = size / 2;
    launch_ships(world);
    TIMED_PASSES run_frame(world);
    return per_operation(size, serial + hash_all(world, Global_id()));
}

static const Case cases[] = {{"game_frame", "relations", game_frame, 0}};
OFFER(cases)
