/* Plays the game: circles the arena to swing the ball, dodges, fetches crates and uses what it finds. */
#include "app.h"
#include "rules/rules.h"

#include <SDL.h>

enum { ORBIT = 130, PERSONAL_SPACE = 110, CROWD = 15 };

static vec2s course(eg_world *world, vec2s at) {
    vec2s goal = along(arena_centre(), polar(angle_of(towards(arena_centre(), at)) + 0.9F, 1), ORBIT);
    if (item_in_slot(world, INVENTORY_SLOTS) == EG_NONE) Crates_each(world, c) goal = c.body->at;

    vec2s steer = towards(at, goal);
    Threats_each(world, t) {
        float nearness = 1 - glms_vec2_distance(at, t.body->at) / PERSONAL_SPACE;
        if (nearness > 0) steer = along(steer, towards(t.body->at, at), 3 * nearness);
    }
    return steer;
}

static int useful_slot(eg_world *world, const Hull *hull) {
    for (int slot = 1; slot <= INVENTORY_SLOTS; slot++) {
        const Item *item = Item_get(world, item_in_slot(world, slot));
        if (!item) break;
        if (item->kind == ITEM_TURRET || (item->kind == ITEM_REPAIR && hull->points < 0.5F * SHIP_POINTS) ||
            (item->kind == ITEM_BOMB && hull->shaken > 0 && Threats_count(world) > CROWD))
            return slot;
    }
    return 0;
}

static Controls decide(eg_world *world) {
    eg_entity ship = Player_get(world)->ship;
    return (Controls){.steer = course(world, Body_get(world, ship)->at),
                      .fire = Threats_count(world) > 0,
                      .use = useful_slot(world, Hull_get(world, ship))};
}

void play_by_itself(Session *session, long frames) {
    for (long left = frames; left > 0; left--) {
        while (!eg_inspector_poll(session->inspector)) SDL_Delay(1);
        uint64_t start = SDL_GetPerformanceCounter();
        if (is_lost(session->world))
            session_restart(session);
        else
            session->controls = decide(session->world);
        session_tick(session);
        if (left > 2) continue; /* only the last frame is seen, and it tells the times of the one before */
        session_draw(session);
        note_time(&session->status.frame_ms, start);
    }
}
