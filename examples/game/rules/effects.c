/* Things that are only seen. Spawning them without asking for ids is allowed in any system. */
#include "rules.h"

enum { MOST_SPARKS = 128 };

void throw_sparks(eg_world *world, vec2s at, uint32_t colour, int count) {
    Spark sparks[MOST_SPARKS];
    Dice *dice = Dice_mut(world);
    if (count > MOST_SPARKS) count = MOST_SPARKS;
    if (count <= 0) return;
    for (int i = 0; i < count; i++) {
        float angle = roll(dice, 0, TURN), speed = roll(dice, 40, 380), span = roll(dice, 0.3F, 1.1F);
        sparks[i] = (Spark){.body = {.at = at, .velocity = polar(angle, speed), .mass = 1, .drag = 2.2F},
                            .streak = {colour, 1.2F},
                            .lifetime = {.span = span}};
    }
    Spark_spawn_many(world, (size_t)count, sparks, NULL);
}

void send_shockwave(eg_world *world, vec2s at, uint32_t colour, float radius) {
    Shockwave wave = {.body = {.at = at, .mass = 1}, .ripple = {colour, radius}, .lifetime = {.span = 0.5F}};
    Shockwave_spawn_many(world, 1, &wave, NULL);
}
