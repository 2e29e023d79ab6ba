/* Scale and soak, with memory capped. `test_soak --full` runs the sizes named here; CI runs a hundredth. */
#include "runtime/cast.h"
#include "zoo.ecs.h"

#include <pthread.h>
#include <string.h>

enum { MILLION = 1000000, MEGABYTE = 1 << 20 };

static size_t divisor = 100;

static void cap_bytes_each(test_world *t, size_t count, size_t bytes) {
    t->allocator.cap = MEGABYTE + count * bytes;
}

TEST(ten_million_entities_fit_in_100_bytes_each) {
    size_t count = 10 * MILLION / divisor;
    cap_bytes_each(t, count, 100);
    for (size_t i = 0; i < count; i++) assert_true(Body_spawn(world, (Body){{1, 0}, {(int)i, 0}}));
    uint64_t sum = 0;
    Movers_each(world, m) sum += (uint64_t)(m.position->x += m.velocity->x);
    assert_int_equal(sum, (uint64_t)count * (count + 1) / 2);
    assert_true(eg_world_validate(world));
    t->allocator.cap = 0;
    Movers_each(world, m) if (m.position->x % 10 == 0) eg_destroy(world, m.self);
    assert_int_equal(eg_count(world), count / 10 * 9);
}

typedef struct {
    eg_world *world;
    eg_entity relation;
    bool from_the_leaf;
    size_t length, depth, rows, removed, cloned;
    eg_status closing;
    bool valid;
} chain;

static void count_removal(eg_world *world, const Frozen_event *event, void *count) {
    (void)world;
    *(size_t *)count += event->kind == EG_REMOVED;
}

/* cmocka's assertions belong to the main thread, so this only gathers results. */
static void *use_chain(void *context) {
    chain *c = context;
    eg_world *world = c->world;
    eg_entity root = eg_create(world), leaf = root;
    for (size_t i = 0; i < c->length; i++) {
        eg_entity node = eg_create(world);
        Frozen_add(world, node);
        eg_relate(world, c->from_the_leaf ? root : node, c->relation, c->from_the_leaf ? node : leaf, NULL);
        *(c->from_the_leaf ? &root : &leaf) = node;
    }
    c->depth = ChildOf_depth(world, leaf);
    c->closing = eg_relate(world, root, c->relation, leaf, NULL);
    Downward_each(world, row) c->rows++;
    ChildOf_each_descendant(world, root, node) c->rows++;
    ChildOf_each_ancestor(world, leaf, node) c->rows++;
    eg_set_active(world, root, false);
    eg_entity copy = eg_clone(world, world, root);
    c->cloned = eg_count(world) / 2;
    c->valid = eg_world_validate(world);
    eg_destroy(world, copy);
    Frozen_observe(world, count_removal, &c->removed);
    eg_destroy(world, root);
    Frozen_unobserve(world, count_removal, &c->removed);
    return NULL;
}

static chain chain_on_a_small_stack(test_world *t, eg_entity relation, bool from_the_leaf) {
    chain c = {
        .world = t->world, .relation = relation, .from_the_leaf = from_the_leaf, .length = MILLION / divisor};
    cap_bytes_each(t, c.length, 1000);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, (size_t)128 << 10), 0);
    assert_int_equal(pthread_create(&thread, &attributes, use_chain, &c), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_true(c.valid);
    assert_int_equal(c.cloned, c.length + 1);
    assert_int_equal(c.removed, c.length);
    assert_int_equal(eg_count(t->world), 0);
    return c;
}

TEST(a_tree_a_million_deep_needs_no_stack) {
    for (int from_the_leaf = 0; from_the_leaf < 2; from_the_leaf++) {
        chain c = chain_on_a_small_stack(t, ChildOf_id(), from_the_leaf);
        assert_refused(t, c.closing, EG_ERR_CYCLE, "eg_relate");
        assert_int_equal(c.depth, c.length);
        assert_int_equal(c.rows, 3 * c.length);
    }
}

TEST(a_ring_of_a_million_cascades_needs_no_stack) {
    assert_ok(chain_on_a_small_stack(t, OwnedBy_id(), false).closing);
}

TEST(one_entity_holds_a_million_pairs_of_each_kind) {
    size_t count = MILLION / divisor;
    cap_bytes_each(t, count, 1200);
    eg_entity hub = eg_create(world);
    for (size_t i = 0; i < count; i++) {
        eg_entity spoke = Body_spawn_child(world, ChildOf_id(), hub, Body_default());
        Likes_relate(world, hub, spoke, (Likes){(int)i});
        Touches_relate(world, spoke, hub, (Touches){0});
        InZone_relate(world, spoke, hub);
    }
    size_t found = 0;
    ChildOf_each_child(world, hub, spoke) {
        assert_int_equal(Likes_get(world, hub, spoke)->amount, found);
        if (found++ % 2) Touches_unrelate(world, hub, spoke);
    }
    assert_int_equal(found, count);
    Frozen_add(world, hub);
    assert_int_equal(Chilled_count(world), count / 2);
    assert_int_equal(InZone_source_count(world, hub), count);
    assert_ok(eg_destroy(world, hub));
    assert_int_equal(eg_count(world), 0);
}

enum { ACTOR_COUNT = 64, ROLE_COUNT = 4 };

/* Replaces one actor, and one of the entities that serve as tags, kinds and zones. */
static void churn(eg_world *world, test_random *random, eg_entity *actors, eg_entity *roles) {
    eg_entity *role = &roles[random_below(random, ROLE_COUNT)];
    eg_entity *actor = &actors[random_below(random, ACTOR_COUNT)];
    eg_defer_begin(world);
    eg_destroy(world, *role);
    eg_destroy(world, *actor);
    *role = eg_create(world);
    *actor = Crate_spawn(world, Crate_default());
    eg_entity other = actors[random_below(random, ACTOR_COUNT)];
    eg_add(world, *actor, *role);
    eg_set_name(world, *actor, "actor");
    eg_relate(world, *actor, *role, other, NULL);
    InZone_relate(world, other, *role);
    Touches_relate(world, *actor, other, (Touches){0});
    Body_spawn_child(world, ChildOf_id(), *actor, Body_default());
    eg_defer_end(world);
    size_t count = 0;
    Contacts_collect(world, &count);
    assert_true(Downward_count(world) <= ACTOR_COUNT && Movers_count(world) <= ACTOR_COUNT);
    eg_frame_end(world);
}

TEST(a_million_frames_of_churn_keep_memory_flat) {
    eg_entity actors[ACTOR_COUNT], roles[ROLE_COUNT];
    test_random random = {1};
    for (size_t i = 0; i < ACTOR_COUNT; i++) actors[i] = eg_create(world);
    for (size_t i = 0; i < ROLE_COUNT; i++) roles[i] = eg_create(world);
    size_t early_peak = 0;
    for (size_t frame = 0; frame < 1000; frame++) {
        churn(world, &random, actors, roles);
        if (t->allocator.bytes > early_peak) early_peak = t->allocator.bytes;
    }
    t->allocator.cap = early_peak * 3 / 2;
    for (size_t frame = 0; frame < MILLION / divisor && !t->error_count; frame++)
        churn(world, &random, actors, roles);
    assert_int_equal(t->allocator.refusals, 0);
}

/* Always at full size, as the edge does not move. */
TEST(an_index_whose_generations_run_out_is_retired) {
    eg_entity first = eg_create(world), last = first, entity = first;
    uint32_t ids = 0;
    for (; (uint32_t)entity == (uint32_t)first && ids <= EG_MAX_GENERATIONS; ids++) {
        last = entity;
        eg_destroy(world, entity);
        entity = eg_create(world);
    }
    assert_int_equal(ids, EG_MAX_GENERATIONS);
    assert_false(eg_alive(world, first) || eg_alive(world, last) ||
                 eg_alive(world, last + (UINT64_C(1) << 32)));
    assert_true(eg_alive(world, entity));
    assert_int_equal(eg_count(world), 1);
}

int main(int argc, char **argv) {
    bool full = argc > 1 && !strcmp(argv[1], "--full");
    if (full) divisor = 1;
    return run_world_tests(zoo_register, argc - full, argv + full);
}
