/* Many types in one world, and on one entity. */
#include "cast.h"
#include "crowd.ecs.h"

#define ID_OF(Name) Name##_id(),

TEST(an_entity_may_have_every_one_of_many_components) {
    const eg_entity numbers[] = {NUMBERS(ID_OF)};
    assert_ok(crowd_register(world));
    cast(world);
    for (int i = 0; i < (int)LENGTH(numbers); i++) assert_ok(eg_set(world, A, numbers[i], &i));
    for (size_t i = 0; i < LENGTH(numbers); i += 4) assert_ok(eg_remove(world, A, numbers[i]));
    for (int i = 0; i < (int)LENGTH(numbers); i++) {
        const int *found = eg_get(world, A, numbers[i]);
        assert_int_equal(found ? *found : -1, i % 4 ? i : -1);
    }
}

TEST(many_relations_are_kept_apart) {
    const eg_entity ties[] = {TIES(ID_OF)};
    eg_entity sources[LENGTH(ties)];
    assert_ok(crowd_register(world));
    cast(world);
    for (size_t i = 0; i < LENGTH(ties); i++) {
        sources[i] = eg_create(world);
        assert_ok(eg_relate(world, sources[i], ties[i], i % 2 ? A : B, NULL));
    }
    assert_ok(eg_destroy(world, A));
    for (size_t i = 0; i < LENGTH(ties); i++) {
        size_t count = 0;
        eg_each_pair(world, pair, sources[i], EG_ANY, EG_ANY) count += pair.relation == ties[i] ? 1 : 2;
        assert_int_equal(count, i % 2 == 0);
        assert_int_equal(eg_alive(world, sources[i]), i % 2 == 0);
    }
}

TEST(a_query_may_have_sixteen_subjects_and_pin_them_all) {
    eg_entity cars[20];
    assert_ok(crowd_register(world));
    for (size_t i = 0; i < LENGTH(cars); i++) {
        cars[i] = eg_create(world);
        if (i) Next_relate(world, cars[i - 1], cars[i]);
    }
    assert_int_equal(Train_count(world), 5);
    Train_where(world, train, .p = cars[17]) note("%d", train.a == cars[2] && train.h == cars[9]);
    assert_notes("1");
    assert_int_equal(Train_count_where(world, .a = cars[0], .b = cars[1], .c = cars[2], .d = cars[3],
                                       .e = cars[4], .f = cars[5], .g = cars[6], .h = cars[7], .i = cars[8],
                                       .j = cars[9], .k = cars[10], .l = cars[11], .m = cars[12],
                                       .n = cars[13], .o = cars[14], .p = cars[15]),
                     1);
}
