/* Scenes of two modules. */
#include "extra.ecs.h"
#include "scenes.h"

void lease_drop(Lease *lease) {
    token_drop(lease->token);
}

void licence_drop(Licence *licence) {
    token_drop(licence->token);
}

TEST(a_type_is_known_by_its_module_and_its_name) {
    const char *text = ENTITY("'components': {'extra.Life': {'years': 80}, 'saga.Life': {'hp': 3}}");
    assert_refused(t, read_scene(world, text, NULL), EG_ERR_FORMAT, "unknown type \"extra.Life\"");
    extra_register(world);
    assert_ok(read_scene(world, text, NULL));
    assert_true(Life_get(world, 1)->years == 80 && Health_get(world, 1)->points == 3);
}

TEST(packed_anonymous_and_vector_fields_survive) {
    extra_register(world);
    eg_entity entity = eg_create(world);
    Rare_set(world, entity,
             (Rare){.level = HIGH,
                    .unaligned = 0.1,
                    .whole = -70000,
                    .inner = 9,
                    .vector = {1, 2},
                    .letter = 7,
                    .narrow = 12345});
    assert_written(world, "'level': 'HIGH'");
    assert_written(world, "'whole': -70000");
    Rare back = *Rare_get(world, reload(world, entity));
    assert_true(back.level == HIGH && back.unaligned == 0.1 && back.whole == -70000 && back.inner == 9);
    assert_true(back.vector[0] == 1 && back.vector[1] == 2 && back.letter == 7 && back.narrow == 12345);
}

TEST(a_resource_is_dropped_when_a_load_replaces_it_and_not_when_one_fails) {
    extra_register(world);
    unsigned token = token_new();
    Licence_set(world, (Licence){1, token});
    assert_refused(t, read_scene(world, SCENE("'resources': {'extra.Licence': {}}, 'relations': 1"), NULL),
                   EG_ERR_FORMAT, "relations");
    assert_true(token_live(token));
    assert_ok(read_scene(world, SCENE("'resources': {'extra.Licence': {'seats': 2}}"), NULL));
    assert_true(!token_live(token) && Licence_get(world)->seats == 2);
}

TEST(the_world_owns_the_values_that_it_loads) {
    extra_register(world);
    unsigned token = token_new();
    char text[256];
    snprintf(text, sizeof text, ENTITY("'components': {'extra.Lease': {'token': %u}}"), token);
    assert_ok(read_scene(world, text, NULL));
    assert_true(token_live(token));
    eg_destroy(world, 1);
    assert_false(token_live(token));
}
