/* Random changes, with `tracked`, `watched` and keys checked against looking at every entity. */
#include "bodies.h"

#include <string.h>

enum { MOST = 1024, IDS = 40, STEPS = 1200, SCOUTS = 3, LOOKERS = HEAL + 1, WATCHED = 7 };

/* All by entity index. It is rolled back with the world. */
typedef struct {
    eg_entity visible[MOST]; /* active, with Health enabled */
    struct {
        int points[MOST];
        bool renewed[MOST];
    } hurt[LOOKERS];
    eg_entity matched[SCOUTS][WATCHED][2][MOST];
} memory;

static memory now, saved;
static eg_entity given[LOOKERS][MOST], living[MOST];
static uint32_t living_count, salt;
static test_random dice;
static _Atomic size_t faults, rows_checked;

static uint32_t index_of(eg_entity entity) {
    return (uint32_t)entity;
}

static void take_stock(eg_world *world) {
    eg_entity visible[MOST] = {0};
    living_count = 0;
    eg_each_entity(world, entity) {
        assert_true(index_of(entity) < MOST);
        living[living_count++] = entity;
        if (eg_is_active(world, entity) && Health_enabled(world, entity)) visible[index_of(entity)] = entity;
    }
    for (int i = 0; i < MOST; i++) {
        for (int who = 0; visible[i] != now.visible[i] && who < LOOKERS; who++)
            now.hurt[who].renewed[i] = true;
        now.visible[i] = visible[i];
    }
}

static void check_hurt(const eg_world *world, caller who) {
    for (int i = 0; i < MOST; i++) {
        const Health *health = Health_get(world, now.visible[i]);
        int points = health ? health->points : 0, before = who == HEAL && given[who][i] ? points - 1 : points;
        bool changed = health && (now.hurt[who].renewed[i] || before != now.hurt[who].points[i]);
        assert_int_equal(given[who][i], changed ? now.visible[i] : EG_NONE);
        rows_checked += changed;
        now.hurt[who].points[i] = points;
        now.hurt[who].renewed[i] = false;
        given[who][i] = EG_NONE;
    }
}

static void check_difference(eg_entity *before, const eg_entity *rows, const eg_entity *listed,
                             bool entered) {
    for (int i = 0; i < MOST; i++) {
        faults += listed[i] != (before[i] == rows[i] ? EG_NONE : entered ? rows[i] : before[i]);
        if (listed[i]) rows_checked++;
        before[i] = rows[i];
    }
}

#define CHECK_WATCHED(Query, number)                                                     \
    static void check_##Query(eg_world *world, caller who) {                             \
        eg_entity rows[MOST] = {0}, listed[MOST] = {0};                                  \
        bool entered = salt >> (number)&1;                                               \
        Query##_each(world, row) rows[index_of(row.self)] = row.self;                    \
        if (entered) Query##_entered(world, row) listed[index_of(row.self)] += row.self; \
        if (!entered) Query##_left(world, entity) listed[index_of(entity)] += entity;    \
        check_difference(now.matched[who][number][entered], rows, listed, entered);      \
    }

CHECK_WATCHED(Fighters, 0)
CHECK_WATCHED(Civilians, 1)
CHECK_WATCHED(Strays, 2)
CHECK_WATCHED(Leaders, 3)
CHECK_WATCHED(Chiefs, 4)
CHECK_WATCHED(Lords, 5)
CHECK_WATCHED(Neighbours, 6)

static void check_key(eg_world *world, int id) {
    eg_entity holders[MOST + 1];
    size_t count = 0, at = 0;
    for (uint32_t i = 0; i < living_count; i++)
        if (Unit_has(world, living[i]) && Unit_get(world, living[i])->id == id) holders[count++] = living[i];
    holders[count] = EG_NONE;
    faults += Unit_find(world, id) != holders[0];
    Unit_each_with(world, id, unit) faults += at == count || unit != holders[at++];
    faults += at != count;
}

BODY(survey) {
    check_key(world, (int)((salt + share.index) % IDS));
    if (who == IN_SHARES) {
        Hurt_share(world, row, share) given[who][index_of(row.self)] += row.self;
        return;
    }
    Hurt_each(world, row) given[who][index_of(row.self)] += row.self;
    void (*checks[WATCHED])(eg_world *, caller) = {check_Fighters,  check_Civilians, check_Strays,
                                                   check_Leaders,   check_Chiefs,    check_Lords,
                                                   check_Neighbours};
    for (int i = 0; i < WATCHED; i++) checks[i](world, who);
}

BODY(heal_by_one) {
    Healing_share(world, row, share) {
        given[who][index_of(row.self)] += row.self;
        row.health->points++;
    }
}

BODY(write_a_few) {
    Soldiers_share(world, row, share) {
        uint64_t luck = random_mix(row.self ^ salt);
        if (luck % 8 == 0) row.health->points = (int)(luck >> 8 & 3);
        if (luck % 8 == 2) Health_mut(world, row.self)->points = (int)(luck >> 8 & 3);
        if (luck % 8 == 1) row.unit->id = (int)((luck >> 8) % IDS);
        row.unit->orders = (int)index_of(Unit_find(world, row.unit->id));
    }
}

static Soldier any_soldier(void) {
    return (Soldier){{.points = (int)random_below(&dice, 4)}, {.id = (int)random_below(&dice, IDS)}};
}

static eg_entity anyone(void) {
    return living[random_below(&dice, living_count)];
}

static void change_components(eg_world *world, eg_entity a, bool on) {
    Soldier values = any_soldier();
    Soldiers row;
    switch (random_below(&dice, 11)) {
    case 0: on ? Health_set(world, a, values.health) : Health_remove(world, a); break;
    case 1: on ? Unit_set(world, a, values.unit) : Unit_remove(world, a); break;
    case 2: on ? Armed_add(world, a) : Armed_remove(world, a); break;
    case 3: on ? Stunned_remove(world, a) : Stunned_add(world, a); break;
    case 4: Soldier_insert(world, a, values); break;
    case 5: eg_set_active(world, a, on); break;
    case 6: (void)(Health_has(world, a) && Health_enable(world, a, on)); break;
    case 7: (void)(Armed_has(world, a) && Armed_enable(world, a, on)); break;
    case 8: *(Health_has(world, a) ? Health_mut(world, a) : &values.health) = any_soldier().health; break;
    case 9:
        if (Soldiers_get(world, a, &row)) *row.health = values.health, *row.unit = values.unit;
        break;
    default: *(Unit_has(world, a) ? Unit_mut(world, a) : &values.unit) = any_soldier().unit;
    }
}

static eg_entity or_else(eg_entity entity, eg_entity other) {
    return entity ? entity : other;
}

static void change_pairs(eg_world *world, eg_entity a, eg_entity b, bool on) {
    bool may_adopt = on && Under_root(world, a) != Under_root(world, b);
    switch (a == b ? 0 : random_below(&dice, 7)) {
    case 0: on ? Follows_relate(world, a, b) : Follows_unrelate(world, a, EG_ANY); break;
    case 1: on ? Near_relate(world, a, b) : Near_unrelate(world, a, EG_ANY); break;
    case 2:
        on ? Serves_relate(world, a, b) : Serves_unrelate(world, a, or_else(Serves_target(world, a), b));
        break;
    case 3: may_adopt ? Under_relate(world, a, b) : Under_unrelate(world, a, EG_ANY); break;
    case 4: may_adopt ? Under_replace_children(world, b, &a, 1) : Under_clear_children(world, b); break;
    case 5: Follows_unrelate(world, a, or_else(Follows_target(world, a), b)); break;
    default: eg_unrelate(world, EG_ANY, on ? EG_ANY : Near_id(), random_one_in(&dice, 20) ? EG_ANY : b);
    }
}

static void change_population(eg_world *world, eg_entity a) {
    Soldier three[] = {any_soldier(), any_soldier(), any_soldier()};
    switch (living_count > 300 ? 0 : random_below(&dice, 7)) {
    case 0:
    case 1: eg_destroy(world, a); break;
    case 2: eg_create(world); break;
    case 3: Soldier_spawn(world, three[0]); break;
    case 4: Soldier_spawn_many(world, 3, three, NULL); break;
    case 5: Soldier_spawn_child(world, Under_id(), a, three[0]); break;
    default: eg_clone(world, world, a);
    }
}

static void change(eg_world *world) {
    bool queued = random_one_in(&dice, 2), on = !random_one_in(&dice, 3);
    uint32_t kind = random_below(&dice, 5);
    eg_entity a = anyone(), b = anyone();
    if (queued) eg_defer_begin(world);
    if (living_count < 10)
        Soldier_spawn(world, any_soldier());
    else if (kind < 2)
        change_components(world, a, on);
    else if (kind < 4)
        change_pairs(world, a, b, on);
    else
        change_population(world, a);
    if (queued) assert_ok(eg_defer_end(world));
}

static void look(eg_world *world, uint32_t kind) {
    if (kind == 0) survey(world, OUTSIDE, (eg_share){0, 1});
    if (kind == 0) check_hurt(world, OUTSIDE);
    if (kind == 1) assert_ok(run_with(world, "survey", survey));
    for (caller who = FIRST_SCOUT; kind == 1 && who <= IN_SHARES; who++) check_hurt(world, who);
    if (kind == 2) assert_ok(run_with(world, "heal", heal_by_one));
    if (kind == 2) check_hurt(world, HEAL);
    if (kind == 3) assert_ok(run_with(world, "march", write_a_few));
    if (kind == 4) check_key(world, (int)(salt % IDS));
    assert_int_equal(faults, 0);
}

/* The side world's own index must forget what is merged out of it. */
static void merge_some(eg_world *world, eg_world *side, int count) {
    for (int i = 0; i < count; i++) {
        eg_entity unit = Soldier_spawn(side, any_soldier());
        if (i % 3 == 1) Follows_relate(side, unit, Unit_find(side, Unit_get(side, unit)->id));
        if (i % 3 == 2) Soldier_spawn_child(side, Under_id(), unit, any_soldier());
    }
    assert_ok(eg_world_merge(world, side, NULL, NULL));
    for (int id = 0; id < IDS; id++) assert_int_equal(Unit_find(side, id), EG_NONE);
}

static void change_whole_world(eg_world *world, eg_world *snapshot, eg_world *side) {
    uint32_t kind = random_below(&dice, 9);
    if (kind < 3) {
        assert_ok(eg_world_copy(snapshot, world));
        saved = now;
    } else if (kind < 6) {
        assert_ok(eg_world_copy(world, snapshot));
        now = saved;
    } else if (kind == 6) {
        assert_ok(random_one_in(&dice, 4) ? eg_world_clear(world) : eg_world_trim(world));
    } else if (living_count < 300) {
        merge_some(world, side, 4);
    }
}

static uint64_t play(uint64_t seed, int threads) {
    test_world t, snapshot, side;
    eg_world_options options = test_world_options(&t);
    options.threads = threads;
    eg_world *world = t.world = eg_world_new(&options);
    assert_ok(army_register(world));
    test_world_open(&snapshot, army_register);
    dice = (test_random){seed};
    memset(&now, 0, sizeof now);
    saved = now;
    merge_some(world, test_world_open(&side, army_register), 120);
    for (int step = 0; step < STEPS; step++) {
        take_stock(world);
        salt = (uint32_t)random_next(&dice);
        if (random_one_in(&dice, 40))
            change_whole_world(world, snapshot.world, side.world);
        else if (random_one_in(&dice, 5))
            look(world, random_below(&dice, 5));
        else
            change(world);
    }
    uint64_t hash = eg_world_hash(world);
    test_world_close(&t);
    test_world_close(&snapshot);
    test_world_close(&side);
    return hash;
}

TEST(tracking_agrees_with_looking_at_everything_on_any_number_of_threads) {
    for (int threads = 2; threads <= 8; threads++)
        assert_int_equal(play((uint64_t)threads, 1), play((uint64_t)threads, threads));
    assert_true(rows_checked > 10000);
}

int main(int argc, char **argv) {
    return run_world_tests(NULL, argc, argv);
}
