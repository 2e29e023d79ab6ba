#include "facts.h"

#include "test.h"

#include <string.h>

world_facts facts;

static eg_entity relation_id(int relation) {
    const eg_entity declared[] = {Likes_id(),  Eats_id(), Touches_id(), Under_id(),
                                  Inside_id(), Aims_id(), Needs_id(),   Feeds_id()};
    return relation < DECLARED_COUNT ? declared[relation] : facts.ids[relation - DECLARED_COUNT];
}

eg_entity id_of(int value) {
    if (value == EMPTY) return EG_NONE;
    return value < facts.count ? facts.ids[value] : relation_id(value - facts.count);
}

int value_of(eg_entity id) {
    for (int value = EMPTY; value < facts.count + DECLARED_COUNT; value++)
        if (id_of(value) == id) return value;
    fail_msg("a row holds an id that is not in the world");
    return EMPTY;
}

bool has_some_tag(int entity) {
    return memchr(facts.tagged[entity], true, LABEL_COUNT) != NULL;
}

bool related(int from, int to) {
    for (int relation = 0; relation < NO_RELATION; relation++)
        if (pair(from, relation, to)) return true;
    return false;
}

bool is_used_as_tag(int value) {
    for (int entity = 0; entity < facts.count; entity++)
        if (tagged(entity, value)) return true;
    return false;
}

bool is_used_as_relation(int value) {
    for (int entity = 0; entity < facts.count; entity++)
        if (has_target(entity, kind(value))) return true;
    return false;
}

void facts_begin(eg_world *world, int count) {
    facts.world = world;
    facts.count = count;
    for (int i = 0; i < count; i++) {
        facts.ids[i] = eg_create(world);
        facts.active[i] = true;
    }
}

static int any_entity(test_random *random) {
    return (int)random_below(random, (uint64_t)facts.count);
}

/* Acyclic pairs go down a scrambled ranking, so that none is refused and indices are in no useful order. */
static void relate(test_random *random, int from) {
    int relation = (int)random_below(random, NO_RELATION), to = any_entity(random);
    if (random_one_in(random, 4)) to %= 4;
    bool acyclic = relation == UNDER || relation == INSIDE || relation == NEEDS || relation == FEEDS;
    if (acyclic && random_mix((uint64_t)from) <= random_mix((uint64_t)to)) return;
    assert_int_equal(eg_relate(facts.world, facts.ids[from], relation_id(relation), facts.ids[to], NULL),
                     EG_OK);
}

static void change_components(test_random *random, eg_entity entity) {
    eg_world *world = facts.world;
    const eg_entity ids[] = {Mass_id(),    Lamp_id(),    Red_id(),    Awake_id(),
                             facts.ids[0], facts.ids[1], facts.ids[2]};
    eg_entity id = ids[random_below(random, sizeof ids / sizeof *ids)];
    assert_int_equal(random_one_in(random, 3) ? eg_remove(world, entity, id) : eg_add(world, entity, id),
                     EG_OK);
    if (Lamp_has(world, entity)) Lamp_enable(world, entity, !random_one_in(random, 4));
    if (Awake_has(world, entity)) Awake_enable(world, entity, !random_one_in(random, 4));
}

static void change(test_random *random) {
    int entity = any_entity(random);
    uint32_t choice = random_below(random, 200);
    if (choice < 120) {
        relate(random, entity);
    } else if (choice < 188) {
        change_components(random, facts.ids[entity]);
    } else if (choice < 194) {
        eg_unrelate(facts.world, facts.ids[entity], relation_id((int)random_below(random, NO_RELATION)),
                    EG_ANY);
    } else if (choice < 198) {
        facts.active[entity] = !random_one_in(random, 3);
        assert_int_equal(eg_set_active(facts.world, facts.ids[entity], facts.active[entity]), EG_OK);
    } else {
        eg_destroy(facts.world, facts.ids[entity]);
        facts.ids[entity] = eg_create(facts.world);
        facts.active[entity] = true;
    }
}

static void read_components(int i) {
    eg_world *world = facts.world;
    eg_entity entity = facts.ids[i];
    facts.has[i][MASS] = Mass_has(world, entity);
    facts.has[i][LAMP] = Lamp_enabled(world, entity);
    facts.has[i][RED] = Red_has(world, entity);
    facts.has[i][AWAKE] = Awake_enabled(world, entity);
    for (int tag = 0; tag < LABEL_COUNT; tag++) facts.tagged[i][tag] = eg_has(world, entity, facts.ids[tag]);
}

static void read_pairs(int relation, int from) {
    memset(facts.pairs[relation][from], 0, (size_t)facts.count);
    facts.targets[relation][from] = 0;
    if (relation < DECLARED_COUNT) facts.parent[relation][from] = EMPTY;
    eg_each_pair(facts.world, found, facts.ids[from], relation_id(relation), EG_ANY) {
        int to = value_of(found.to);
        facts.pairs[relation][from][to] = true;
        facts.targets[relation][from]++;
        facts.sources[relation][to]++;
        if (relation < DECLARED_COUNT) facts.parent[relation][from] = to;
        if (relation == TOUCHES)
            facts.as_related[from][to] = !Touches_flipped(facts.world, found.from, found.to);
    }
}

static void close_over(int relation) {
    for (int from = 0; from < facts.count; from++)
        memcpy(facts.reaches[relation][from], facts.pairs[relation][from], (size_t)facts.count);
    for (int via = 0; via < facts.count; via++)
        for (int from = 0; from < facts.count; from++)
            for (int to = 0; reaches(from, relation, via) && to < facts.count; to++)
                facts.reaches[relation][from][to] |= reaches(via, relation, to);
}

void facts_churn(test_random *random, int changes) {
    for (int i = 0; i < changes; i++) change(random);
    memset(facts.sources, 0, sizeof facts.sources);
    for (int i = 0; i < facts.count; i++) {
        read_components(i);
        for (int relation = 0; relation < NO_RELATION; relation++) read_pairs(relation, i);
    }
    close_over(UNDER);
    close_over(NEEDS);
    close_over(FEEDS);
}
