/* Finds what touches what, and leaves the answer in the world as pairs. */
#include "rules.h"

#include <stdlib.h>

static float left_edge(const Colliders *row) {
    return row->body->at.x - row->collider->radius;
}

static int by_left_edge(const void *first, const void *second) {
    const Colliders *a = first, *b = second;
    if (left_edge(a) != left_edge(b)) return left_edge(a) < left_edge(b) ? -1 : 1;
    return (a->self > b->self) - (a->self < b->self);
}

static bool may_collide(const Colliders *a, const Colliders *b) {
    return (a->collider->meets & b->collider->layer || b->collider->meets & a->collider->layer) &&
           fabsf(a->body->at.y - b->body->at.y) < a->collider->radius + b->collider->radius;
}

/* Sweeps from left to right. */
void broadphase(eg_world *world) {
    Near_unrelate(world, EG_ANY, EG_ANY);
    size_t count = 0;
    Colliders *rows = Colliders_collect(world, &count);
    if (!count) return;

    qsort(rows, count, sizeof *rows, by_left_edge);
    for (size_t i = 0; i < count; i++) {
        float right_edge = rows[i].body->at.x + rows[i].collider->radius;
        for (size_t j = i + 1; j < count && left_edge(&rows[j]) < right_edge; j++)
            if (may_collide(&rows[i], &rows[j])) Near_relate(world, rows[i].self, rows[j].self);
    }
}

void forget_contacts(eg_world *world) {
    Touches_unrelate(world, EG_ANY, EG_ANY);
}

void narrowphase(eg_world *world, eg_share share) {
    Candidates_share(world, c, share) {
        float reach = c.a.collider->radius + c.b.collider->radius;
        float depth = reach - glms_vec2_distance(c.a.body->at, c.b.body->at);
        if (depth > 0) Touches_relate(world, c.a.id, c.b.id, (Touches){depth});
    }
}
