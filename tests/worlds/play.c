#include "random_worlds.h"

enum { CROWD = 150, HUB_DEGREE = 40 };

typedef struct {
    eg_world *world;
    test_random random;
    eg_entity entities[MOST_INDICES];
    uint32_t count;
} player;

/* A living entity; often one of the first few, so that some become hubs. */
static eg_entity pick(player *p) {
    uint32_t range = random_one_in(&p->random, 4) && p->count > 3 ? 3 : p->count;
    eg_entity *entity = &p->entities[random_below(&p->random, range)];
    if (!eg_alive(p->world, *entity)) *entity = eg_create(p->world);
    return *entity;
}

static int small(player *p) {
    return (int)random_below(&p->random, 100);
}

static void change_components(player *p, eg_entity a, eg_entity b, eg_entity c) {
    static const char *const names[] = {NULL, "", "Ann", "Bob", "a rather longer name"};
    eg_world *world = p->world;
    int n = small(p);
    switch (random_below(&p->random, 13)) {
    case 0: Position_set(world, a, (Position){n, -n}); break;
    case 1: Engine_set(world, a, (Engine){n}); break;
    case 2: Lit_add(world, a); break;
    case 3: eg_remove(world, a, n % 2 ? Lit_id() : Crate_id()); break;
    case 4:
        if (Lit_has(world, a)) Lit_enable(world, a, n % 3 == 0);
        if (Engine_has(world, b)) Engine_enable(world, b, n % 2);
        break;
    case 5: Team_set(world, a, (Team){b, {{n, {c, a}}, {n + 1, {EG_NONE, b}}}}); break;
    case 6: Aim_set(world, a, (Aim){(char)n, b}); break;
    case 7: Crate_set(world, a, (Crate){goods_of(b, n)}); break;
    case 8: eg_add(world, a, b); break;
    case 9: eg_set_name(world, a, names[(size_t)n % LENGTH(names)]); break;
    case 10: eg_set_active(world, a, n % 3); break;
    case 11: Paint_set(world, a, (Paint){n}); break;
    default: Bank_set(world, (Bank){goods_of(a, n)});
    }
}

/* The target gives up its own pairs first, if they could close a cycle. */
static void relate_acyclic(eg_world *world, eg_entity relation, eg_entity from, eg_entity to,
                           const void *value) {
    if (from == to) to = eg_create(world);
    bool may_close_cycle = relation == Needs_id();
    if (relation == PartOf_id()) PartOf_each_ancestor(world, to, above) may_close_cycle |= above == from;
    if (relation == Serves_id()) Serves_each_ancestor(world, to, above) may_close_cycle |= above == from;
    if (may_close_cycle) eg_unrelate(world, to, relation, EG_ANY);
    eg_relate(world, from, relation, to, value);
}

static void change_pairs(player *p, eg_entity a, eg_entity b, eg_entity c) {
    eg_world *world = p->world;
    int n = small(p);
    switch (random_below(&p->random, 14)) {
    case 0:
    case 1:
    case 2: relate_acyclic(world, PartOf_id(), a, b, NULL); break;
    case 3: relate_acyclic(world, Serves_id(), a, b, &(Serves){goods_of(c, n)}); break;
    case 4: relate_acyclic(world, Needs_id(), a, b, NULL); break;
    case 5: Married_relate(world, a, b); break;
    case 6: Drives_relate(world, a, b); break;
    case 7: LivesIn_relate(world, a, b); break;
    case 8: Owes_relate(world, a, b, (Owes){goods_of(c, n)}); break;
    case 9: Trades_relate(world, a, b, (Trades){goods_of(c, n)}); break;
    case 10: Road_relate(world, a, b, (Road){n}); break;
    case 11:
    case 12: eg_relate(world, a, c, b, NULL); break;
    default: eg_unrelate(world, a, EG_ANY, n % 4 ? b : EG_ANY);
    }
}

static void make_hub(player *p, eg_entity hub) {
    eg_entity kind = pick(p);
    for (int i = small(p) % HUB_DEGREE + HUB_DEGREE / 2; i > 0; i--) {
        eg_entity other = p->entities[random_below(&p->random, p->count)];
        if (!eg_alive(p->world, other)) continue;
        Road_relate(p->world, hub, other, (Road){i});
        Likes_relate(p->world, i % 8 ? hub : other, i % 8 ? other : hub);
        eg_relate(p->world, other, kind, hub, NULL);
    }
}

static void do_something_else(player *p, eg_entity a) {
    eg_world *world = p->world;
    int n = small(p);
    if (n < 25) {
        eg_destroy(world, a);
    } else if (n < 30) {
        if (eg_count(world) < CROWD)
            p->entities[random_below(&p->random, p->count)] = eg_clone(world, world, a);
    } else if (n < 35) {
        make_hub(p, a);
    } else if (n < 42) {
        eg_run(world);
    } else if (n < 49) {
        p->random.state += consume_moved(world);
    } else if (n < 54) {
        Cars_each(world, car) car.position->x = small(p);
    } else if (n < 58) {
        Refitted_each(world, row) p->random.state += row.self;
    } else if (n < 62) {
        p->random.state += observe(world);
    } else if (p->count < CROWD) {
        p->entities[p->count++] = eg_create(world);
    }
}

void play(eg_world *world, uint64_t seed, int steps) {
    player p = {.world = world, .random = {seed}};
    eg_each_entity(world, entity) p.entities[p.count++] = entity;
    while (p.count < 4 + seed % 60) p.entities[p.count++] = eg_create(world);
    for (int i = 0; i < steps; i++) {
        eg_entity a = pick(&p);
        eg_entity b = pick(&p);
        eg_entity c = pick(&p);
        uint32_t choice = random_below(&p.random, 5);
        if (choice < 2)
            change_components(&p, a, b, c);
        else if (choice < 4)
            change_pairs(&p, a, b, c);
        else
            do_something_else(&p, a);
    }
}

void plant(eg_world *world, uint64_t seed, size_t count) {
    player p = {.world = world, .random = {seed}};
    size_t bare_from = random_below(&p.random, 2 * count);
    while (p.count < count) {
        eg_entity entity = eg_create(world);
        Engine_set(world, entity, (Engine){small(&p)});
        Engine_enable(world, entity, p.count % 3);
        if (p.count % 2) Aim_set(world, entity, (Aim){0, pick(&p)});
        if (p.count % 20 && p.count - bare_from > 600) PartOf_relate(world, entity, p.entities[p.count - 1]);
        if (p.count % 50 == 1) Serves_relate(world, entity, pick(&p), (Serves){goods_of(entity, 1)});
        p.entities[p.count++] = entity;
    }
    for (size_t i = 0; i < count / 80; i++) {
        eg_entity entity = p.entities[random_below(&p.random, count)];
        if (eg_alive(world, entity)) eg_destroy(world, entity);
    }
}

eg_world *open_sibling(test_world *t) {
    test_world unused;
    eg_world_options options = test_world_options(&unused);
    options.context = t;
    eg_world *world = eg_world_new(&options);
    assert_ok(register_backwards(world));
    return world;
}
