/* Frame memory. */
#include "cast.h"
#include "zoo.ecs.h"

#include <string.h>

TEST(frame_memory_is_aligned_and_stays_until_the_frame_ends) {
    unsigned char *blocks[60];
    for (size_t i = 0; i < LENGTH(blocks); i++) {
        size_t alignment = (size_t)1 << i % 13;
        blocks[i] = eg_frame_alloc(world, 1 + i * i * 20, alignment);
        assert_int_equal((uintptr_t)blocks[i] % alignment, 0);
        memset(blocks[i], (int)i, 1 + i * i * 20);
    }
    for (size_t i = 0; i < LENGTH(blocks); i++) assert_int_equal(blocks[i][0] + blocks[i][i * i * 20], 2 * i);
}

TEST(growing_keeps_the_contents_and_the_neighbours) {
    int *numbers = NULL, *neighbour = NULL;
    for (size_t count = 0; count < 40000; count += 1000) {
        numbers =
            eg_frame_grow(world, numbers, count * sizeof(int), (count + 1000) * sizeof(int), sizeof(int));
        for (size_t i = count; i < count + 1000; i++) numbers[i] = (int)i;
        if (count != 2000) continue;
        neighbour = eg_frame_alloc(world, sizeof(int), sizeof(int));
        *neighbour = -1;
    }
    for (size_t i = 0; i < 40000; i++) assert_int_equal(numbers[i], i);
    assert_int_equal(*neighbour, -1);
    numbers = eg_frame_grow(world, numbers, 40000 * sizeof(int), 10 * sizeof(int), sizeof(int));
    assert_int_equal(numbers[9], 9);
}

TEST(a_failed_grow_leaves_the_memory_as_it_was) {
    char *text = eg_frame_alloc(world, 4, 1);
    memcpy(text, "abc", 4);
    test_allocator_refuse(&t->allocator, true);
    assert_nothing(t, eg_frame_grow(world, text, 4, 1 << 24, 1), EG_ERR_MEMORY, "eg_frame_grow");
    assert_string_equal(text, "abc");
}

TEST(frame_memory_is_reused_after_the_frame_ends) {
    size_t calls = 0;
    for (int frame = 0; frame < 10; frame++) {
        if (frame == 3) calls = t->allocator.calls;
        for (size_t i = 0; i < 100; i++) assert_non_null(eg_frame_alloc(world, 100 * i + 1, 64));
        eg_frame_end(world);
    }
    assert_int_equal(t->allocator.calls, calls);
}

TEST(collect_gives_every_row_and_leaves_no_loop_open) {
    size_t count = 1;
    Placed_collect(world, &count);
    assert_int_equal(count, 0);
    for (int i = 0; i < 1000; i++) Body_spawn(world, (Body){.position = {i, 0}});
    Placed *rows = Placed_collect(world, &count);
    assert_int_equal(count, 1000);
    for (size_t i = 0; i < count; i++) assert_ptr_equal(rows[i].position, Position_get(world, rows[i].self));
    eg_destroy(world, rows[0].self);
    assert_false(eg_alive(world, rows[0].self));
}

static void relate_and_clear(eg_world *world, const eg_entity *crowd, size_t count) {
    eg_entity kind = crowd[0];
    for (size_t i = 0; i < count; i++) {
        Likes_relate(world, crowd[i], crowd[i / 50], (Likes){0});
        InZone_relate(world, crowd[i], crowd[i % 3]);
        eg_relate(world, crowd[i], kind, crowd[i / 50], NULL);
    }
    assert_ok(Likes_unrelate(world, EG_ANY, crowd[1]));
    assert_ok(InZone_unrelate(world, EG_ANY, crowd[1]));
    assert_ok(eg_unrelate(world, EG_ANY, EG_ANY, EG_ANY));
}

TEST(a_steady_frame_of_wildcards_kinds_and_clones_allocates_nothing) {
    eg_entity crowd[500];
    for (size_t i = 0; i < LENGTH(crowd); i++) crowd[i] = eg_create(world);
    size_t calls = 0;
    for (int frame = 0; frame < 6; frame++) {
        if (frame == 3) calls = t->allocator.calls;
        relate_and_clear(world, crowd, LENGTH(crowd));
        assert_ok(ChildOf_add_children(world, crowd[0], crowd + 1, 100));
        assert_ok(eg_destroy(world, eg_clone(world, world, crowd[0])));
    }
    assert_int_equal(t->allocator.calls, calls);
}
