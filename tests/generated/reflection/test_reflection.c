#include "shapes.ecs.h"
#include "support/runner.h"

#include <string.h>

static const eg_field *find(const eg_field *holder, const char *name) {
    for (size_t i = 0; i < holder->field_count; i++)
        if (!strcmp(holder->fields[i].name, name)) return &holder->fields[i];
    fail_msg("no field is called %s", name);
    return NULL;
}

#define FIELD(T, member) find(eg_type_of(world, T##_id())->layout, #member)

#define assert_field(T, member, expected)                                   \
    do {                                                                    \
        assert_int_equal(FIELD(T, member)->kind, expected);                 \
        assert_int_equal(FIELD(T, member)->offset, offsetof(T, member));    \
        assert_int_equal(FIELD(T, member)->size, sizeof(((T *)0)->member)); \
    } while (0)

TEST(each_scalar_has_its_kind_offset_and_size) {
    assert_int_equal(eg_type_of(world, Scalars_id())->field_count, 15);
    assert_field(Scalars, flag, EG_KIND_BOOL);
    assert_field(Scalars, letter, EG_KIND_CHAR);
    assert_field(Scalars, tiny, EG_KIND_INT);
    assert_field(Scalars, huge, EG_KIND_UINT);
    assert_field(Scalars, single, EG_KIND_FLOAT);
    assert_field(Scalars, twice, EG_KIND_FLOAT);
    assert_field(Scalars, wide, EG_KIND_FLOAT);
    assert_field(Scalars, mood, EG_KIND_ENUM);
    assert_field(Scalars, small, EG_KIND_ENUM);
    assert_field(Scalars, owner, EG_KIND_ENTITY);
    assert_field(Scalars, text, EG_KIND_POINTER);
    assert_field(Scalars, callback, EG_KIND_POINTER);
    assert_field(Scalars, lanes, EG_KIND_BYTES);
}

TEST(an_enum_lists_its_constants) {
    const eg_field *mood = FIELD(Scalars, mood), *small = FIELD(Scalars, small);
    assert_true(mood->is_signed);
    assert_int_equal(mood->enumerator_count, 3);
    assert_string_equal(mood->enumerators[0].name, "MOOD_SAD");
    assert_true(mood->enumerators[0].value == -1);
    assert_false(small->is_signed);
    assert_int_equal(small->enumerators[1].value, 200);
}

TEST(old_names_and_transience_are_kept) {
    const eg_type *type = eg_type_of(world, Scalars_id());
    assert_int_equal(type->options, EG_OPTION_TRANSIENT);
    assert_string_equal(type->was[0], "Basics");
    assert_string_equal(type->was[1], "Oldest");
    assert_null(type->was[2]);

    assert_true(FIELD(Scalars, cache)->transient);
    assert_null(FIELD(Scalars, cache)->was);
    assert_false(FIELD(Scalars, health)->transient);
    assert_string_equal(FIELD(Scalars, health)->was[0], "hp");
    assert_null(FIELD(Scalars, health)->was[1]);
}

TEST(an_array_has_a_length_and_an_element) {
    assert_field(Nested, name, EG_KIND_ARRAY);
    assert_int_equal(FIELD(Nested, name)->length, 12);
    assert_int_equal(FIELD(Nested, name)->fields->kind, EG_KIND_CHAR);

    const eg_field *grid = FIELD(Nested, grid), *line = grid->fields;
    assert_int_equal(grid->length, 2);
    assert_null(line->name);
    assert_int_equal(line->length, 3);
    assert_int_equal(line->size, 3 * sizeof(int));
    assert_int_equal(line->fields->kind, EG_KIND_INT);
}

TEST(offsets_count_from_the_nearest_struct) {
    const eg_field *parts = FIELD(Nested, parts), *points = find(parts->fields, "points");
    size_t offset = parts->offset + parts->fields->size + points->offset + 2 * points->fields->size +
                    find(points->fields, "y")->offset;
    assert_int_equal(offset, offsetof(Nested, parts[1].points[2].y));
    assert_int_equal(find(parts->fields, "link")->kind, EG_KIND_ENTITY);
}

TEST(anonymous_members_count_as_their_holders) {
    assert_int_equal(eg_type_of(world, Unions_id())->field_count, 6);
    assert_field(Unions, inner, EG_KIND_INT);
    assert_field(Unions, filling, EG_KIND_FLOAT);
    assert_int_equal(FIELD(Unions, text)->kind, EG_KIND_BYTES);
    assert_int_equal(FIELD(Unions, text)->offset, offsetof(Unions, text));
    assert_int_equal(FIELD(Unions, text)->size, 8);
}

TEST(an_entity_in_a_union_is_only_a_number) {
    assert_field(Either, maybe_live, EG_KIND_UINT);
}

TEST(a_union_lists_the_member_that_fills_it) {
    assert_field(Unions, named, EG_KIND_UNION);
    assert_int_equal(FIELD(Unions, named)->field_count, 1);
    assert_string_equal(FIELD(Unions, named)->fields->name, "whole");
    assert_field(Unions, unfilled, EG_KIND_UNION);
    assert_int_equal(FIELD(Unions, unfilled)->field_count, 0);
}

TEST(members_show_all_of_a_union) {
    const eg_field *named = FIELD(Unions, named), *whole = eg_type_of(world, Unions_id())->layout;
    assert_int_equal(named->member_count, 2);
    assert_string_equal(named->members[0].name, "part");
    assert_int_equal(named->members[1].member_count, 2);
    assert_int_equal(FIELD(Unions, unfilled)->members[1].size, sizeof(short));

    assert_int_equal(whole->member_count, 6);
    const eg_field *anonymous = &whole->members[3];
    assert_true(anonymous->anonymous && !anonymous->name && anonymous->kind == EG_KIND_UNION);
    assert_int_equal(anonymous->member_count, 2);
    assert_string_equal(anonymous->members[1].name, "number");
    assert_int_equal(anonymous->members[1].offset, offsetof(Unions, number));
}

TEST(a_field_has_its_comment) {
    assert_string_equal(FIELD(Nested, corner)->doc, "\"Upper\" \\left");
    assert_null(FIELD(Nested, grid)->doc);
    assert_string_equal(FIELD(Scalars, health)->doc, "Two lines,\nabove.");
}

TEST(bit_fields_are_read_and_written_at_any_address) {
    Flags flags = {.bits = {.low = 5, .negative = -3, .fixed = 9, .fixed_signed = 1}};
    const eg_field *bits = FIELD(Flags, bits);
    void *holder = (char *)&flags + bits->offset;
    assert_int_equal(bits->field_count, 5);
    assert_int_equal(find(bits, "low")->bit_width, 3);
    assert_int_equal(find(bits, "low")->read_bits(holder), 5);
    assert_true((int64_t)find(bits, "negative")->read_bits(holder) == -3);

    const int64_t values[] = {2, -16, 1, 6, -7};
    for (size_t i = 0; i < LENGTH(values); i++) bits->fields[i].write_bits(holder, (uint64_t)values[i]);
    for (size_t i = 0; i < LENGTH(values); i++)
        assert_true((int64_t)bits->fields[i].read_bits(holder) == values[i]);
    assert_true(flags.bits.low == 2 && flags.bits.negative == -16 && flags.bits.on);
}

TEST(a_type_that_is_no_struct_has_a_layout_and_no_fields) {
    const eg_type *mass = eg_type_of(world, Mass_id());
    assert_int_equal(mass->field_count, 0);
    assert_int_equal(mass->layout->kind, EG_KIND_FLOAT);
    assert_int_equal(mass->layout->size, sizeof(float));
    assert_int_equal(eg_type_of(world, Temper_id())->layout->enumerator_count, 3);
    assert_true(Mass_default() == 2.5F);
    assert_int_equal(Temper_default(), MOOD_GLAD);
}

TEST(a_type_knows_its_role_options_and_requirements) {
    const eg_type *marked = eg_type_of(world, Marked_id()), *under = eg_type_of(world, Under_id());
    assert_string_equal(marked->name, "Marked");
    assert_string_equal(marked->module, "shapes");
    assert_int_equal(marked->role, EG_ROLE_COMPONENT);
    assert_int_equal(marked->options, EG_OPTION_TOGGLE);
    assert_int_equal(marked->size, 0);
    assert_null(marked->layout);
    assert_int_equal(marked->required_count, 2);

    assert_int_equal(under->role, EG_ROLE_RELATION);
    assert_int_equal(under->options,
                     EG_OPTION_TREE | EG_OPTION_EXCLUSIVE | EG_OPTION_ACYCLIC | EG_OPTION_CASCADE);
    assert_int_equal(eg_type_of(world, Clock_id())->role, EG_ROLE_RESOURCE);
}

/* Programs may store a type's id, so the hash must stay as it is. */
TEST(an_id_is_the_same_in_every_release) {
    assert_int_equal(Mass_id(), UINT64_C(0xecb94d94ac177559));
}

int main(int argc, char **argv) {
    return run_world_tests(shapes_register, argc, argv);
}
