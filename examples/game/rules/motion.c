/* Bodies, springs and lifetimes. */
#include "rules.h"

enum { SUBSTEPS = 2, STIFFNESS = 500, DAMPING = 2 };
static const float SUBSTEP = STEP / SUBSTEPS;

/* Gives `a` this much momentum along `direction`, and takes it from `b`. */
static void exchange(Body *a, Body *b, vec2s direction, float momentum) {
    a->velocity = along(a->velocity, direction, momentum / a->mass);
    b->velocity = along(b->velocity, direction, -momentum / b->mass);
}

static float parting_speed(const Body *a, const Body *b, vec2s direction) {
    return glms_vec2_dot(glms_vec2_sub(b->velocity, a->velocity), direction);
}

void simulate(eg_world *world) {
    for (int i = 0; i < SUBSTEPS; i++) eg_run_schedule(world, "physics");
}

void pull_springs(eg_world *world) {
    Springs_each(world, s) {
        Body *a = s.a.body, *b = s.b.body;
        vec2s direction = towards(a->at, b->at);
        float stretch = glms_vec2_distance(a->at, b->at) - s.spring->length;
        exchange(a, b, direction, (STIFFNESS * stretch + DAMPING * parting_speed(a, b, direction)) * SUBSTEP);
    }
}

void move(eg_world *world, eg_share share) {
    Bodies_share(world, b, share) {
        b.body->velocity = glms_vec2_scale(b.body->velocity, 1 - b.body->drag * SUBSTEP);
        b.body->at = along(b.body->at, b.body->velocity, SUBSTEP);
        b.body->angle += b.body->spin * SUBSTEP;
    }
}

void bounce(eg_world *world) {
    Bumps_each(world, bump) {
        Body *a = bump.a.body, *b = bump.b.body;
        vec2s direction = towards(a->at, b->at);
        float mass = a->mass * b->mass / (a->mass + b->mass);
        a->at = along(a->at, direction, -bump.contact->depth * mass / a->mass);
        b->at = along(b->at, direction, bump.contact->depth * mass / b->mass);
        exchange(a, b, direction, 1.7F * mass * fminf(parting_speed(a, b, direction), 0));
    }
}

void place(eg_world *world, eg_share share) {
    Placements_share(world, p, share) {
        p.transform->translation = (vec3s){{p.body->at.x, p.body->at.y, 0}};
        p.transform->rotation = rotation_by(p.body->angle);
    }
}

void age(eg_world *world, eg_share share) {
    Mortals_share(world, m, share) {
        m.lifetime->age += STEP;
        if (m.lifetime->age >= m.lifetime->span) eg_destroy(world, m.self);
    }
}
