/* EG_ANY, and entities that serve as tags or as kinds of relation. */
#include "cast.h"
#include "zoo.ecs.h"

static const char *pairs(eg_world *world, eg_entity from, eg_entity relation, eg_entity to) {
    bool any = false;
    eg_each_pair(world, pair, from, relation, to) {
        const eg_type *type = eg_type_of(world, pair.relation);
        note("%c%c%c", letter(pair.from), type ? type->name[0] + 'a' - 'A' : letter(pair.relation),
             letter(pair.to));
        any = true;
    }
    assert_int_equal(eg_related(world, from, relation, to), any);
    return take_notes(true);
}

#define assert_pairs(from, relation, to, expected) \
    assert_string_equal(pairs(world, from, relation, to), expected)

static void weave(eg_world *world) {
    cast(world);
    Likes_relate(world, A, B, (Likes){1});
    Likes_relate(world, C, B, (Likes){1});
    ChildOf_relate(world, A, C);
    InZone_relate(world, A, B);
    eg_relate(world, A, H, B, NULL);
    eg_relate(world, B, H, C, NULL);
    eg_add(world, A, B);
}

TEST(a_wildcard_stands_in_any_position) {
    weave(world);
    assert_pairs(A, Likes_id(), B, "AlB");
    assert_pairs(EG_ANY, Likes_id(), B, "AlB ClB");
    assert_pairs(A, EG_ANY, B, "AHB AiB AlB");
    assert_pairs(B, H, EG_ANY, "BHC");
    assert_pairs(EG_ANY, EG_ANY, C, "AcC BHC");
    assert_pairs(EG_ANY, H, EG_ANY, "AHB BHC");
    assert_pairs(A, EG_ANY, EG_ANY, "AHB AcC AiB AlB");
    assert_pairs(EG_ANY, EG_ANY, EG_ANY, "AHB AcC AiB AlB BHC ClB");
    assert_pairs(B, EG_ANY, A, "");
    assert_pairs(EG_ANY, G, EG_ANY, "");
}

TEST(none_matches_nothing) {
    weave(world);
    assert_pairs(EG_NONE, EG_ANY, EG_ANY, "");
    assert_pairs(EG_ANY, EG_NONE, EG_ANY, "");
    assert_pairs(EG_ANY, EG_ANY, EG_NONE, "");
    assert_int_equal(Friends_count_where(world, .a = EG_NONE), 0);
    assert_false(eg_has(world, A, EG_NONE));
}

TEST(unrelate_removes_whatever_matches_and_destroys_nothing) {
    weave(world);
    assert_ok(eg_unrelate(world, A, EG_ANY, B));
    assert_pairs(EG_ANY, EG_ANY, EG_ANY, "AcC BHC ClB");
    assert_ok(eg_unrelate(world, EG_ANY, H, EG_ANY));
    assert_pairs(EG_ANY, EG_ANY, EG_ANY, "AcC ClB");
    assert_ok(eg_unrelate(world, EG_ANY, EG_ANY, EG_ANY));
    assert_pairs(EG_ANY, EG_ANY, EG_ANY, "");
    assert_int_equal(eg_count(world), 8);
    assert_true(eg_has(world, A, B));
}

TEST(each_pair_hands_out_the_value) {
    weave(world);
    eg_each_pair(world, pair, A, EG_ANY, EG_ANY) {
        assert_ptr_equal(pair.value, pair.relation == Likes_id() ? Likes_get(world, A, B) : NULL);
    }
}

TEST(a_destroyed_tag_or_kind_is_gone_wherever_it_was_used) {
    weave(world);
    Health_set(world, C, 7);
    eg_add(world, C, H);
    eg_add(world, H, H);
    eg_relate(world, H, H, H, NULL);
    assert_ok(eg_destroy(world, H));
    assert_false(eg_has(world, C, H));
    assert_int_equal(*Health_get(world, C), 7);
    assert_pairs(EG_ANY, EG_ANY, EG_ANY, "AcC AiB AlB ClB");
}

TEST(the_archetypes_of_a_dead_tag_or_target_are_reclaimed) {
    cast(world);
    Body_insert(world, A, Body_default());
    Health_add(world, B);
    size_t archetypes = eg_world_stats(world).archetypes;
    for (int round = 0; round < 50; round++) {
        eg_entity tag = eg_create(world), zone = eg_create(world);
        eg_add(world, A, tag);
        InZone_relate(world, A, zone);
        InZone_relate(world, B, zone);
        assert_int_equal(Placed_count(world), 1);
        eg_destroy(world, round % 2 ? tag : zone);
        eg_destroy(world, round % 2 ? zone : tag);
        assert_int_equal(eg_world_stats(world).archetypes, archetypes);
    }
}

TEST(pairs_to_200000_distinct_targets_add_no_archetype) {
    cast(world);
    size_t archetypes = eg_world_stats(world).archetypes;
    for (int i = 0; i < 100000; i++) {
        eg_entity source = eg_create(world), target = eg_create(world);
        Likes_relate(world, source, target, (Likes){i});
        ChildOf_relate(world, target, source);
    }
    assert_int_equal(eg_world_stats(world).pairs, 200000);
    assert_int_equal(eg_world_stats(world).archetypes, archetypes);
}
