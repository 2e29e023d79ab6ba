/* Random edits of a forest, checked after each run against a naive recomputation. */
#include "naive.h"

#ifdef WITH_SCENES
#include <ecsgen/scene.h>
#include <stdlib.h>
#endif

enum { NODES = 300, FRAMES = 120 };

typedef struct {
    eg_world *world, *snapshot;
    bool has_snapshot;
    test_random random;
} session;

static eg_entity any_node(session *s) {
    uint32_t left = random_below(&s->random, eg_count(s->world));
    eg_each_entity(s->world, node) {
        if (!left--) return node;
    }
    return eg_create(s->world);
}

static float between(session *s, float low, float high) {
    return low + (high - low) * (float)random_below(&s->random, 1000) / 1000;
}

static void place(session *s, eg_entity node) {
    Transform local = Transform_default();
    for (int axis = 0; axis < 3; axis++) {
        local.translation.raw[axis] = between(s, -5, 5);
        local.scale.raw[axis] = between(s, 0.8F, 1.2F);
    }
    local.rotation = glms_quatv(between(s, 0, 6), (vec3s){{1, between(s, -1, 1), 0.5F}});
    if (Transform_has(s->world, node) && random_one_in(&s->random, 2))
        *Transform_mut(s->world, node) = local;
    else
        assert_ok(Transform_set(s->world, node, local));
}

static void show(session *s, eg_entity node) {
    uint32_t mode = random_below(&s->random, 5);
    assert_ok(Visibility_set(s->world, node, (Visibility){mode > EG_HIDDEN ? EG_INHERITED : mode}));
}

static void add_child(session *s, eg_entity parent) {
    eg_entity node = eg_create(s->world);
    if (!random_one_in(&s->random, 4)) place(s, node);
    if (!random_one_in(&s->random, 4)) show(s, node);
    if (!random_one_in(&s->random, 30)) assert_ok(ChildOf_relate(s->world, node, parent));
}

static void reparent(session *s, eg_entity node) {
    eg_entity parent = any_node(s);
    for (eg_entity above = parent; above != EG_NONE; above = ChildOf_parent(s->world, above))
        if (above == node) return;
    assert_ok(ChildOf_relate(s->world, node, parent));
}

static void remove_something(session *s, eg_entity node) {
    switch (random_below(&s->random, 5)) {
    case 0: assert_ok(ChildOf_unrelate(s->world, node, EG_ANY)); break;
    case 1: assert_ok(ChildOf_clear_children(s->world, node)); break;
    case 2: assert_ok(Transform_remove(s->world, node)); break;
    case 3: assert_ok(Visibility_remove(s->world, node)); break;
    default: assert_ok(eg_destroy(s->world, node));
    }
}

static void retag(session *s, eg_entity node) {
    assert_ok(Marked_has(s->world, node) ? Marked_remove(s->world, node) : Marked_add(s->world, node));
}

static void switch_activity(session *s, eg_entity node) {
    assert_ok(eg_set_active(s->world, node, !eg_is_active(s->world, node)));
}

static void clone(session *s, eg_entity node) {
    if (eg_count(s->world) < (size_t)2 * NODES) reparent(s, eg_clone(s->world, s->world, node));
}

/* A snapshot may be taken between an edit and the run that answers it. */
static void save_or_roll_back(session *s, eg_entity node) {
    if (s->has_snapshot && node % 2)
        assert_ok(eg_world_copy(s->world, s->snapshot));
    else
        assert_ok(eg_world_copy(s->snapshot, s->world));
    s->has_snapshot = true;
}

static void reload(session *s, eg_entity node) {
#ifdef WITH_SCENES
    char *text = NULL;
    size_t size = 0;
    assert_ok(eg_scene_write(s->world, &text, &size, &(eg_scene_options){.root = node}));
    assert_ok(eg_destroy(s->world, node));
    assert_ok(eg_scene_read(s->world, text, size, NULL));
    free(text);
#else
    clone(s, node);
#endif
}

static void play(uint64_t seed, int threads) {
    static void (*const edits[])(session *,
                                 eg_entity) = {place,     place,           show,     show,
                                               add_child, reparent,        reparent, remove_something,
                                               retag,     switch_activity, clone,    save_or_roll_back,
                                               reload};
    test_world t;
    test_world snapshot;
    eg_world_options options = test_world_options(&t);
    options.threads = threads;
    session s = {.world = t.world = eg_world_new(&options),
                 .snapshot = test_world_open(&snapshot, register_both),
                 .random = {seed}};
    assert_ok(register_both(s.world));
    for (int i = 0; i < NODES; i++) add_child(&s, any_node(&s));
    for (int frame = 0; frame < FRAMES; frame++) {
        for (uint32_t left = random_below(&s.random, 4); left; left--)
            edits[random_below(&s.random, LENGTH(edits))](&s, any_node(&s));
        assert_ok(eg_run(s.world));
        assert_propagated(s.world);
    }
    test_world_close(&t);
    test_world_close(&snapshot);
}

TEST(random_edits_match_a_naive_recomputation) {
    for (uint64_t seed = 1; seed <= 4; seed++) play(seed, seed % 2 ? 1 : 3);
}

int main(int argc, char **argv) {
    return run_world_tests(NULL, argc, argv);
}
