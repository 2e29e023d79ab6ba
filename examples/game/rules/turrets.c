/* Turrets, the ship's and the gunships' alike. */
#include "rules.h"

enum { BARREL = 13, SHOT_RADIUS = 4 };

static vec2s pivot_of(const GlobalTransform *global) {
    return transformed(&global->matrix, vec(0, 0));
}

static unsigned foes_of(const Collider *carrier) {
    return carrier->meets & ~carrier->layer;
}

void pick_targets(eg_world *world, eg_share share) {
    Lookouts_share(world, l, share) {
        eg_entity nearest = EG_NONE;
        float least = l.turret->range;
        Targets_each(world, t) {
            float distance = glms_vec2_distance(pivot_of(l.global), t.body->at);
            if (distance < least && t.collider->layer & foes_of(l.carrier.collider)) {
                nearest = t.self;
                least = distance;
            }
        }
        if (nearest == EG_NONE)
            AimsAt_unrelate(world, l.self, EG_ANY);
        else
            AimsAt_relate(world, l.self, nearest);
    }
}

/* Ahead of the target, by as far as it will fly meanwhile. Without one, straight on. */
static float aim(const Gunners *g) {
    const Body *target = g->target.body;
    if (!target) return g->carrier.body->angle;
    float flight = glms_vec2_distance(pivot_of(g->global), target->at) / g->turret->shot_speed;
    return angle_of(towards(pivot_of(g->global), along(target->at, target->velocity, fminf(flight, 0.4F))));
}

static void fire(eg_world *world, const Gunners *g, float angle) {
    Projectile projectile = {
        .spark.body = {.at = along(pivot_of(g->global), polar(angle, 1), BARREL),
                       .velocity = polar(angle, g->turret->shot_speed),
                       .mass = 1},
        .spark.streak = {g->look->colour, 3},
        .spark.lifetime.span = 1.5F * g->turret->range / g->turret->shot_speed,
        .collider = {.radius = SHOT_RADIUS, .meets = foes_of(g->carrier.collider)},
        .shot = {g->turret->damage},
    };
    Projectile_spawn_many(world, 1, &projectile, NULL);
    g->turret->wait = g->turret->reload;
}

void shoot(eg_world *world) {
    Gunners_each(world, g) {
        float angle = aim(&g);
        g.transform->rotation = rotation_by(angle - g.carrier.body->angle);
        g.turret->wait -= STEP;
        bool wanted =
            g.carrier.id == Player_get(world)->ship ? Controls_get(world)->fire : g.target.body != NULL;
        if (wanted && g.turret->wait <= 0) fire(world, &g, angle);
    }
}
