/* The broadphase relates bodies that are near. The narrowphase has a query for each kind of pair. */
#include "bodies.ecs.h"

#include <math.h>
#include <stdlib.h>

/* Each step, an overlap adds 1/SOFTNESS of itself to the velocity, which then loses 1/DRAG of itself. */
enum { GRAVITY = 16, SOFTNESS = 4, DRAG = 16 };

static int left_of(const Bodies *row) {
    return row->body->at.x - row->body->reach.x;
}

static int by_left_edge(const void *a, const void *b) {
    return left_of(a) - left_of(b);
}

static Vector overlap(const Body *a, const Body *b) {
    return (Vector){a->reach.x + b->reach.x - abs(a->at.x - b->at.x),
                    a->reach.y + b->reach.y - abs(a->at.y - b->at.y)};
}

/* Sweeps from left to right. */
void broadphase(eg_world *world) {
    Near_unrelate(world, EG_ANY, EG_ANY);

    size_t count = 0;
    Bodies *rows = Bodies_collect(world, &count);
    if (rows) qsort(rows, count, sizeof *rows, by_left_edge);
    for (size_t i = 0; i < count; i++) {
        int right = rows[i].body->at.x + rows[i].body->reach.x;
        for (size_t j = i + 1; j < count && left_of(&rows[j]) < right; j++)
            if (overlap(rows[i].body, rows[j].body).y > 0) Near_relate(world, rows[i].self, rows[j].self);
    }
}

static void push_apart(Body *a, Body *b, Vector depth) {
    a->velocity.x -= depth.x / SOFTNESS;
    a->velocity.y -= depth.y / SOFTNESS;
    b->velocity.x += depth.x / SOFTNESS;
    b->velocity.y += depth.y / SOFTNESS;
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

static int clamp(int number, int low, int high) {
    return number < low ? low : number > high ? high : number;
}

/* Boxes that are near do touch. They part along the axis where they overlap less. */
static void collide_boxes(Body *a, Body *b) {
    Vector depth = overlap(a, b);
    if (depth.x < depth.y)
        push_apart(a, b, (Vector){depth.x * sign(b->at.x - a->at.x), 0});
    else
        push_apart(a, b, (Vector){0, depth.y * sign(b->at.y - a->at.y)});
}

/* Keeps the centre of `b` a distance away from a point of `a`. Returns whether it was closer. */
static bool keep_away(Body *a, Vector point, Body *b, int distance) {
    int64_t dx = b->at.x - point.x, dy = b->at.y - point.y;
    int64_t length = (int64_t)sqrt((double)(dx * dx + dy * dy)), depth = distance - length;
    if (depth > 0 && length > 0)
        push_apart(a, b, (Vector){(int)(dx * depth / length), (int)(dy * depth / length)});
    return depth > 0;
}

static Vector nearest_in_box(const Body *box, Vector point) {
    return (Vector){clamp(point.x, box->at.x - box->reach.x, box->at.x + box->reach.x),
                    clamp(point.y, box->at.y - box->reach.y, box->at.y + box->reach.y)};
}

void narrowphase(eg_world *world) {
    Contacts contacts = {0};
    BoxBox_each(world, p) {
        collide_boxes(p.a.body, p.b.body);
        contacts.box_box++;
    }
    BoxSphere_each(world, p) {
        Vector nearest = nearest_in_box(p.a.body, p.b.body->at);
        contacts.box_sphere += keep_away(p.a.body, nearest, p.b.body, p.b.sphere->radius);
    }
    SphereSphere_each(world, p) {
        int distance = p.a.sphere->radius + p.b.sphere->radius;
        contacts.sphere_sphere += keep_away(p.a.body, p.a.body->at, p.b.body, distance);
    }
    *Contacts_mut(world) = contacts;
}

void move(eg_world *world) {
    Bodies_each(world, row) {
        Body *body = row.body;
        Vector inside = {clamp(body->at.x, body->reach.x, PIT_WIDTH - body->reach.x),
                         clamp(body->at.y, -PIT_HEIGHT, PIT_HEIGHT - body->reach.y)};
        body->velocity.x += (inside.x - body->at.x) / SOFTNESS - body->velocity.x / DRAG;
        body->velocity.y += (inside.y - body->at.y) / SOFTNESS - body->velocity.y / DRAG + GRAVITY;
        body->at.x += body->velocity.x;
        body->at.y += body->velocity.y;
    }
}
