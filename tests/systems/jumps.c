/* Leaving loops, systems, observers and the error handler by longjmp. */
#include "jumps.ecs.h"
#include "support/runner.h"

#include <ecsgen/delta.h>
#include <ecsgen/scene.h>
#include <stdatomic.h>
#include <stdlib.h>

static jmp_buf landing;
static int jumps_left, late_runs;
static atomic_int open_systems, wrong_in_shares;

static void maybe_jump(void) {
    if (jumps_left <= 0) return;
    jumps_left--;
    longjmp(landing, 1);
}

/* The statement must be left by a jump. */
#define JUMP_FROM(...)                      \
    do {                                    \
        jumps_left = 1;                     \
        if (!setjmp(landing)) {             \
            __VA_ARGS__;                    \
            fail_msg("nothing has jumped"); \
        }                                   \
    } while (0)

static void assert_unwinds(eg_world *world, eg_status expected) {
    assert_string_equal(eg_status_name(eg_unwind(world, 0)), eg_status_name(expected));
    assert_int_equal(eg_depth(world), 0);
    assert_true(eg_world_validate(world));
}

void drop_owned(Owned *owned) {
    token_drop(owned->token);
}

void copy_owned(Owned *to, const Owned *from) {
    to->token = from->token ? token_new() : 0;
}

void drop_leash(Leash *leash) {
    token_drop(leash->token);
}

static eg_entity living(eg_world *world) {
    eg_entity entity = eg_create(world);
    Life_set(world, entity, 1);
    return entity;
}

static Pet pet(void) {
    return (Pet){1, {.token = token_new()}};
}

static void score_one_and_jump(eg_world *world) {
    Living_each(world, row) {
        Score_set(world, row.self, 1);
        maybe_jump();
    }
}

void lone_script(eg_world *world) {
    score_one_and_jump(world);
}

void main_script(eg_world *world) {
    score_one_and_jump(world);
}

void latecomer(eg_world *world) {
    (void)world;
    late_runs++;
}

void arm(eg_world *world, eg_share share) {
    Living_share(world, row, share) Armor_set(world, row.self, 5);
}

void nest(eg_world *world) {
    size_t depth = eg_depth(world);
    if (!setjmp(landing)) eg_run_schedule(world, "staged");
    assert_ok(eg_unwind(world, depth));
    assert_int_equal(eg_depth(world), depth);
    assert_ok(eg_run_schedule(world, "alone"));
}

static void score_in_a_script(eg_world *world, eg_entity entity) {
    jmp_buf here;
    size_t depth = eg_depth(world);
    if (!setjmp(here)) {
        eg_defer_begin(world);
        eg_each_component(world, entity, id) {
            Score_set(world, entity, 2);
            longjmp(here, 1);
        }
    }
    wrong_in_shares += eg_depth(world) != depth + 2 || eg_unwind(world, depth) || eg_depth(world) != depth;
}

void shared_script(eg_world *world, eg_share share) {
    Living_share(world, row, share) score_in_a_script(world, row.self);
}

/* The context is the kind of event to jump at. */
static eg_event_kind added = EG_ADDED, removed = EG_REMOVED;

static void on_life(eg_world *world, const Life_event *event, void *kind) {
    if (event->kind != *(eg_event_kind *)kind) return;
    Score_set(world, event->entity, 9);
    maybe_jump();
}

static void on_leash(eg_world *world, const Leash_event *event, void *kind) {
    (void)world;
    if (event->kind == *(eg_event_kind *)kind) maybe_jump();
}

static void on_error(eg_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
    maybe_jump();
}

static void on_system(const char *name, bool begin, void *context) {
    (void)name, (void)context;
    open_systems += begin ? 1 : -1;
}

static eg_world *jumpy_world(int threads) {
    eg_world *world =
        eg_world_new(&(eg_world_options){.threads = threads, .on_error = on_error, .on_system = on_system});
    assert_ok(jumps_register(world));
    return world;
}

TEST(a_loop_that_is_left_is_closed_and_its_changes_applied) {
    eg_entity first = living(world);
    eg_entity second = living(world);
    JUMP_FROM(score_one_and_jump(world));
    assert_int_equal(eg_depth(world), 1);
    assert_refused(t, eg_run(world), EG_ERR_INVALID, "eg_unwind");
    assert_refused(t, eg_unwind(world, 2), EG_ERR_INVALID, "above the present one");
    assert_unwinds(world, EG_OK);
    assert_true(Score_has(world, first));
    assert_false(Score_has(world, second));
}

TEST(unwinding_keeps_what_was_open_before) {
    eg_entity entity = living(world);
    eg_defer_begin(world);
    Living_iter outer = Living_begin(world);
    eg_defer_begin(world);
    JUMP_FROM(eg_defer_begin(world), score_one_and_jump(world));
    assert_int_equal(eg_depth(world), 5);
    assert_ok(eg_unwind(world, 2));
    Living row;
    assert_true(Living_next(&outer, &row));
    assert_ok(eg_defer_end(world));
    assert_false(Score_has(world, entity));
    Living_end(&outer);
    assert_true(Score_has(world, entity));
}

TEST(jumping_every_frame_needs_no_more_memory) {
    living(world);
    static size_t calls;
    static int frame;
    for (frame = 0; frame < 20; frame++) {
        if (frame == 2) calls = t->allocator.calls;
        JUMP_FROM(eg_run_schedule(world, "staged"));
        assert_unwinds(world, EG_OK);
    }
    assert_int_equal(t->allocator.calls, calls);
}

static void leave_schedule(const char *name, int threads) {
    eg_world *world = jumpy_world(threads);
    eg_entity first = living(world);
    for (int i = 0; i < 500; i++) living(world);
    late_runs = 0;
    JUMP_FROM(eg_run_schedule(world, name));
    assert_unwinds(world, EG_OK);
    assert_true(Score_has(world, first));
    assert_int_equal(late_runs, 0);
    assert_int_equal(open_systems, 0);
    assert_ok(eg_run_schedule(world, name));
    assert_int_equal(late_runs, 1);
    Living_each(world, row) assert_true(Score_has(world, row.self));
    eg_world_free(world);
}

TEST(a_system_on_the_calling_thread_may_be_left) {
    for (int threads = 1; threads <= 4; threads *= 2) {
        leave_schedule("alone", threads);
        leave_schedule("staged", threads);
    }
}

TEST(a_system_may_catch_a_jump_out_of_a_schedule_that_it_runs) {
    living(world);
    late_runs = 0;
    jumps_left = 1;
    assert_ok(eg_run_schedule(world, "nesting"));
    assert_int_equal(jumps_left, 0);
    assert_int_equal(late_runs, 1);
}

TEST(a_jump_within_a_system_may_be_made_on_any_thread) {
    eg_world *threaded = jumpy_world(4);
    for (int i = 0; i < 2000; i++) living(threaded);
    assert_ok(eg_run_schedule(threaded, "anywhere"));
    assert_int_equal(wrong_in_shares, 0);
    Living_each(threaded, row) assert_int_equal(*Score_get(threaded, row.self), 2);
    eg_world_free(threaded);
}

TEST(a_change_that_is_left_from_added_is_whole_and_the_queue_goes_on) {
    eg_entity pets[3];
    Life_observe(world, on_life, &added);
    eg_defer_begin(world);
    for (size_t i = 0; i < LENGTH(pets); i++) pets[i] = Pet_spawn(world, pet());
    Armor_add(world, pets[0]);
    Life_remove(world, pets[0]);
    JUMP_FROM(eg_defer_end(world));
    JUMP_FROM(eg_unwind(world, 0));
    assert_unwinds(world, EG_ERR_REQUIRED);
    assert_told(t, EG_ERR_REQUIRED, "Life_remove");
    for (size_t i = 0; i < LENGTH(pets); i++) assert_int_equal(*Score_get(world, pets[i]), 9);
    assert_int_equal(tokens_live(), 3);
}

TEST(a_removal_that_is_left_is_absent) {
    eg_entity entity = living(world);
    Life_observe(world, on_life, &removed);
    JUMP_FROM(Life_remove(world, entity));
    assert_unwinds(world, EG_OK);
    assert_true(Life_has(world, entity) && Score_has(world, entity));
}

TEST(a_destroy_that_is_left_is_absent) {
    eg_entity parent = living(world);
    eg_entity child = Pet_spawn_child(world, Inside_id(), parent, pet());
    eg_entity tagged = eg_create(world);
    eg_add(world, tagged, child);
    Life_observe(world, on_life, &removed);
    JUMP_FROM(eg_destroy(world, parent));
    assert_unwinds(world, EG_OK);
    assert_true(Inside_has(world, child, parent) && eg_has(world, tagged, child));
    assert_ok(eg_destroy(world, parent));
    assert_int_equal(eg_count(world), 1);
}

TEST(a_pair_that_was_to_replace_another_is_dropped_if_absent_and_kept_if_whole) {
    eg_entity dog = living(world);
    eg_entity old = living(world);
    eg_entity young = living(world);
    Leash_relate(world, dog, old, (Leash){token_new()});
    Leash_observe(world, on_leash, &removed);
    JUMP_FROM(Leash_relate(world, dog, young, (Leash){token_new()}));
    assert_unwinds(world, EG_OK);
    assert_int_equal(Leash_target(world, dog), old);
    assert_int_equal(tokens_live(), 1);

    Leash_observe(world, on_leash, &added);
    Leash_unobserve(world, on_leash, &removed);
    JUMP_FROM(Leash_relate(world, dog, young, (Leash){token_new()}));
    assert_unwinds(world, EG_OK);
    assert_int_equal(Leash_target(world, dog), young);
    assert_int_equal(tokens_live(), 1);
}

TEST(a_child_of_a_parent_that_has_died_still_goes_with_it) {
    eg_entity parent = eg_create(world);
    Life_observe(world, on_life, &added);
    eg_defer_begin(world);
    eg_destroy(world, parent);
    Pet_spawn_child(world, Inside_id(), parent, pet());
    JUMP_FROM(eg_defer_end(world));
    assert_unwinds(world, EG_OK);
    assert_int_equal(eg_count(world), 0);
}

static void refuse_values(eg_world *world, eg_entity alive) {
    JUMP_FROM(Owned_set(world, EG_NONE, pet().owned));
    JUMP_FROM(eg_set(world, EG_NONE, Owned_id(), &(Owned){.token = token_new()}));
    JUMP_FROM(Pet_insert(world, EG_NONE, pet()));
    JUMP_FROM(Pet_spawn_child(world, Inside_id(), EG_NONE, pet()));
    JUMP_FROM(Pet_spawn_child(world, Life_id(), alive, pet()));
    JUMP_FROM(Leash_relate(world, alive, EG_NONE, (Leash){token_new()}));
    assert_int_equal(tokens_live(), 0);
}

TEST(a_refused_value_is_dropped_though_the_handler_jumps) {
    eg_world *jumpy = jumpy_world(1);
    eg_entity alive = living(jumpy);
    refuse_values(jumpy, alive);
    eg_defer_begin(jumpy);
    refuse_values(jumpy, alive);
    assert_unwinds(jumpy, EG_OK);
    eg_world_free(jumpy);
}

TEST(the_failure_that_the_handler_jumped_from_is_returned) {
    eg_world *jumpy = jumpy_world(1);
    eg_entity entity = living(jumpy);
    eg_defer_begin(jumpy);
    Inside_relate(jumpy, entity, entity);
    Score_set(jumpy, entity, 3);
    JUMP_FROM(eg_defer_end(jumpy));
    assert_unwinds(jumpy, EG_ERR_CYCLE);
    assert_int_equal(*Score_get(jumpy, entity), 3);
    assert_unwinds(jumpy, EG_OK);
    eg_world_free(jumpy);
}

TEST(a_clone_that_is_left_is_whole) {
    eg_world *other = jumpy_world(1);
    eg_entity source = Pet_spawn(other, pet());
    Pet_spawn_child(other, Inside_id(), source, pet());
    Life_observe(world, on_life, &added);
    JUMP_FROM(eg_clone(world, other, source));
    assert_unwinds(world, EG_OK);
    eg_defer_begin(world);
    eg_clone(world, other, source);
    JUMP_FROM(eg_defer_end(world));
    assert_unwinds(world, EG_OK);
    assert_int_equal(Living_count(world), 4);
    eg_world_free(other);
}

TEST(a_merge_or_a_load_that_is_left_is_whole) {
    eg_world *other = jumpy_world(1);
    Inside_relate(other, living(other), living(other));
    char *text = NULL;
    size_t size = 0;
    assert_ok(eg_scene_write(other, &text, &size, NULL));
    Life_observe(world, on_life, &added);
    JUMP_FROM(eg_world_merge(world, other, NULL, NULL));
    assert_unwinds(world, EG_OK);
    assert_int_equal(eg_depth(other), 0);
    JUMP_FROM(eg_scene_read(world, text, size, NULL));
    assert_unwinds(world, EG_OK);
    assert_int_equal(Living_count(world), 4);
    JUMP_FROM(eg_scene_read(other, text, size - 9, NULL));
    free(text);
    eg_world_free(other);
}

TEST(a_delta_is_absent_if_left_from_removed_and_otherwise_whole) {
    eg_world *server = jumpy_world(1);
    eg_entity first = living(server);
    assert_ok(eg_world_copy(world, server));
    eg_destroy(server, first);
    Armor_add(server, living(server));
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(eg_delta_write(server, world, &bytes, &size));

    Life_observe(world, on_life, &removed);
    JUMP_FROM(eg_delta_apply(world, bytes, size));
    assert_unwinds(world, EG_OK);
    assert_true(Life_has(world, first));
    assert_ok(Score_remove(world, first));

    Life_unobserve(world, on_life, &removed);
    Life_observe(world, on_life, &added);
    JUMP_FROM(eg_delta_apply(world, bytes, size));
    assert_unwinds(world, EG_OK);
    assert_false(eg_alive(world, first));
    assert_int_equal(Living_count(world), 1);
    Living_each(world, row) assert_true(Armor_has(world, row.self));
    free(bytes);
    eg_world_free(server);
}

TEST(a_clear_that_is_left_is_absent) {
    eg_entity entity = Pet_spawn(world, pet());
    Life_observe(world, on_life, &removed);
    JUMP_FROM(eg_world_clear(world));
    assert_unwinds(world, EG_OK);
    assert_true(Owned_has(world, entity));
}

int main(int argc, char **argv) {
    return run_world_tests(jumps_register, argc, argv);
}
