/* What the tests of whole worlds share. */
#ifndef TESTS_WORLDS_COMMON_H
#define TESTS_WORLDS_COMMON_H

#include "extra.ecs.h"
#include "support/runner.h"
#include "town.ecs.h"

/* Both modules, in the other order than a TEST's own world has them. */
eg_status register_backwards(eg_world *world);

/* As TEST, with a second world `other` and its `test_world *u`, which has an allocator of its own. */
#define TEST_WITH_OTHER(name)                                                                \
    static void name##_body(test_world *t, eg_world *world, test_world *u, eg_world *other); \
    TEST(name) {                                                                             \
        test_world u;                                                                        \
        name##_body(t, world, &u, test_world_open(&u, register_backwards));                  \
        test_world_close(&u);                                                                \
    }                                                                                        \
    static void name##_body(test_world *t __attribute__((unused)), eg_world *world,          \
                            test_world *u __attribute__((unused)), eg_world *other)

static inline Goods goods_of(eg_entity owner, int worth) {
    return (Goods){token_new(), worth, owner};
}

static inline eg_entity named(eg_world *world, const char *name) {
    eg_entity entity = eg_create(world);
    assert_ok(eg_set_name(world, entity, name));
    return entity;
}

static inline eg_entity part_of(eg_world *world, eg_entity whole, const char *name) {
    eg_entity part = named(world, name);
    assert_ok(PartOf_relate(world, part, whole));
    return part;
}

/* The part with this name, or EG_NONE. */
eg_entity part_named(eg_world *world, eg_entity whole, const char *name);

/* Runs the query to its end, and counts its rows. */
size_t consume_moved(eg_world *world);

#endif
