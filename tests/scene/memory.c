/* Each allocation fails in turn: the call says so, changes nothing and leaks nothing. */
#include "scenes.h"

#include <errno.h>
#include <jansson.h>

TEST(a_load_that_runs_out_of_memory_changes_nothing) {
    Position_add(world, eg_create(world));
    uint64_t hash = eg_world_hash(world);
    for (size_t nth = 1;; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        eg_status status = eg_scene_load(world, VERSION_1_FILE, NULL);
        test_allocator_refuse(&t->allocator, false);
        if (!status) {
            assert_true(nth > 100);
            break;
        }
        assert_refused(t, status, EG_ERR_MEMORY, "eg_scene_load: out of memory");
        assert_true(eg_world_validate(world));
        assert_int_equal(eg_world_hash(world), hash);
    }
}

TEST(a_save_that_runs_out_of_memory_gives_no_text) {
    assert_ok(eg_scene_load(world, VERSION_1_FILE, NULL));
    const eg_scene_options options[] = {{0}, {.root = eg_lookup(world, "cart")}};
    for (size_t i = 0; i < LENGTH(options); i++) {
        char *text = NULL;
        size_t nth = 1;
        for (; !text; nth++) {
            test_allocator_fail_after(&t->allocator, nth);
            eg_status status = eg_scene_write(world, &text, NULL, &options[i]);
            test_allocator_refuse(&t->allocator, false);
            if (!text) assert_refused(t, status, EG_ERR_MEMORY, "eg_scene_write: out of memory");
        }
        assert_true(nth > 4);
        assert_string_equal(text, text_of(world, &options[i]));
        free(text);
    }
}

static size_t allocations_left;

static void *allocate_until_spent(size_t size) {
    if (allocations_left && allocations_left--) return malloc(size);
    errno = ENOMEM;
    return NULL;
}

TEST(jansson_running_out_of_memory_is_not_taken_for_a_wrong_scene) {
    eg_status status = EG_ERR_MEMORY;
    for (size_t allowed = 0; status; allowed++) {
        allocations_left = allowed;
        json_set_alloc_funcs(allocate_until_spent, free);
        status = read_scene(
            world, ENTITY("'name': 'Zo\\u00eb', 'components': {'saga.Bag': {'cells': [[1]]}}"), NULL);
        json_set_alloc_funcs(malloc, free);
        if (status || !allowed) assert_refused(t, status, EG_ERR_MEMORY, "out of memory");
    }
    assert_int_equal(eg_count(world), 1);
}
