/* Random worlds, random changes, and bytes that are random in part. */
#include "common.h"
#include "support/runner.h"

#include <string.h>

static Delta between(eg_world *base, eg_world *now) {
    Delta delta;
    assert_ok(eg_delta_write(now, base, &delta.bytes, &delta.size));
    return delta;
}

static void bring_up(eg_world *replica, eg_world *base, eg_world *now) {
    Delta delta = between(base, now);
    assert_ok(eg_delta_apply(replica, delta.bytes, delta.size));
    free(delta.bytes);
}

/* The hash leaves out names, and the way round of symmetric pairs. */
static void assert_same_state(eg_world *replica, eg_world *server) {
    assert_true(eg_world_validate(replica));
    assert_true(eg_world_hash(replica) == eg_world_hash(server));
    assert_int_equal(eg_world_diff(replica, server, stderr), 0);
    eg_each_entity(server, entity) {
        const char *name = eg_name(server, entity);
        assert_int_equal(!name, !eg_name(replica, entity));
        if (name) assert_string_equal(name, eg_name(replica, entity));
        if (name) assert_true(eg_lookup(server, name) == eg_lookup(replica, name));
        const Badge *badge = Badge_get(server, entity);
        if (badge) assert_true(Badge_find(server, badge->number) == Badge_find(replica, badge->number));
        const Stats *stats = Stats_inherited(server, entity);
        if (stats) assert_int_equal(stats->armour, Stats_inherited(replica, entity)->armour);
        Road_each_target(server, entity, other)
            assert_int_equal(Road_flipped(server, entity, other), Road_flipped(replica, entity, other));
    }
}

/* Reads and writes the replica while a delta is half applied. */
static void count_removal(eg_world *world, const eg_any_event *event, void *total) {
    if (event->kind != EG_REMOVED) return;
    Tally_mut(world)->removals++;
    ++*(int *)total;
    Sprite *sprite = Sprite_mut(world, Badge_find(world, 1));
    if (sprite) sprite->frame = (int)Moved_count(world);
    Mesh *mesh = Mesh_mut(world, eg_lookup(world, "orc"));
    if (!mesh) return;
    token_drop(mesh->token);
    mesh->token = token_new();
}

TEST(a_replica_follows_random_changes) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        eg_world *server = quiet_arena(), *base = quiet_arena(), *replica = quiet_arena();
        int removals = 0;
        if (seed % 2) eg_each_type(server, type) eg_observe(replica, type->id, count_removal, &removals);
        for (int round = 0; round < 60; round++) {
            play(server, seed * 1000 + (uint64_t)round, round % 5 ? 1 + round % 7 : 120);
            if (eg_world_hash(base) != eg_world_hash(server))
                assert_true(eg_world_diff(base, server, NULL) > 0);
            Delta delta = between(round ? base : NULL, server);
            if (round)
                assert_int_equal(delta.size == EMPTY_DELTA_SIZE, eg_world_diff(base, server, NULL) == 0);
            assert_ok(eg_delta_apply(replica, delta.bytes, delta.size));
            free(delta.bytes);
            assert_same_state(replica, server);
            assert_int_equal(Tally_get(replica)->removals, removals);
            eg_each_entity(replica, entity) {
                if (Position_has(replica, entity) && entity % 3 == 0)
                    Mesh_set(replica, entity, (Mesh){token_new()});
                DrawnAfter_relate(replica, entity, eg_lookup(replica, "orc"));
            }
            assert_ok(eg_world_copy(base, server));
        }
        eg_world_free(server), eg_world_free(base), eg_world_free(replica);
    }
}

typedef struct {
    eg_world *base, *server;
    Delta delta;
} Story;

static Story tell_story(eg_world *replica, uint64_t seed) {
    Story story = {quiet_arena(), quiet_arena(), {0}};
    play(story.server, seed, 150);
    assert_ok(eg_world_copy(story.base, story.server));
    play(story.server, seed + 1, 40);
    story.delta = between(story.base, story.server);
    bring_up(replica, NULL, story.base);
    return story;
}

static void end_story(Story story) {
    eg_world_free(story.base), eg_world_free(story.server);
    free(story.delta.bytes);
}

TEST(any_damage_or_cut_is_refused) {
    Story story = tell_story(world, 5);
    unsigned char *bytes = story.delta.bytes;
    for (size_t i = 0; i < story.delta.size; i++) {
        assert_refused(t, eg_delta_apply(world, bytes, i), EG_ERR_FORMAT, "eg_delta_apply");
        bytes[i] ^= 1U << i % 8;
        assert_refused(t, eg_delta_apply(world, bytes, story.delta.size), EG_ERR_FORMAT, "eg_delta_apply");
        bytes[i] ^= 1U << i % 8;
    }
    assert_same_state(world, story.base);
    end_story(story);
}

TEST(forged_bytes_leave_the_replica_valid_and_a_refusal_leaves_it_as_it_was) {
    eg_world *replica = quiet_arena();
    Story story = tell_story(replica, 9);
    Delta forged = {malloc(story.delta.size), story.delta.size};
    size_t taken = 0, refused = 0;
    for (size_t i = 12; i < forged.size - 8; i++) {
        memcpy(forged.bytes, story.delta.bytes, forged.size);
        ((unsigned char *)forged.bytes)[i] ^= 1U << i % 5;
        forge_checksum(forged);
        eg_status status = eg_delta_apply(replica, forged.bytes, forged.size);
        assert_true(eg_world_validate(replica));
        if (status) assert_int_equal(eg_world_diff(replica, story.base, stderr), 0);
        if (!status) assert_ok(eg_world_copy(replica, story.base));
        status ? refused++ : taken++;
    }
    assert_true(taken > 10 && refused > 10);
    free(forged.bytes), eg_world_free(replica), end_story(story);
}

TEST(a_failed_allocation_changes_nothing) {
    Story story = tell_story(world, 3);
    size_t nth = 1;
    for (;; nth += 1 + nth / 60) {
        test_allocator_fail_after(&t->allocator, nth);
        eg_status status = eg_delta_apply(world, story.delta.bytes, story.delta.size);
        test_allocator_refuse(&t->allocator, false);
        if (!status) break;
        assert_refused(t, status, EG_ERR_MEMORY, "eg_delta_apply");
        assert_same_state(world, story.base);
    }
    assert_true(nth > 20);
    assert_same_state(world, story.server);
    Delta again = {0};
    for (nth = 1; !again.bytes; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        eg_status status = eg_delta_write(world, story.base, &again.bytes, &again.size);
        test_allocator_refuse(&t->allocator, false);
        if (!again.bytes) assert_refused(t, status, EG_ERR_MEMORY, "eg_delta_write");
    }
    assert_true(nth > 4);
    assert_ok(eg_delta_apply(story.base, again.bytes, again.size));
    assert_same_state(story.base, story.server);
    free(again.bytes);
    end_story(story);
}
