/* Everything in the arena, from the back to the front. */
#include "view.h"

enum { ROPE_COLOUR = 0xB8923A, CRATE_WARNING = 3 };

static float spent(const Lifetime *lifetime) {
    return lifetime->age / lifetime->span;
}

static void draw_ripples(Canvas *canvas, eg_world *world) {
    Ripples_each(world, r) {
        float left = 1 - spent(r.lifetime);
        canvas_haze(canvas, r.body->at, fminf(r.ripple->radius, 90) * left,
                    mix(0, r.ripple->colour, left * left));
        canvas_ring(canvas, r.body->at, r.ripple->radius * (1 - left * left), mix(0, r.ripple->colour, left));
    }
}

static void draw_crates(Canvas *canvas, eg_world *world) {
    Crates_each(world, c) {
        float left = c.lifetime->span - c.lifetime->age;
        if (left < CRATE_WARNING && fmodf(left, 0.25F) < 0.1F) continue;
        draw_item(canvas, c.item->kind, along(c.body->at, vec(0, 3), sinf(4 * left)));
    }
}

static void draw_outlines(Canvas *canvas, eg_world *world) {
    Outlines_each(world, o) {
        uint32_t colour = mix(o.look->colour, 0xFFFFFF, o.hull ? 3 * o.hull->shaken : 0);
        if (o.shown->value) draw_shape(canvas, o.look->shape, &o.global->matrix, colour);
    }
}

static void draw_streaks(Canvas *canvas, eg_world *world) {
    Streaks_each(world, s) {
        vec2s tail = along(s.body->at, s.body->velocity, -fminf(s.lifetime->age, 0.03F));
        float faded = spent(s.lifetime) * spent(s.lifetime);
        canvas_line(canvas, tail, s.body->at, s.streak->width, mix(s.streak->colour, 0, faded));
    }
}

void draw_things(Canvas *canvas, eg_world *world) {
    draw_ripples(canvas, world);
    draw_crates(canvas, world);
    Rope_each(world, r) canvas_line(canvas, r.a.body->at, r.b.body->at, 1.6F, ROPE_COLOUR);
    draw_outlines(canvas, world);
    draw_streaks(canvas, world);
}
