#include "keys.h"

#include "rules/rules.h"

static void press(Session *session, SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_ESCAPE: session->quit = true; break;
    case SDL_SCANCODE_P: session->status.paused = !session->status.paused; break;
    case SDL_SCANCODE_TAB: session->status.statistics = !session->status.statistics; break;
    case SDL_SCANCODE_F5: session_save(session); break;
    case SDL_SCANCODE_F8: session_reload_enemies(session); break;
    case SDL_SCANCODE_F9: session_load(session); break;
    case SDL_SCANCODE_RETURN:
        if (is_lost(session->world)) session_restart(session);
        break;
    default:
        if (key >= SDL_SCANCODE_1 && key < SDL_SCANCODE_1 + INVENTORY_SLOTS)
            session->controls.use = 1 + (int)key - SDL_SCANCODE_1;
    }
}

static float either(const Keys *keys, SDL_Scancode arrow, SDL_Scancode letter) {
    return keys->held[arrow] || keys->held[letter] ? 1 : 0;
}

void read_keys(Keys *keys, Session *session) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) session->quit = true;
        if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
        keys->held[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) press(session, event.key.keysym.scancode);
    }
    session->controls.steer.x =
        either(keys, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(keys, SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    session->controls.steer.y =
        either(keys, SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(keys, SDL_SCANCODE_UP, SDL_SCANCODE_W);
    session->controls.fire = keys->held[SDL_SCANCODE_SPACE];
    session->status.rewinding = keys->held[SDL_SCANCODE_R];
}
