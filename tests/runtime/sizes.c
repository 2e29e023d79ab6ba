/* Values of each size, through each way in which a value is stored or moved. */
#include "cast.h"
#include "sizes.ecs.h"
#include "zoo.ecs.h"

enum { COUNT = 12, LARGEST = 40 };

/* Bytes that differ from one seed to the next, and along the value. */
static const void *pattern(size_t seed) {
    static unsigned char bytes[LARGEST];
    for (size_t i = 0; i < LARGEST; i++) bytes[i] = (unsigned char)(1 + seed * 41 + i);
    return bytes;
}

#define VALUE(T, seed) (*(const T *)pattern(seed))
#define assert_value(pointer, seed) assert_memory_equal(pointer, pattern(seed), sizeof *(pointer))

/* Moves some rows, by the plain way and by the way that carries switches, and takes others out. */
static void shuffle(eg_world *world, const eg_entity *ids, eg_entity part) {
    eg_entity tag = eg_create(world);
    for (size_t i = 1; i < COUNT; i += 2) assert_ok(eg_add(world, ids[i], tag));
    for (size_t i = 1; i < COUNT; i += 3) assert_ok(eg_add(world, ids[i], Awake_id()));
    for (size_t i = 0; i < 4; i++)
        assert_ok(i % 2 ? eg_remove(world, ids[i], part) : eg_destroy(world, ids[i]));
    assert_ok(eg_destroy(world, tag));
}

#define CHECK_COMPONENT(size)                                                                \
    for (int queued = 0; queued < 2; queued++) {                                             \
        eg_entity ids[COUNT];                                                                \
        if (queued) eg_defer_begin(world);                                                   \
        for (size_t i = 0; i < COUNT; i++) {                                                 \
            Kit##size kit = VALUE(Kit##size, i);                                             \
            if (i % 6 == 0) ids[i] = Kit##size##_spawn(world, kit);                          \
            if (i % 6 == 1) Kit##size##_spawn_many(world, 1, &kit, &ids[i]);                 \
            if (i % 6 == 2) ids[i] = Kit##size##_spawn_child(world, Bone_id(), A, kit);      \
            if (i % 6 >= 3) ids[i] = eg_create(world);                                       \
            if (i % 6 == 3) Kit##size##_insert(world, ids[i], kit);                          \
            if (i % 6 == 4) Part##size##_add(world, ids[i]);                                 \
            if (i % 6 >= 4) Part##size##_set(world, ids[i], kit.part);                       \
        }                                                                                    \
        Setting##size##_set(world, VALUE(Setting##size, queued));                            \
        if (queued) assert_ok(eg_defer_end(world));                                          \
        shuffle(world, ids, Part##size##_id());                                              \
        for (size_t i = 4; i < COUNT; i++) assert_value(Part##size##_get(world, ids[i]), i); \
        assert_value(Part##size##_get(world, eg_clone(world, world, ids[5])), 5);            \
        assert_value(Setting##size##_get(world), queued);                                    \
    }

TEST(components_and_resources_keep_every_byte) {
    assert_ok(sizes_register(world));
    cast(world);
    SIZES(CHECK_COMPONENT)
}

/* Typed calls take a shortcut once their edge is known. Every other entity moves, so gaps are filled too. */
#define SET_PART(size) assert_ok(Part##size##_set(world, ids[i], VALUE(Part##size, i + (size))));
#define CHECK_PART(size) \
    if (Part##size##_has(world, ids[i])) assert_value(Part##size##_get(world, ids[i]), i + (size));
#define MOVE_PART(size)                                                                       \
    for (size_t i = 0; i < COUNT; i += 2) assert_ok(Part##size##_remove(world, ids[i]));      \
    for (size_t i = 0; i < COUNT; i++) assert_true(Part##size##_has(world, ids[i]) == i % 2); \
    check_parts(world, ids);                                                                  \
    for (size_t i = 0; i < COUNT; i += 4) assert_ok(Part##size##_add(world, ids[i]));         \
    for (size_t i = 0; i < COUNT; i += 2) SET_PART(size);                                     \
    for (size_t i = 0; i < COUNT; i++) assert_true(Part##size##_has(world, ids[i]));          \
    check_parts(world, ids);

static void check_parts(eg_world *world, const eg_entity *ids) {
    for (size_t i = 0; i < COUNT; i++) {
        SIZES(CHECK_PART)
    }
}

TEST(a_value_of_any_size_comes_and_goes_beside_values_of_all_the_others) {
    eg_entity ids[COUNT];
    assert_ok(sizes_register(world));
    for (size_t i = 0; i < COUNT; i++) {
        ids[i] = eg_create(world);
        SIZES(SET_PART)
    }
    SIZES(MOVE_PART)
}

/* The second round finds room that the first has left, and a busy source keeps its links elsewhere. */
#define CHECK_RELATION(R)                                                                        \
    for (size_t round = 0; round < 3; round++) {                                                 \
        for (size_t i = 0; i < COUNT; i++) assert_ok(R##_relate(world, A, ids[i], VALUE(R, i))); \
        assert_ok(R##_relate(world, A, ids[round], VALUE(R, round + COUNT)));                    \
        for (size_t i = 0; i < COUNT; i++) {                                                     \
            assert_value(R##_get(world, A, ids[i]), i == round ? i + COUNT : i);                 \
            assert_ok(R##_unrelate(world, A, ids[i]));                                           \
        }                                                                                        \
    }
#define CHECK_RELATIONS(size) \
    CHECK_RELATION(Arrow##size) CHECK_RELATION(Bond##size) CHECK_RELATION(Label##size)

TEST(pairs_keep_every_byte) {
    eg_entity ids[COUNT];
    assert_ok(sizes_register(world));
    cast(world);
    for (size_t i = 0; i < COUNT; i++) ids[i] = eg_create(world);
    SIZES(CHECK_RELATIONS)
}

#define CHECK_TREE(size)                                                               \
    for (size_t i = 0; i < 4; i++) {                                                   \
        assert_ok(Seat##size##_relate(world, C, i % 2 ? A : B, VALUE(Seat##size, i))); \
        assert_value(Seat##size##_get(world, C, i % 2 ? A : B), i);                    \
        assert_null(Seat##size##_get(world, C, i % 2 ? B : A));                        \
    }

TEST(a_child_that_moves_takes_every_byte_of_its_new_value) {
    assert_ok(sizes_register(world));
    cast(world);
    SIZES(CHECK_TREE)
}
