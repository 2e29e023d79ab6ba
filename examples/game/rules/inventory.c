/* Items. One that drifts in a crate and one in a slot are the same entity: only its components and pairs
 * change. */
#include "rules.h"

enum { CRATE_RADIUS = 16, CRATE_SPAN = 12, REPAIR_POINTS = 40, BOMB_RADIUS = 320, BOMB_DAMAGE = 60 };

void drop_crate(eg_world *world, vec2s at) {
    Crate crate = {
        .body = {.at = within_arena(at, 4 * CRATE_RADIUS), .mass = 1},
        .collider = {.radius = CRATE_RADIUS, .meets = LAYER_SHIP},
        .lifetime = {.span = CRATE_SPAN},
        .item = {(ItemKind)roll(Dice_mut(world), 0, ITEM_KIND_COUNT)},
    };
    Crate_spawn_many(world, 1, &crate, NULL);
}

void pick_up(eg_world *world) {
    Finds_each(world, find) {
        if (StoredIn_source_count(world, find.ship) >= INVENTORY_SLOTS) break;
        Lifetime_remove(world, find.item);
        Collider_remove(world, find.item);
        Body_remove(world, find.item);
        StoredIn_relate(world, find.item, find.ship);
        break; /* one a step, since the count does not see queued changes */
    }
}

static void detonate(eg_world *world, vec2s at) {
    send_shockwave(world, at, 0xFFFFFF, BOMB_RADIUS);
    Enemies_each(world, e) {
        if (glms_vec2_distance(at, e.body->at) > BOMB_RADIUS) continue;
        Damage_send(world, (Damage){.victim = e.self, .points = BOMB_DAMAGE});
        e.body->velocity = along(e.body->velocity, towards(at, e.body->at), 250);
    }
}

static void repair(eg_world *world, eg_entity ship) {
    Hull *hull = Hull_mut(world, ship);
    hull->points = fminf(hull->points + REPAIR_POINTS, SHIP_POINTS);
    send_shockwave(world, Body_get(world, ship)->at, 0x6BFF8E, 60);
}

eg_entity item_in_slot(eg_world *world, int slot) {
    StoredIn_each_child(world, Player_get(world)->ship, item) {
        if (--slot != 0) continue;
        eg_leave(item); /* only a compiler other than gcc and clang needs this before a return */
        return item;
    }
    return EG_NONE;
}

void use_item(eg_world *world) {
    eg_entity ship = Player_get(world)->ship, item = item_in_slot(world, Controls_get(world)->use);
    if (item == EG_NONE) return;
    switch (Item_get(world, item)->kind) {
    case ITEM_TURRET: arm_ship(world, ship); break;
    case ITEM_REPAIR: repair(world, ship); break;
    default: detonate(world, Body_get(world, ship)->at);
    }
    eg_destroy(world, item);
}
