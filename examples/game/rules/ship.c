/* The player's ship: how it is built, and how it flies. */
#include "rules.h"

enum { THRUST = 1150, SHIP_RADIUS = 17, ROPE_LINKS = 12, LINK_LENGTH = 9 };

static const vec2s MOUNTS[] = {{{-9, -18}}, {{-9, 18}}, {{5, 0}}, {{-21, -26}}, {{-21, 26}}};

static eg_entity attach(eg_world *world, eg_entity parent, vec2s offset, Look look) {
    Fitting fitting = {.transform = Transform_default(), .look = look};
    fitting.transform.translation = (vec3s){{offset.x, offset.y, 0}};
    return Fitting_spawn_child(world, ChildOf_id(), parent, fitting);
}

void arm_ship(eg_world *world, eg_entity ship) {
    size_t turrets = Lookouts_count_where(world, .carrier = ship);
    if (turrets < sizeof MOUNTS / sizeof *MOUNTS) {
        eg_entity turret = attach(world, ship, MOUNTS[turrets], (Look){SHAPE_TURRET, MINT});
        Turret_set(world, turret, (Turret){.range = 330, .shot_speed = 620, .damage = 5, .reload = 0.22F});
    } else {
        Gunners_where(world, g, .carrier = ship) g.turret->reload *= 0.9F;
    }
}

static void tie_rope(eg_world *world, eg_entity ship) {
    eg_entity end = ship;
    for (int i = 0; i < ROPE_LINKS; i++) {
        eg_entity link = eg_create(world);
        vec2s at = along(Body_get(world, end)->at, vec(0, 1), LINK_LENGTH);
        Body_set(world, link, (Body){.at = at, .mass = 0.1F, .drag = 0.5F});
        Spring_relate(world, end, link, (Spring){LINK_LENGTH});
        end = link;
    }
    Body_mut(world, end)->mass = 1.2F;
    Body_mut(world, end)->spin = 3;
    Ball_add(world, end);
    Collider_set(world, end, (Collider){.radius = 16, .meets = LAYER_ENEMY});
    Look_set(world, end, (Look){SHAPE_BALL, GOLD});
}

void launch_ship(eg_world *world) {
    eg_entity ship =
        Vessel_spawn(world, (Vessel){
                                .body = {.at = arena_centre(), .angle = -TURN / 4, .mass = 5, .drag = 2.6F},
                                .collider = {SHIP_RADIUS, LAYER_SHIP, LAYER_ENEMY},
                                .hull = {.points = SHIP_POINTS},
                                .look = {SHAPE_SHIP, CYAN},
                            });
    Ship_add(world, ship);
    Player_mut(world)->ship = ship;

    Flame_add(world, attach(world, ship, vec(-14, 0), (Look){SHAPE_FLAME, ORANGE}));
    arm_ship(world, ship);
    arm_ship(world, ship);
    tie_rope(world, ship);

    eg_entity bomb = eg_create(world);
    Item_set(world, bomb, (Item){ITEM_BOMB});
    StoredIn_relate(world, bomb, ship);
}

static bool is_steering(const Controls *controls) {
    return glms_vec2_norm2(controls->steer) > 0;
}

void steer(eg_world *world) {
    Helm_each(world, h) {
        Body *body = h.body;
        body->velocity = along(body->velocity, glms_vec2_normalize(h.controls->steer), THRUST * STEP);
        body->spin =
            is_steering(h.controls) ? 12 * angle_between(body->angle, angle_of(h.controls->steer)) : 0;

        vec2s inside = within_arena(body->at, SHIP_RADIUS);
        if (inside.x != body->at.x) body->velocity.x = 0;
        if (inside.y != body->at.y) body->velocity.y = 0;
        body->at = inside;
    }
}

void flicker(eg_world *world) {
    Flames_each(world, f) {
        f.visibility->mode = is_steering(f.controls) ? EG_INHERITED : EG_HIDDEN;
        f.transform->scale.x = roll(Dice_mut(world), 0.7F, 1.3F);
    }
}

bool is_playing(const eg_world *world) {
    return eg_alive(world, Player_get(world)->ship);
}
