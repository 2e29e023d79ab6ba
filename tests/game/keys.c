/* Plays the game by key events alone, through SDL's queue, and looks at what its world then holds. */
#include "app/keys.h"
#include "rules/rules.h"
#include "test.h"

#include <stdio.h>
#include <string.h>

#define SAVE_PATH "game-save.json"
#define EDITED_PATH "game-enemies.json"
enum { SECOND = STEPS_PER_SECOND };

static Session *session;
static Keys keys;

static int start(void **state) {
    (void)state;
    remove(SAVE_PATH);
    keys = (Keys){0};
    session = session_new(
        (Settings){.threads = 2, .seed = 1, .save_path = SAVE_PATH, .enemies_path = ENEMIES_FILE});
    return !session || SDL_Init(SDL_INIT_EVENTS);
}

static int finish(void **state) {
    (void)state;
    bool valid = eg_world_validate(session->world);
    session_free(session);
    SDL_Quit();
    return !valid;
}

static void send(SDL_EventType type, SDL_Scancode key) {
    SDL_Event event = {.key = {.type = type, .keysym.scancode = key}};
    assert_int_equal(SDL_PushEvent(&event), 1);
    read_keys(&keys, session);
}

static void pass(int ticks) {
    for (int i = 0; i < ticks; i++) session_tick(session);
}

static void hold(SDL_Scancode key, int ticks) {
    send(SDL_KEYDOWN, key);
    pass(ticks);
    send(SDL_KEYUP, key);
}

static void tap(SDL_Scancode key) {
    hold(key, 0);
}

#define PASS_UNTIL(condition)                    \
    for (int ticks = 0; !(condition); ticks++) { \
        assert_true(ticks < 120 * SECOND);       \
        pass(1);                                 \
    }

static eg_entity ship(void) {
    return Player_get(session->world)->ship;
}

static vec2s place_of_ship(void) {
    return Body_get(session->world, ship())->at;
}

static int score(void) {
    return Progress_get(session->world)->score;
}

static size_t turrets(void) {
    return Lookouts_count_where(session->world, .carrier = ship());
}

static size_t items(void) {
    return StoredIn_source_count(session->world, ship());
}

static void shoot_until_it_scores(void) {
    send(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    PASS_UNTIL(score() > 0);
    send(SDL_KEYUP, SDL_SCANCODE_SPACE);
}

#define GAME_TEST(name) static void name(void **state __attribute__((unused)))

GAME_TEST(keys_fly_the_ship_and_its_turrets_and_ball_follow) {
    hold(SDL_SCANCODE_RIGHT, SECOND / 2);
    hold(SDL_SCANCODE_W, SECOND / 2);
    assert_true(place_of_ship().x > arena_centre().x + 100 && place_of_ship().y < arena_centre().y - 50);
    assert_int_equal(turrets(), 2);
    Lookouts_where(session->world, l, .carrier = ship())
        assert_true(glms_vec2_distance(transformed(&l.global->matrix, vec(0, 0)), place_of_ship()) < 25);
    Colliders_each(session->world, c) assert_true(glms_vec2_distance(c.body->at, place_of_ship()) < 170);

    hold(SDL_SCANCODE_RIGHT, 2 * SECOND);
    assert_true(place_of_ship().x < ARENA_WIDTH);
}

GAME_TEST(shots_score_and_waiting_does_not) {
    pass(4 * SECOND);
    assert_true(Threats_count(session->world) > 0);
    assert_int_equal(score(), 0);
    shoot_until_it_scores();
    assert_int_equal(session->status.best_score, score());
}

GAME_TEST(the_swung_ball_scores_without_a_shot) {
    const SDL_Scancode round[] = {SDL_SCANCODE_UP, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT};
    for (int i = 0; i < 60 && score() == 0; i++) hold(round[i % 4], SECOND / 2);
    assert_true(score() > 0);
}

GAME_TEST(a_lost_game_restarts_with_enter) {
    shoot_until_it_scores();
    tap(SDL_SCANCODE_RETURN);
    assert_true(score() > 0);

    eg_entity bomb = item_in_slot(session->world, 1);
    PASS_UNTIL(is_lost(session->world));
    assert_false(eg_alive(session->world, bomb));
    hold(SDL_SCANCODE_1, SECOND);
    session_draw(session);
    int reached = score();

    tap(SDL_SCANCODE_RETURN);
    assert_false(is_lost(session->world));
    assert_int_equal(score(), 0);
    assert_int_equal(session->status.best_score, reached);
    assert_int_equal(Threats_count(session->world), 0);
    assert_true(Hull_get(session->world, ship())->points == SHIP_POINTS);
    shoot_until_it_scores();
}

GAME_TEST(a_rewind_restores_the_past_and_the_same_keys_repeat_it) {
    pass(6 * SECOND);
    uint64_t before = eg_world_hash(session->world);
    hold(SDL_SCANCODE_SPACE, 4 * SECOND);
    uint64_t after = eg_world_hash(session->world);
    assert_true(score() > 0);

    hold(SDL_SCANCODE_R, 2 * SECOND);
    assert_int_equal(score(), 0);
    assert_true(eg_world_hash(session->world) == before);
    hold(SDL_SCANCODE_SPACE, 4 * SECOND);
    assert_true(eg_world_hash(session->world) == after);
}

GAME_TEST(a_rewind_undoes_a_loss_and_stops_where_the_history_ends) {
    PASS_UNTIL(is_lost(session->world));
    pass(6 * SECOND);
    hold(SDL_SCANCODE_R, HISTORY_LENGTH);
    assert_false(is_lost(session->world));
    assert_int_equal(turrets(), 2);

    uint64_t oldest = eg_world_hash(session->world);
    hold(SDL_SCANCODE_R, SECOND);
    assert_true(eg_world_hash(session->world) == oldest);
}

GAME_TEST(a_saved_game_loads_and_goes_on) {
    hold(SDL_SCANCODE_LEFT, SECOND / 2);
    shoot_until_it_scores();
    tap(SDL_SCANCODE_F5);
    int saved_score = score();
    vec2s saved_place = place_of_ship();
    eg_stats saved = eg_world_stats(session->world);

    PASS_UNTIL(is_lost(session->world));
    tap(SDL_SCANCODE_F9);
    assert_int_equal(score(), saved_score);
    assert_true(glms_vec2_eqv(place_of_ship(), saved_place));
    assert_int_equal(eg_count(session->world), saved.entities);
    assert_int_equal(eg_world_stats(session->world).pairs, saved.pairs);
    assert_int_equal(items(), 1);

    send(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    PASS_UNTIL(Progress_get(session->world)->wave == 2 && Threats_count(session->world) > 0);
}

GAME_TEST(a_missing_or_broken_save_leaves_the_game_as_it_is) {
    pass(SECOND);
    uint64_t before = eg_world_hash(session->world);
    tap(SDL_SCANCODE_F9);
    assert_string_equal(session->status.notice, "could not load");

    FILE *file = fopen(SAVE_PATH, "w");
    assert_non_null(file);
    fputs("{\"cut short", file);
    fclose(file);
    tap(SDL_SCANCODE_F9);
    assert_true(eg_world_hash(session->world) == before);
}

/* From now on the game reads a copy of its enemies, with one change. */
static void edit_enemies(const char *old, const char *new) {
    static char text[1 << 14];
    FILE *file = fopen(ENEMIES_FILE, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *found = strstr(text, old);
    file = fopen(EDITED_PATH, "wb");
    assert_true(found && file);
    fprintf(file, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
    fclose(file);
    session->settings.enemies_path = EDITED_PATH;
}

static eg_entity spawn_named(const char *name) {
    eg_entity prefab = eg_lookup(session->world, name), last = EG_NONE;
    spawn_enemy(session->world, prefab, vec(50, 50), vec(0, 0));
    IsA_each_child(session->world, prefab, instance) last = instance;
    assert_true(Enemy_has(session->world, last) && eg_is_active(session->world, last));
    return last;
}

GAME_TEST(f8_reloads_the_enemies_and_reaches_those_that_fly) {
    eg_world *world = session->world;
    eg_entity rock = spawn_named("rock"), gunship = spawn_named("gunship");
    tap(SDL_SCANCODE_F5);
    uint64_t before = eg_world_hash(world);
    tap(SDL_SCANCODE_F8);
    assert_true(eg_world_hash(world) == before);

    edit_enemies("\"thrust\": 75", "\"thrust\": 300");
    tap(SDL_SCANCODE_F8);
    assert_string_equal(session->status.notice, "enemies reloaded");
    assert_true(Tactics_inherited(world, gunship)->thrust == 300 &&
                Tactics_inherited(world, rock)->thrust == 55);
    edit_enemies("VIOLET", "MINT");
    tap(SDL_SCANCODE_F8);
    assert_true(Look_inherited(world, rock)->colour == MINT && Look_inherited(world, gunship)->colour == RED);

    tap(SDL_SCANCODE_F9);
    edit_enemies("\"range\": 420", "\"range\": 99");
    tap(SDL_SCANCODE_F8);
    gunship = spawn_named("gunship");
    assert_int_equal(Lookouts_count_where(world, .carrier = gunship), 2);
    Lookouts_where(world, l, .carrier = gunship) assert_true(l.turret->range == 99);
}

GAME_TEST(a_mistake_in_the_enemies_leaves_the_game_as_it_is) {
    PASS_UNTIL(is_lost(session->world));
    uint64_t before = eg_world_hash(session->world);
    edit_enemies("\"is\": {\"named\": \"gun\"}", "\"is\": {\"named\": \"gnu\"}");
    tap(SDL_SCANCODE_F8);
    assert_string_equal(session->status.notice, "could not read the enemies");
    tap(SDL_SCANCODE_RETURN);
    assert_true(eg_world_hash(session->world) == before);
}

GAME_TEST(crates_fill_the_inventory_and_number_keys_use_it) {
    for (int i = 0; i < INVENTORY_SLOTS + 1; i++) drop_crate(session->world, place_of_ship());
    pass(SECOND / 2);
    assert_int_equal(items(), INVENTORY_SLOTS);
    assert_int_equal(Crates_count(session->world), 2);

    eg_entity third = item_in_slot(session->world, 3);
    Item_set(session->world, item_in_slot(session->world, 2), (Item){ITEM_TURRET});
    tap(SDL_SCANCODE_2);
    pass(1);
    assert_int_equal(turrets(), 3);
    assert_true(item_in_slot(session->world, 2) == third);

    PASS_UNTIL(Hull_get(session->world, ship())->points < SHIP_POINTS);
    Item_set(session->world, third, (Item){ITEM_REPAIR});
    hold(SDL_SCANCODE_2, 1);
    assert_true(Hull_get(session->world, ship())->points == SHIP_POINTS);

    int before_the_bomb = score();
    hold(SDL_SCANCODE_1, 1);
    assert_true(score() > before_the_bomb);
}

GAME_TEST(p_pauses_and_escape_quits) {
    uint64_t before = eg_world_hash(session->world);
    hold(SDL_SCANCODE_P, SECOND);
    assert_true(eg_world_hash(session->world) == before);
    hold(SDL_SCANCODE_P, 1);
    assert_true(eg_world_hash(session->world) != before);

    assert_false(session->quit);
    tap(SDL_SCANCODE_ESCAPE);
    assert_true(session->quit);
}

#define LISTED(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(keys_fly_the_ship_and_its_turrets_and_ball_follow),
        LISTED(shots_score_and_waiting_does_not),
        LISTED(the_swung_ball_scores_without_a_shot),
        LISTED(a_lost_game_restarts_with_enter),
        LISTED(a_rewind_restores_the_past_and_the_same_keys_repeat_it),
        LISTED(a_rewind_undoes_a_loss_and_stops_where_the_history_ends),
        LISTED(a_saved_game_loads_and_goes_on),
        LISTED(a_missing_or_broken_save_leaves_the_game_as_it_is),
        LISTED(f8_reloads_the_enemies_and_reaches_those_that_fly),
        LISTED(a_mistake_in_the_enemies_leaves_the_game_as_it_is),
        LISTED(crates_fill_the_inventory_and_number_keys_use_it),
        LISTED(p_pauses_and_escape_quits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
