/* The enemies' prefabs, the waves that clone them, and how they fly. */
#include "rules.h"

enum { ROCK_COLOUR = 0xB58CFF, DART_COLOUR = 0xFF5FA2, GUNSHIP_COLOUR = 0xFF6B4A, GUN_COLOUR = 0xFFB347 };
static const float PAUSE_BETWEEN_WAVES = 2;

static eg_entity make_enemy(eg_world *world, Look look, float radius, float points, Enemy enemy) {
    eg_entity made = Vessel_spawn(world, (Vessel){
                                             .body = {.mass = radius * radius / 150, .drag = 0.9F},
                                             .collider = {radius, LAYER_ENEMY, LAYER_ENEMY | LAYER_SHIP},
                                             .hull = {.points = points},
                                             .look = look,
                                         });
    Enemy_set(world, made, enemy);
    return made;
}

static eg_entity make_gunship(eg_world *world) {
    eg_entity gunship = make_enemy(world, (Look){SHAPE_GUNSHIP, GUNSHIP_COLOUR}, 30, 110,
                                   (Enemy){.thrust = 75, .distance = 260, .bounty = 250});
    for (int side = -1; side <= 1; side += 2) {
        eg_entity gun = attach(world, gunship, vec(-4, 20 * (float)side), (Look){SHAPE_TURRET, GUN_COLOUR});
        Turret_set(world, gun, (Turret){.range = 420, .shot_speed = 230, .damage = 6, .reload = 1.5F});
    }
    return gunship;
}

/* A prefab is an entity that queries do not see, with all its children. */
void make_prefabs(eg_world *world) {
    eg_entity rock =
        make_enemy(world, (Look){SHAPE_ROCK, ROCK_COLOUR}, 30, 50, (Enemy){.thrust = 55, .bounty = 50});
    eg_entity pebble =
        make_enemy(world, (Look){SHAPE_PEBBLE, ROCK_COLOUR}, 14, 15, (Enemy){.thrust = 75, .bounty = 20});
    eg_entity dart =
        make_enemy(world, (Look){SHAPE_DART, DART_COLOUR}, 13, 15, (Enemy){.thrust = 170, .bounty = 40});
    eg_entity gunship = make_gunship(world);
    Body_mut(world, rock)->spin = 0.6F;
    Body_mut(world, pebble)->spin = -1.8F;
    BreaksInto_relate(world, rock, pebble);

    eg_entity prefabs[] = {rock, pebble, dart, gunship};
    for (size_t i = 0; i < sizeof prefabs / sizeof *prefabs; i++) eg_set_active(world, prefabs[i], false);
    Cast_set(world, (Cast){Cast_get(world)->ship, rock, dart, gunship});
}

bool has_prefabs(eg_world *world) {
    const Cast *cast = Cast_get(world);
    return Enemy_has(world, cast->rock) && Enemy_has(world, cast->dart) && Enemy_has(world, cast->gunship);
}

/* The Body starts from the prefab's, because inside a loop the clone is empty until the loop ends. */
void spawn_enemy(eg_world *world, eg_entity prefab, vec2s at, vec2s velocity) {
    Body body = *Body_get(world, prefab);
    body.at = at;
    body.velocity = velocity;
    body.angle = angle_of(velocity);
    Body_set(world, eg_clone(world, world, prefab), body);
}

static eg_entity next_prefab(const Cast *cast, const Progress *progress) {
    if (progress->wave > 1 && progress->to_come % 8 == 5) return cast->gunship;
    return progress->to_come % 3 ? cast->dart : cast->rock;
}

void send_waves(eg_world *world) {
    Progress *progress = Progress_mut(world);
    if (!progress->to_come && Threats_count(world)) return;
    progress->countdown -= STEP;
    if (progress->countdown > 0) return;

    if (!progress->to_come) progress->to_come = 3 + 6 * ++progress->wave;
    eg_entity prefab = next_prefab(Cast_get(world), progress);
    progress->countdown = --progress->to_come ? 1.8F / (float)(2 + progress->wave) : PAUSE_BETWEEN_WAVES;

    vec2s outward = polar(roll(Dice_mut(world), 0, TURN), 1);
    vec2s at = within_arena(along(arena_centre(), outward, ARENA_WIDTH), -40);
    spawn_enemy(world, prefab, at, glms_vec2_scale(outward, -90));
}

void hunt(eg_world *world) {
    const Body *ship = Body_get(world, Cast_get(world)->ship);
    if (!ship) return;
    Enemies_each(world, e) {
        float bearing = angle_of(towards(e.body->at, ship->at));
        if (glms_vec2_distance(e.body->at, ship->at) < e.enemy->distance) bearing += 0.3F * TURN;
        e.body->velocity = along(e.body->velocity, polar(bearing, 1), e.enemy->thrust * STEP);
        if (e.body->spin == 0) e.body->angle += 5 * STEP * angle_between(e.body->angle, bearing);
    }
}
