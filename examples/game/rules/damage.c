/* What contacts do to hulls, and what becomes of a hull that gives way. */
#include "rules.h"

enum { RAM_DAMAGE = 10, SMASH_SPEED = 120, FRAGMENTS = 3 };
static const float SHAKE_TIME = 0.25F, CRATE_CHANCE = 0.14F;

void deal_damage(eg_world *world) {
    Hits_each(world, hit) {
        Damage_send(world, (Damage){.victim = hit.target, .points = hit.shot.shot->damage});
        hit.shot.shot->damage = 0; /* it may touch a second hull in this step */
        throw_sparks(world, hit.shot.body->at, hit.shot.streak->colour, 4);
        eg_destroy(world, hit.shot.id);
    }
    Smashes_each(world, smash) {
        if (glms_vec2_norm(smash.ball.body->velocity) < SMASH_SPEED) continue;
        float speed = glms_vec2_distance(smash.ball.body->velocity, smash.enemy.body->velocity);
        Damage_send(world, (Damage){.victim = smash.enemy.id, .points = speed / 8});
        throw_sparks(world, smash.ball.body->at, 0xFFE9A0, 12);
    }
    Rams_each(world, ram) Damage_send(world, (Damage){ram.ship, RAM_DAMAGE, .by_ramming = true});
}

void take_damage(eg_world *world) {
    Damage_each(world, damage) {
        Hull *hull = Hull_mut(world, damage->victim);
        if (!hull || (damage->by_ramming && hull->shaken > 0)) continue;
        hull->points -= damage->points;
        hull->shaken = SHAKE_TIME;
    }
}

static void break_up(eg_world *world, eg_entity enemy, vec2s at) {
    eg_entity fragment = BreaksInto_target(world, enemy);
    if (fragment == EG_NONE) return;
    for (int i = 0; i < FRAGMENTS; i++) {
        vec2s outward = polar(TURN * ((float)i + roll(Dice_mut(world), 0, 0.6F)) / FRAGMENTS, 1);
        spawn_enemy(world, fragment, along(at, outward, 18), glms_vec2_scale(outward, 130));
    }
}

void burst(eg_world *world) {
    Hulls_each(world, h) {
        h.hull->shaken = fmaxf(h.hull->shaken - STEP, 0);
        if (h.hull->points > 0) continue;

        throw_sparks(world, h.body->at, h.look->colour, (int)(3 * h.collider->radius));
        send_shockwave(world, h.body->at, h.look->colour, 3 * h.collider->radius);
        if (h.tactics) {
            Progress_mut(world)->score += h.tactics->bounty;
            break_up(world, h.self, h.body->at);
            if (roll(Dice_mut(world), 0, 1) < CRATE_CHANCE) drop_crate(world, h.body->at);
        }
        eg_destroy(world, h.self); /* its turrets and its inventory go with it */
    }
}
