/* The waves of enemies, and how they fly. Their prefabs come from enemies.json. */
#include "rules.h"

static const float PAUSE_BETWEEN_WAVES = 2;

/* The Body starts from the prefab's, because inside a loop the instance is empty until the loop ends. */
void spawn_enemy(eg_world *world, eg_entity prefab, vec2s at, vec2s velocity) {
    if (!Enemy_has(world, prefab)) return; /* the file may name any entity */
    Body body = *Body_get(world, prefab);
    body.at = at;
    body.velocity = velocity;
    body.angle = angle_of(velocity);
    Body_set(world, IsA_instantiate(world, prefab), body);
}

static eg_entity next_prefab(const Roster *roster, const Progress *progress) {
    if (progress->wave > 1 && progress->to_come % 8 == 5) return roster->boss;
    return progress->to_come % 3 ? roster->light : roster->heavy;
}

void send_waves(eg_world *world) {
    Progress *progress = Progress_mut(world);
    if (!progress->to_come && Threats_count(world)) return;
    progress->countdown -= STEP;
    if (progress->countdown > 0) return;

    if (!progress->to_come) progress->to_come = 3 + 6 * ++progress->wave;
    eg_entity prefab = next_prefab(Roster_get(world), progress);
    progress->countdown = --progress->to_come ? 1.8F / (float)(2 + progress->wave) : PAUSE_BETWEEN_WAVES;

    vec2s outward = polar(roll(Dice_mut(world), 0, TURN), 1);
    vec2s at = within_arena(along(arena_centre(), outward, ARENA_WIDTH), -40);
    spawn_enemy(world, prefab, at, glms_vec2_scale(outward, -90));
}

void hunt(eg_world *world) {
    const Body *ship = Body_get(world, Player_get(world)->ship);
    Enemies_each(world, e) {
        float bearing = angle_of(towards(e.body->at, ship->at));
        if (glms_vec2_distance(e.body->at, ship->at) < e.tactics->distance) bearing += 0.3F * TURN;
        e.body->velocity = along(e.body->velocity, polar(bearing, 1), e.tactics->thrust * STEP);
        if (e.body->spin == 0) e.body->angle += 5 * STEP * angle_between(e.body->angle, bearing);
    }
}
