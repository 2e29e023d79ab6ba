#include "random_worlds.h"

void map_entity(eg_entity was, eg_entity now, void *context) {
    mapping *map = context;
    assert_in_range((uint32_t)was, 1, MOST_INDICES - 1);
    assert_int_equal(map->was[(uint32_t)was], EG_NONE);
    map->was[(uint32_t)was] = was;
    map->now[(uint32_t)was] = now;
}

static bool is_inside(const mapping *map, eg_entity id) {
    return id && (uint32_t)id < MOST_INDICES && map->was[(uint32_t)id] == id;
}

static eg_entity rewritten(const mapping *map, eg_entity id) {
    if (is_inside(map, id)) return map->now[(uint32_t)id];
    return map->source == map->receiver || eg_type_of(map->source, id) ? id : EG_NONE;
}

static void compare_team(const mapping *map, const Team *old, const Team *new) {
    assert_int_equal(new->leader, rewritten(map, old->leader));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(new->squads[i / 2].rank, old->squads[i / 2].rank);
        assert_int_equal(new->squads[i / 2].friends[i % 2],
                         rewritten(map, old->squads[i / 2].friends[i % 2]));
    }
}

static void compare_goods(const mapping *map, const Goods *old, const Goods *new) {
    assert_true(token_live(new->token) && new->token != old->token);
    assert_int_equal(new->worth, old->worth);
    assert_int_equal(new->owner, rewritten(map, old->owner));
}

static void compare_values(const mapping *map, eg_entity id, const void *old, const void *new) {
    if (!old)
        assert_null(new);
    else if (id == Team_id())
        compare_team(map, old, new);
    else if (id == Aim_id())
        assert_int_equal(((const Aim *)new)->target, rewritten(map, ((const Aim *)old)->target));
    else if (id == Crate_id() || id == Serves_id() || id == Owes_id() || id == Trades_id())
        compare_goods(map, old, new);
    else
        assert_memory_equal(new, old, eg_type_of(map->source, id)->size);
}

static void compare_components(const mapping *map, eg_entity was, eg_entity now) {
    int surplus = 0;
    eg_each_component(map->receiver, now, id) surplus += id != EG_NONE;
    eg_each_component(map->source, was, id) {
        if (!rewritten(map, id)) continue;
        assert_true(eg_has(map->receiver, now, rewritten(map, id)));
        compare_values(map, id, eg_get(map->source, was, id), eg_get(map->receiver, now, id));
        surplus--;
    }
    assert_int_equal(surplus, 0);
    assert_int_equal(Lit_enabled(map->receiver, now), Lit_enabled(map->source, was));
    assert_int_equal(Engine_enabled(map->receiver, now), Engine_enabled(map->source, was));
}

static void compare_pairs(const mapping *map, eg_entity was, eg_entity now) {
    int surplus = 0;
    eg_each_pair(map->receiver, pair, now, EG_ANY, EG_ANY) surplus += pair.from == now;
    eg_each_pair(map->source, old, was, EG_ANY, EG_ANY) {
        eg_entity relation = rewritten(map, old.relation);
        eg_entity to = rewritten(map, old.to);
        if (!relation || !to || (relation == Married_id() && !is_inside(map, old.to))) continue;
        assert_true(eg_related(map->receiver, now, relation, to));
        eg_each_pair(map->receiver, new, now, relation, to)
            compare_values(map, relation, old.value, new.value);
        if (relation == Road_id())
            assert_int_equal(Road_flipped(map->receiver, now, to), Road_flipped(map->source, was, old.to));
        surplus--;
    }
    assert_int_equal(surplus, 0);
}

/* The newcomer has the copies of its original's children, in their order, and no others. */
static void compare_children(const mapping *map, eg_entity tree, eg_entity was, eg_entity now) {
    uint64_t expected = 0;
    uint64_t actual = 0;
    eg_each_pair(map->source, pair, EG_ANY, tree, was) if (is_inside(map, pair.from)) expected =
        random_mix(expected + rewritten(map, pair.from));
    eg_each_pair(map->receiver, pair, EG_ANY, tree, now) actual = random_mix(actual + pair.from);
    assert_int_equal(actual, expected);
}

void assert_preserved(const mapping *map) {
    for (size_t i = 0; i < MOST_INDICES; i++) {
        eg_entity was = map->was[i];
        eg_entity now = map->now[i];
        if (!was) continue;
        const char *name = eg_name(map->source, was);
        assert_int_equal(!eg_name(map->receiver, now), !name);
        if (name) assert_string_equal(eg_name(map->receiver, now), name);
        assert_int_equal(eg_is_active(map->receiver, now),
                         !map->keeps_inactivity || eg_is_active(map->source, was));
        compare_components(map, was, now);
        compare_pairs(map, was, now);
        compare_children(map, PartOf_id(), was, now);
        compare_children(map, Serves_id(), was, now);
    }
    assert_true(eg_world_validate(map->receiver));
}
