/* Making instances, and reading what they inherit. */
#include "prefabs.h"
#include "rival.ecs.h"

void drop_mesh(Mesh *mesh) {
    token_drop(mesh->token);
}

eg_entity make_prefab(eg_world *world, const char *name, int speed) {
    eg_entity prefab = eg_create(world);
    Stats_set(world, prefab, (Stats){speed});
    Body_set(world, prefab, (Body){1, prefab});
    eg_set_name(world, prefab, name);
    eg_set_active(world, prefab, false);
    return prefab;
}

int speed_of(const eg_world *world, eg_entity entity) {
    const Stats *stats = Stats_inherited(world, entity);
    return stats ? stats->speed : 0;
}

TEST(an_instance_is_a_clone_without_the_name_and_the_shared_components) {
    eg_entity orc = make_prefab(world, "orc", 3), chief = eg_create(world);
    Mesh_set(world, orc, (Mesh){token_new()});
    Follows_relate(world, orc, chief);
    Awake_add(world, orc);
    Awake_enable(world, orc, false);
    eg_entity grunt = IsA_instantiate(world, orc);
    assert_true(eg_is_active(world, grunt) && !eg_is_active(world, orc));
    assert_null(eg_name(world, grunt));
    assert_false(Stats_has(world, grunt) || Mesh_has(world, grunt) || Stats_get(world, grunt));
    assert_ptr_equal(Mesh_inherited(world, grunt), Mesh_get(world, orc));
    assert_int_equal(IsA_parent(world, grunt), orc);
    assert_int_equal(Body_get(world, grunt)->owner, grunt);
    assert_true(Follows_has(world, grunt, chief));
    assert_true(Awake_has(world, grunt) && !Awake_enabled(world, grunt));
}

TEST(parts_are_cloned_whole) {
    eg_entity car = make_prefab(world, "car", 3), wheel = make_prefab(world, "wheel", 5);
    eg_entity left = IsA_instantiate(world, wheel), other = IsA_instantiate(world, wheel);
    eg_entity right = IsA_instantiate(world, wheel), engine = make_prefab(world, "engine", 9);
    PartOf_add_children(world, car, (eg_entity[]){right, engine, left}, 3);
    eg_entity parts[3], *next = parts;
    PartOf_each_child(world, IsA_instantiate(world, car), part) *next++ = part;
    assert_string_equal(eg_name(world, parts[1]), "engine");
    assert_int_equal(Stats_get(world, parts[1])->speed, 9);
    const eg_entity wheels[] = {left, other, right, parts[2], parts[0]}, *expected = wheels;
    IsA_each_child(world, wheel, instance) assert_int_equal(instance, *expected++);
    assert_int_equal(expected - wheels, LENGTH(wheels));
}

TEST(a_prefab_may_be_an_instance_of_its_own_part) {
    eg_entity whole = eg_create(world), part = make_prefab(world, "part", 4);
    PartOf_relate(world, part, whole);
    IsA_relate(world, whole, part);
    eg_entity copy = IsA_instantiate(world, whole);
    assert_int_equal(IsA_parent(world, copy), whole);
    assert_int_equal(eg_world_stats(world).pairs, 4);
}

TEST(a_set_overrides_a_remove_inherits_again_and_an_edit_reaches_instances) {
    eg_entity orc = make_prefab(world, "orc", 3), variant = IsA_instantiate(world, orc);
    eg_set_active(world, variant, false);
    eg_entity grunt = IsA_instantiate(world, variant);
    assert_int_equal(IsA_parent(world, grunt), variant);
    Stats_mut(world, orc)->speed = 4;
    assert_int_equal(speed_of(world, grunt), 4);
    Stats_set(world, variant, (Stats){5});
    assert_int_equal(speed_of(world, grunt), 5);
    Stats_set(world, grunt, (Stats){6});
    assert_int_equal(speed_of(world, grunt), 6);
    Stats_remove(world, grunt);
    assert_int_equal(speed_of(world, grunt), 5);
    eg_destroy(world, variant);
    assert_true(eg_alive(world, grunt));
    assert_null(Stats_inherited(world, grunt));
    assert_null(Stats_inherited(world, variant));
    assert_null(Stats_inherited(NULL, grunt));
}

TEST(a_clone_of_an_instance_inherits_only_within_its_world) {
    eg_entity grunt = IsA_instantiate(world, make_prefab(world, "orc", 3));
    eg_world *other = eg_world_new(NULL);
    assert_ok(horde_register(other));
    assert_int_equal(speed_of(world, eg_clone(world, world, grunt)), 3);
    assert_int_equal(speed_of(other, eg_clone(other, world, grunt)), 0);
    assert_ok(eg_world_copy(other, world));
    assert_int_equal(speed_of(other, grunt), 3);
    assert_ok(eg_world_merge(world, other, NULL, NULL));
    assert_int_equal(Heirs_count(world), 4);
    eg_world_free(other);
}

TEST(a_queued_instance_reads_its_prefab_at_its_turn) {
    eg_entity orc = make_prefab(world, "orc", 3), imp = make_prefab(world, "imp", 4);
    eg_defer_begin(world);
    Body_set(world, orc, (Body){8, EG_NONE});
    eg_entity grunt = IsA_instantiate(world, orc), twin = eg_clone(world, world, orc);
    eg_destroy(world, imp);
    eg_entity orphan = IsA_instantiate(world, imp);
    assert_true(eg_alive(world, grunt) && !Body_has(world, grunt) && !speed_of(world, grunt));
    assert_ok(eg_defer_end(world));
    assert_true(Body_get(world, grunt)->x == 8 && IsA_has(world, grunt, orc) && Stats_has(world, twin));
    assert_true(eg_alive(world, orphan) && !Body_has(world, orphan));
    assert_nothing(t, IsA_instantiate(world, imp), EG_ERR_DEAD, "IsA_instantiate");
}

TEST(queued_instances_of_one_prefab_each_get_their_own_parts_and_ids) {
    eg_entity car = make_prefab(world, "car", 3), engine = make_prefab(world, "engine", 4), cars[4];
    PartOf_relate(world, engine, car);
    for (int tagged = 0; tagged < 2; tagged++) {
        if (tagged) eg_add(world, car, engine);
        eg_defer_begin(world);
        for (size_t i = 0; i < LENGTH(cars); i++) cars[i] = IsA_instantiate(world, car);
        assert_ok(eg_defer_end(world));
        for (size_t i = 0; i < LENGTH(cars); i++) {
            assert_true(Body_get(world, cars[i])->owner == cars[i] &&
                        PartOf_source_count(world, cars[i]) == 1);
            PartOf_each_child(world, cars[i], part)
                assert_true(Body_get(world, part)->owner == part && eg_has(world, cars[i], part) == tagged);
        }
    }
}

static void check_whole(eg_world *world, const IsA_event *event, void *count) {
    *(int *)count += event->kind == EG_ADDED && speed_of(world, event->from) && Body_has(world, event->from);
}

TEST(observers_hear_of_the_pair_once_the_instance_is_whole) {
    int count = 0;
    IsA_observe(world, check_whole, &count);
    IsA_instantiate(world, make_prefab(world, "orc", 3));
    assert_int_equal(count, 1);
}

TEST(a_world_has_one_relation_that_inherits) {
    assert_refused(t, rival_register(world), EG_ERR_INVALID, "both say `inherits`");
    assert_nothing(t, Kin_instantiate(world, eg_create(world)), EG_ERR_INVALID, "Kin_instantiate");
    assert_int_equal(speed_of(world, IsA_instantiate(world, make_prefab(world, "orc", 3))), 3);
}

TEST(the_pair_has_its_default_value_and_brings_what_it_requires) {
    eg_world *other = eg_world_new(NULL);
    assert_ok(rival_register(other));
    eg_entity elder = eg_create(other), young = Kin_instantiate(other, elder);
    assert_true(*Kin_get(other, young, elder) == 3 && *Age_get(other, young) == 7 && !Age_has(other, elder));
    Age_set(other, young, 9);
    assert_int_equal(*Age_get(other, Kin_instantiate(other, young)), 9);
    assert_true(eg_world_validate(other));
    eg_world_free(other);
}

TEST(an_instance_that_lacks_memory_changes_nothing) {
    size_t nth = 1;
    for (eg_entity copy = EG_NONE; !copy; nth++) {
        test_world own;
        eg_world *fresh = test_world_open(&own, horde_register);
        eg_entity car = make_prefab(fresh, "car", 3);
        PartOf_relate(fresh, make_prefab(fresh, "engine", 4), car);
        uint64_t hash = eg_world_hash(fresh);
        test_allocator_fail_after(&own.allocator, nth);
        copy = IsA_instantiate(fresh, car);
        test_allocator_refuse(&own.allocator, false);
        if (!copy) assert_told(&own, EG_ERR_MEMORY, "IsA_instantiate");
        assert_true(copy || eg_world_hash(fresh) == hash);
        test_world_close(&own);
    }
    assert_true(nth > 5);
}

int main(int argc, char **argv) {
    return run_world_tests(horde_register, argc, argv);
}
