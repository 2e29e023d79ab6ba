#include "fleets.ecs.h"

#include <math.h>

void tick(eg_world *world) {
    Clock_mut(world)->frames++;
}

void steer(eg_world *world) {
    Pilots_each(world, ship) {
        const Position *goal = Position_get(world, ship.orders->destination);
        float x = goal ? goal->x - ship.position->x : 0, y = goal ? goal->y - ship.position->y : 0;
        float speed = ship.orders->pace == HOLD ? 0 : ship.orders->pace == RUSH ? 2 : 0.5F;
        float share = speed / fmaxf(hypotf(x, y), 2);
        *ship.velocity = (Velocity){x * share, y * share};
    }
}

void recharge(eg_world *world) {
    Shields_each(world, row) row.shield->charge = fminf(row.shield->charge + 0.25F, row.shield->capacity);
}

void trade(eg_world *world) {
    Routes_each(world, row) {
        row.a.market->credits = (int)(((long long)row.a.market->credits + row.route->toll) % 1000000);
        row.b.market->credits = (int)(((long long)row.b.market->credits + row.route->toll) % 1000000);
    }
}

void move(eg_world *world, eg_share share) {
    Movers_share(world, row, share) {
        row.position->x += row.velocity->x * row.clock->speed;
        row.position->y += row.velocity->y * row.clock->speed;
    }
}
