/* Types that are made at run time. */
#include "farm.ecs.h"
#include "support/runner.h"

#include <ecsgen/scene.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    eg_entity caster;
    float power[2];
    int32_t school;
    union {
        int32_t heat;
        uint8_t frost;
    } as;
} Spell;

static const eg_field number = {.kind = EG_KIND_FLOAT, .size = 4};
static const eg_enumerator schools[] = {{.name = "FIRE", .value = 0}, {.name = "ICE", .value = 1}};
static const int64_t fire = 0, ice = 1;
static const eg_field effects[] = {
    {.name = "heat", .kind = EG_KIND_INT, .size = 4, .case_count = 1, .cases = &fire},
    {.name = "frost", .kind = EG_KIND_UINT, .size = 1, .case_count = 1, .cases = &ice}};
static const eg_field spell_fields[] = {
    {.name = "caster", .kind = EG_KIND_ENTITY, .size = 8, .doc = "Who cast it."},
    {.name = "power",
     .kind = EG_KIND_ARRAY,
     .offset = 8,
     .size = 8,
     .length = 2,
     .field_count = 1,
     .fields = &number},
    {.name = "school",
     .kind = EG_KIND_ENUM,
     .offset = 16,
     .size = 4,
     .enumerator_count = 2,
     .enumerators = schools},
    {.name = "as",
     .kind = EG_KIND_UNION,
     .offset = 20,
     .size = 4,
     .field_count = 2,
     .fields = effects,
     .selector = &spell_fields[2]}};
static const eg_type spell_type = {.name = "Spell",
                                   .module = "magic",
                                   .size = sizeof(Spell),
                                   .alignment = 8,
                                   .field_count = 4,
                                   .fields = spell_fields};
static const eg_type link_type = {.name = "Link",
                                  .module = "magic",
                                  .role = EG_ROLE_RELATION,
                                  .options = EG_OPTION_TREE | EG_OPTION_CASCADE,
                                  .size = 3,
                                  .alignment = 1};
static const eg_type mana_type = {
    .name = "Mana", .module = "magic", .role = EG_ROLE_RESOURCE, .size = 4, .alignment = 4};

static eg_status register_magic(eg_world *world) {
    bool made =
        eg_type_new(world, &spell_type) && eg_type_new(world, &link_type) && eg_type_new(world, &mana_type);
    return made ? farm_register(world) : EG_ERR_INVALID;
}

static eg_entity id_named(eg_world *world, const char *name) {
    return eg_type_named(world, name)->id;
}

static void cast_spell(eg_world *world) {
    eg_entity witch = eg_create(world), wand = eg_create(world);
    eg_set_name(world, witch, "witch");
    eg_set_name(world, wand, "wand");
    assert_ok(eg_set(world, wand, id_named(world, "Spell"), &(Spell){witch, {1, 2}, 1, {.frost = 7}}));
    assert_ok(eg_relate(world, wand, id_named(world, "Link"), witch, "ab"));
}

static void assert_spell_is_whole(eg_world *world) {
    eg_entity witch = eg_lookup(world, "witch"), wand = eg_lookup(world, "wand");
    const Spell *spell = eg_get(world, wand, id_named(world, "Spell"));
    assert_true(spell->caster == witch && spell->power[1] == 2 && spell->as.frost == 7);
    assert_string_equal(eg_pair_get(world, wand, id_named(world, "Link"), witch), "ab");
}

TEST(the_description_is_copied_deeply) {
    char *name = memcpy(malloc(7), "amount", 7);
    eg_field *field = malloc(sizeof *field);
    *field = (eg_field){.name = name, .doc = name, .kind = EG_KIND_INT, .size = 4};
    eg_entity id = eg_type_new(
        world,
        &(eg_type){
            .name = name, .module = name, .size = 4, .alignment = 4, .field_count = 1, .fields = field});
    free(field);
    free(name);
    const eg_type *type = eg_type_named(world, "amount.amount");
    assert_int_equal(type->id, id);
    assert_string_equal(type->fields[0].name, "amount");
    assert_string_equal(type->fields[0].doc, "amount");

    eg_entity entity = eg_create(world);
    assert_ok(eg_add(world, entity, id));
    assert_int_equal(*(const int32_t *)eg_get(world, entity, id), 0);
}

TEST(the_same_description_gives_the_same_id_and_costs_nothing) {
    eg_entity id = eg_type_new(world, &spell_type);
    size_t bytes = t->allocator.bytes;
    assert_int_equal(eg_type_new(world, &spell_type), id);
    assert_int_equal(t->allocator.bytes, bytes);
    assert_int_equal(eg_type_new(world, eg_type_of(world, id)), id);
    assert_int_equal(eg_type_new(world, eg_type_of(world, Lamp_id())), Lamp_id());

    eg_type other = spell_type;
    other.field_count = 3;
    assert_nothing(t, eg_type_new(world, &other), EG_ERR_INVALID, "Spell is already registered");
    assert_int_equal(t->allocator.bytes, bytes);
}

TEST(other_enumerators_or_members_of_a_union_are_another_layout) {
    assert_true(eg_type_new(world, &spell_type));
    eg_field fields[LENGTH(spell_fields)];
    eg_type other = spell_type;
    other.fields = memcpy(fields, spell_fields, sizeof fields);
    fields[2].enumerators = (eg_enumerator[]){{.name = "FIRE", .value = 1}, {.name = "ICE", .value = 0}};
    assert_nothing(t, eg_type_new(world, &other), EG_ERR_INVALID, "Spell is already registered");
    fields[2] = spell_fields[2];
    fields[3].field_count = 1;
    assert_nothing(t, eg_type_new(world, &other), EG_ERR_INVALID, "Spell is already registered");
}

TEST(a_type_without_a_default_does_not_stand_in_for_a_declared_one_with) {
    test_world other;
    test_world_open(&other, NULL);
    assert_true(eg_type_new(other.world, eg_type_of(world, Position_id())));
    assert_refused(&other, farm_register(other.world), EG_ERR_INVALID, "Position is already registered");
    test_world_close(&other);
}

TEST(values_outlive_the_world_that_they_came_from) {
    assert_ok(register_magic(world));
    for (int way = 0; way < 3; way++) {
        test_world source;
        test_world_open(&source, register_magic);
        cast_spell(source.world);
        if (way == 0) assert_ok(eg_world_copy(world, source.world));
        if (way == 0) assert_int_equal(eg_world_hash(world), eg_world_hash(source.world));
        if (way == 1) assert_ok(eg_world_merge(world, source.world, NULL, NULL));
        if (way == 2) assert_true(eg_clone(world, source.world, eg_lookup(source.world, "witch")));
        test_world_close(&source);
        assert_spell_is_whole(world);
        assert_ok(eg_destroy(world, eg_lookup(world, "witch")));
        assert_int_equal(eg_count(world), 0);
    }
}

TEST(values_are_saved_by_their_fields) {
    assert_ok(register_magic(world));
    cast_spell(world);
    *(int32_t *)eg_resource_mut(world, id_named(world, "Mana")) = 12;
    char *text;
    size_t size;
    assert_ok(eg_scene_write(world, &text, &size, NULL));
    assert_true(strstr(text, "\"ICE\"") && strstr(text, "\"frost\"") && !strstr(text, "\"heat\""));

    test_world other;
    test_world_open(&other, register_magic);
    eg_create(other.world);
    assert_ok(eg_scene_read(other.world, text, size, NULL));
    assert_spell_is_whole(other.world);
    assert_int_equal(*(const int32_t *)eg_resource(other.world, id_named(world, "Mana")), 12);
    test_world_close(&other);
    free(text);
}

TEST(a_faulty_field_is_refused_by_name) {
    static const eg_field endless = {
        .name = "x", .kind = EG_KIND_STRUCT, .size = 4, .field_count = 1, .fields = &endless};
    const struct {
        eg_field field;
        const char *message;
    } cases[] = {
        {{.name = "x", .kind = EG_KIND_INT, .offset = 13, .size = 4}, "Bad.x is out of bounds"},
        {{.name = "x", .kind = EG_KIND_INT, .offset = SIZE_MAX, .size = 4}, "out of bounds"},
        {{.name = "x", .kind = EG_KIND_INT, .offset = 4, .size = 3}, "wrong size"},
        {{.name = "x", .kind = EG_KIND_ENTITY, .offset = 4, .size = 4}, "wrong size"},
        {{.name = "x",
          .kind = EG_KIND_ARRAY,
          .offset = 4,
          .size = 8,
          .length = 3,
          .field_count = 1,
          .fields = &number},
         "wrong size"},
        {{.name = "x", .kind = EG_KIND_ARRAY, .offset = 4, .size = 8, .length = 2}, "one element"},
        {{.name = "x", .kind = EG_KIND_INT, .size = 4, .bit_width = 3}, "bit-field"},
        {{.name = "x", .kind = EG_KIND_INT, .offset = 2, .size = 4}, "overlaps"},
        {{.name = "x", .kind = EG_KIND_ENUM, .offset = 4, .size = 4, .enumerator_count = 1}, "enumerator"},
        {{.name = "first", .kind = EG_KIND_INT, .offset = 4, .size = 4}, "Bad.first is repeated"},
        {{.name = "a b", .kind = EG_KIND_INT, .offset = 4, .size = 4}, "Bad has a field whose name"},
        {endless, "EG_MAX_TYPE_DEPTH"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        eg_field fields[] = {{.name = "first", .kind = EG_KIND_INT, .size = 4}, cases[i].field};
        eg_type type = {
            .name = "Bad", .module = "magic", .size = 16, .alignment = 4, .field_count = 2, .fields = fields};
        assert_nothing(t, eg_type_new(world, &type), EG_ERR_INVALID, cases[i].message);
    }
    assert_null(eg_type_named(world, "Bad"));
}

TEST(what_the_generator_would_refuse_is_refused) {
    const struct {
        eg_type type;
        const char *message;
    } cases[] = {
        {{.name = "a.b", .module = "m"}, "`name`"},
        {{.name = "T"}, "`module`"},
        {{.name = "T", .module = "m", .size = 6, .alignment = 4}, "alignment"},
        {{.name = "T", .module = "m", .size = 6, .alignment = 3}, "alignment"},
        {{.name = "T", .module = "m", .field_count = 1}, "no `fields`"},
        {{.name = "T", .module = "m", .role = EG_ROLE_RESOURCE}, "without data"},
        {{.name = "T", .module = "m", .options = EG_OPTION_TREE}, "does not take"},
        {{.name = "T",
          .module = "m",
          .role = EG_ROLE_RELATION,
          .options = EG_OPTION_TREE | EG_OPTION_SYMMETRIC},
         "excludes"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_nothing(t, eg_type_new(world, &cases[i].type), EG_ERR_INVALID, cases[i].message);
    assert_nothing(t, eg_type_new(world, NULL), EG_ERR_INVALID, "description");
    eg_each_type(world, type) assert_nothing(t, eg_type_new(world, &spell_type), EG_ERR_INVALID, "loop");
}

TEST(a_failed_allocation_registers_nothing) {
    const eg_type *types[] = {&spell_type, &link_type, &mana_type};
    for (size_t i = 0; i < LENGTH(types); i++) {
        size_t nth = 1;
        for (;; nth++) {
            test_allocator_fail_after(&t->allocator, nth);
            if (eg_type_new(world, types[i])) break;
            assert_told(t, EG_ERR_MEMORY, "eg_type_new");
            assert_null(eg_type_named(world, types[i]->name));
            assert_true(eg_world_validate(world));
        }
        assert_true(nth > 2);
    }
    test_allocator_refuse(&t->allocator, false);
    cast_spell(world);
    assert_spell_is_whole(world);
}
