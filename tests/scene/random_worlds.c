/* Saving and loading a random world gives what merging it gives. */
#include "scenes.h"

enum { SEEDS = 150, MAX_ENTITIES = 24, STEPS = 200 };

typedef struct {
    eg_world *world;
    test_random random;
    eg_entity ids[MAX_ENTITIES];
} builder;

static eg_entity pick(builder *b) {
    return b->ids[random_below(&b->random, MAX_ENTITIES)];
}

/* Zeros and ones are common, for the sake of NULs and NaNs. */
static void set_random_bytes(builder *b, eg_entity entity, eg_entity id) {
    _Alignas(64) unsigned char bytes[128];
    for (size_t i = 0; i < sizeof bytes; i++) {
        uint32_t choice = random_below(&b->random, 4);
        bytes[i] = choice == 0 ? 0 : choice == 1 ? 0xFF : (unsigned char)random_next(&b->random);
    }
    eg_set(b->world, entity, id, bytes);
}

static void relate_at_random(builder *b, eg_entity from, eg_entity to) {
    eg_world *world = b->world;
    int number = (int)random_below(&b->random, 100);
    switch (random_below(&b->random, 8)) {
    case 0: PartOf_insert_children(world, to, (size_t)number % 3, &from, 1); break;
    case 1: Rides_relate(world, from, to, (Rides){number}); break;
    case 2: Follows_relate(world, from, to); break;
    case 3: Married_relate(world, from, to); break;
    case 4: Likes_relate(world, from, to, (Likes){(float)number / 7, pick(b)}); break;
    case 5: Rope_relate(world, from, to, (Rope){(float)number}); break;
    case 6: MemberOf_relate(world, from, to, (MemberOf){number}); break;
    default: eg_relate(world, from, pick(b), to, NULL);
    }
}

static void change_at_random(builder *b) {
    eg_world *world = b->world;
    eg_entity entity = pick(b);
    uint64_t bits = random_next(&b->random);
    const eg_entity plain[] = {Numbers_id(), Label_id(),    Map_id(),    Overlay_id(),
                               Mass_id(),    Velocity_id(), Health_id(), Aligned_id()};
    switch (random_below(&b->random, 20)) {
    case 0:
        if (bits % 4 == 0) eg_destroy(world, entity);
        break;
    case 1: eg_set_active(world, entity, bits & 1); break;
    case 2: eg_set_name(world, entity, (const char *[]){"a", "b", "\xE9", "", NULL}[bits % 5]); break;
    case 3: eg_add(world, entity, (eg_entity[]){Frozen_id(), Glowing_id(), pick(b)}[bits % 3]); break;
    case 4: Health_enable(world, entity, bits & 1); break;
    case 5: Glowing_enable(world, entity, bits & 1); break;
    case 6: Bag_set(world, entity, (Bag){{{(int16_t)bits}}, {{pick(b), 1}, {pick(b), 2}}}); break;
    case 7: Precise_set(world, entity, (Precise){(long double)bits / 1e7L}); break;
    case 8:
        Traits_set(world, entity,
                   (Traits){(Mood)(bits % 7), bits & 1, (char)bits, bits % 8, (int)(bits % 32) - 16, bits & 2,
                            ASLEEP, bits >> 4});
        break;
    case 9:
    case 10:
    case 11: set_random_bytes(b, entity, plain[bits % LENGTH(plain)]); break;
    default: relate_at_random(b, entity, pick(b));
    }
}

static void build(test_world *t, uint64_t seed) {
    builder b = {.world = t->world, .random = {seed}};
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < MAX_ENTITIES; i++)
            if (!eg_alive(b.world, b.ids[i])) b.ids[i] = eg_create(b.world);
        change_at_random(&b);
    }
    Campaign_set(b.world, (Campaign){(int)seed, pick(&b)});
    t->error_count = 0; /* of cycles, and of switching what is absent */
}

typedef struct {
    eg_entity was[MAX_ENTITIES], now[MAX_ENTITIES];
    size_t count;
} moves;

static void note_move(eg_entity was, eg_entity now, void *context) {
    moves *all = context;
    all->was[all->count] = was;
    all->now[all->count++] = now;
}

static eg_entity moved(const moves *all, eg_entity was) {
    for (size_t i = 0; i < all->count; i++)
        if (all->was[i] == was) return all->now[i];
    return EG_NONE;
}

/* What the hash does not cover. */
static void assert_same_details(eg_world *saved, eg_world *loaded, const moves *all) {
    for (size_t i = 0; i < all->count; i++) {
        const char *name = eg_name(saved, all->was[i]);
        assert_int_equal(!name, !eg_name(loaded, all->now[i]));
        if (name) assert_string_equal(eg_name(loaded, all->now[i]), name);
        if (name) assert_int_equal(eg_lookup(loaded, name), moved(all, eg_lookup(saved, name)));
        if (Numbers_has(saved, all->was[i]))
            assert_memory_equal(Numbers_get(loaded, all->now[i]), Numbers_get(saved, all->was[i]),
                                sizeof(Numbers));
        Rope_each_target(saved, all->was[i], other) assert_int_equal(
            Rope_flipped(loaded, all->now[i], moved(all, other)), Rope_flipped(saved, all->was[i], other));
    }
}

TEST(save_and_load_preserve_a_random_world) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        test_world saved;
        test_world loaded;
        test_world merged;
        test_world_open(&saved, saga_register);
        test_world_open(&loaded, saga_register);
        test_world_open(&merged, saga_register);
        build(&saved, seed);

        moves all = {0};
        const char *text = text_of(saved.world, NULL);
        assert_ok(eg_scene_read(loaded.world, text, strlen(text),
                                &(eg_scene_options){.moved = note_move, .context = &all}));
        assert_int_equal(all.count, eg_count(saved.world));
        assert_same_details(saved.world, loaded.world, &all);

        Campaign_set(merged.world, (Campaign){(int)seed, moved(&all, Campaign_get(saved.world)->hero)});
        assert_ok(eg_world_merge(merged.world, saved.world, NULL, NULL));
        if (eg_world_hash(loaded.world) != eg_world_hash(merged.world))
            fail_msg("seed %d:\n%s", (int)seed, text);
        test_world_close(&saved);
        test_world_close(&loaded);
        test_world_close(&merged);
    }
}
