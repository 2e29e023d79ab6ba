/* Boxes and spheres fall into a pit. With --picture FILE.png it draws the pile. */
#include "../picture.h"
#include "bodies.ecs.h"

#include <stdio.h>

enum { COLUMNS = 12, ROWS = 7, SPACING = 52 * PIXEL, STEPS = 500 };

static int pixels_between(uint32_t *seed, int low, int high) {
    *seed = *seed * 1664525 + 1013904223;
    return (low + (int)(*seed >> 16) % (high - low + 1)) * PIXEL;
}

static void drop_bodies(eg_world *world) {
    uint32_t seed = 1;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        eg_entity entity = eg_create(world);
        Body body = {.at = {i % COLUMNS * SPACING + pixels_between(&seed, 22, 44), i / COLUMNS * SPACING}};
        body.reach.x = body.reach.y = pixels_between(&seed, 14, 24);
        if (i % 5 < 2) {
            body.reach.y = pixels_between(&seed, 12, 20);
            Box_add(world, entity);
        } else {
            Sphere_set(world, entity, (Sphere){body.reach.x});
        }
        Body_set(world, entity, body);
    }
}

static float in_pixels(int length) {
    return (float)length / PIXEL;
}

static bool draw(eg_world *world, const char *path) {
    static Picture picture;
    picture_clear(&picture, 0x1B2230);
    Bodies_each(world, row) {
        float x = in_pixels(row.body->at.x), y = in_pixels(row.body->at.y);
        if (row.sphere)
            picture_disc(&picture, x, y, in_pixels(row.sphere->radius) - 1, 0x4C9BD6);
        else
            picture_box(&picture, x, y, in_pixels(row.body->reach.x) - 1, in_pixels(row.body->reach.y) - 1,
                        0xD98A3D);
    }
    Neighbours_each(world, p) {
        Vector a = p.a.body->at, b = p.b.body->at;
        picture_line(&picture, in_pixels(a.x), in_pixels(a.y), in_pixels(b.x), in_pixels(b.y), 0xF2F2F2);
    }
    return picture_save(&picture, path);
}

int main(int argc, char **argv) {
    const char *picture = picture_argument(argc, argv);
    eg_world *world = eg_world_new(NULL);
    if (!world || bodies_register(world) != EG_OK) return 1;
    drop_bodies(world);

    printf("%zu bodies fall into a pit.\nstep  near  box-box  box-sphere  sphere-sphere\n", eg_count(world));
    for (int step = 1; step <= STEPS; step++) {
        eg_run(world);
        eg_frame_end(world);
        const Contacts *contacts = Contacts_get(world);
        if (step % 100 == 0)
            printf("%4d  %4zu  %7d  %10d  %13d\n", step, Neighbours_count(world), contacts->box_box,
                   contacts->box_sphere, contacts->sphere_sphere);
    }

    bool failed = picture && !draw(world, picture);
    eg_world_free(world);
    return failed;
}
