/* A whole frame of a game. */
#include "harness/game.h"
#include "driver.h"

static void launch_ship(eg_world *world, uint32_t serial) {
    eg_entity ship = Ship_spawn(
        world, (Ship){.pos = SHIP_POSITION(serial), .vel = VEC3(serial, 3), .health = SHIP_HEALTH(serial)});
    Node_spawn_child(world, PartOf_id(), ship, (Node){.local = VEC3(serial, 0)});
}

static void find_contacts(eg_world *world, Grid *grid) {
    grid_clear(grid);
    Located_each(world, ship) grid_add(grid, ship.self, ship.pos->x, ship.pos->y);
    Contact_unrelate(world, EG_ANY, EG_ANY);
    GRID_EACH_PAIR(grid, a, b) Contact_relate(world, grid->ship[a], grid->ship[b], (Contact)HIT);
}

/* Returns how many ships died. */
static uint32_t fight(eg_world *world) {
    Hits_each(world, hit) {
        hit.a.health->value -= hit.contact->depth;
        hit.b.health->value -= hit.contact->depth;
    }
    uint32_t dead = 0;
    Mortals_each(world, ship) {
        if (ship.health->value > 0) continue;
        eg_destroy(world, ship.self);
        dead++;
    }
    return dead;
}

static Result game_frame(uint32_t size, int how) {
    (void)how;
    eg_world *world = new_world(1);
    Grid grid = grid_new(size / 2);
    uint32_t serial = 0;
    while (serial < size / 2) launch_ship(world, serial++);
    TIMED_PASSES {
        float dt = time_step;
        Movers_each(world, m) INTEGRATE(*m.pos, *m.vel, dt);
        find_contacts(world, &grid);
        for (uint32_t dead = fight(world); dead > 0; dead--) launch_ship(world, serial++);
        Ships_each(world, ship) {
            *ship.global = (Global)COPY3(*ship.pos);
        }
        place_children(world);
    }
    return per_operation(size, serial + hash_all(world, Global_id()));
}

static const Case cases[] = {{"game_frame", "relations", game_frame, 0}};
OFFER(cases)
