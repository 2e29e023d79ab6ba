/* A cloth hangs from nails, and is then slit. With --picture FILE.png it draws the result. */
#include "../picture.h"
#include "cloth.ecs.h"

#include <math.h>
#include <stdio.h>

enum { COLUMNS = 33, ROWS = 15, NAIL_EVERY = 8, SPACING = 16, STEPS = 500 };

#define GRAVITY 0.02F
#define DAMPING 0.95F

static void weave(eg_world *world) {
    Spring spring = Spring_default();
    spring.length = SPACING;

    eg_entity knots[ROWS][COLUMNS];
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            knots[y][x] =
                Knot_spawn(world, (Knot){.pos = {(float)(64 + x * SPACING), (float)(24 + y * SPACING)}});
            if (x > 0) Spring_relate(world, knots[y][x], knots[y][x - 1], spring);
            if (y > 0) Spring_relate(world, knots[y][x], knots[y - 1][x], spring);
            if (y == 0 && x % NAIL_EVERY == 0) Nailed_add(world, knots[y][x]);
        }
    }
}

/* Like threads, these springs pull and never push. */
static void step(eg_world *world) {
    Springs_each(world, s) {
        float dx = s.b.pos->x - s.a.pos->x, dy = s.b.pos->y - s.a.pos->y;
        float length = sqrtf(dx * dx + dy * dy);
        s.spring->stretch = fmaxf(length - s.spring->length, 0);
        if (s.spring->stretch == 0) continue;

        float pull = s.spring->stiffness * s.spring->stretch / length;
        s.a.vel->x += pull * dx;
        s.a.vel->y += pull * dy;
        s.b.vel->x -= pull * dx;
        s.b.vel->y -= pull * dy;
    }
    Loose_each(world, knot) {
        knot.vel->x *= DAMPING;
        knot.vel->y = knot.vel->y * DAMPING + GRAVITY;
        knot.pos->x += knot.vel->x;
        knot.pos->y += knot.vel->y;
    }
}

static void settle(eg_world *world, const char *when) {
    for (int i = 0; i < STEPS; i++) step(world);

    float hem = 0;
    Loose_each(world, knot) hem = fmaxf(hem, knot.pos->y);
    printf("%s: %zu springs, and the hem is at %.0f.\n", when, Springs_count(world), hem);
}

/* Cuts the springs that cross a level line. */
static void slit(eg_world *world, float left, float right, float y) {
    Springs_each(world, s) {
        bool crosses = (s.a.pos->y < y) != (s.b.pos->y < y);
        float x = (s.a.pos->x + s.b.pos->x) / 2;
        if (crosses && x > left && x < right) Spring_unrelate(world, s.a.id, s.b.id);
    }
}

/* From blue at rest to orange under strain. */
static uint32_t colour_of(const Spring *spring) {
    float strain = fminf(spring->stretch / 1.5F, 1);
    return (uint32_t)(76 + 179 * strain) << 16 | 155 << 8 | (uint32_t)(214 - 170 * strain);
}

static bool draw(eg_world *world, const char *path) {
    static Picture picture;
    picture_clear(&picture, 0x1B2230);
    Springs_each(world, s)
        picture_line(&picture, s.a.pos->x, s.a.pos->y, s.b.pos->x, s.b.pos->y, colour_of(s.spring));
    Nails_each(world, nail) picture_disc(&picture, nail.pos->x, nail.pos->y, 4, 0xF2F2F2);
    return picture_save(&picture, path);
}

int main(int argc, char **argv) {
    const char *picture = picture_argument(argc, argv);
    eg_world *world = eg_world_new(NULL);
    if (!world || cloth_register(world) != EG_OK) return 1;

    weave(world);
    printf("A cloth of %zu knots hangs from %zu nails.\n", eg_count(world), Nails_count(world));
    settle(world, "Whole");
    slit(world, 216, 424, 150);
    settle(world, "Slit");

    bool failed = picture && !draw(world, picture);
    eg_world_free(world);
    return failed;
}
