#include "awkward.ecs.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>

static int serial;

int next_serial(void) {
    return ++serial;
}

TEST(text_that_means_something_to_m4_stays_text) {
    assert_string_equal(Label_default().text, "m4_dnl «$1» @0@, (DEFAULT");
}

TEST(a_comment_reaches_the_generated_calls_unchanged) {
    static char header[1 << 16];
    FILE *file = fopen(GENERATED_HEADER, "rb");
    assert_non_null(file);
    assert_true(fread(header, 1, sizeof header - 1, file) > 0);
    fclose(file);
    assert_non_null(strstr(header, " * m4_dnl «quotes» `ticks' $1 @0@ # DOC, (eg_emit_doc\n"
                                   " *\n"
                                   " * and a second paragraph. */\n"
                                   "static inline const struct Label *Label_get("));
}

TEST(a_default_is_evaluated_for_each_value) {
    eg_entity first = eg_create(world), second = eg_create(world);
    assert_ok(Serial_add(world, first));
    assert_ok(Serial_add(world, second));
    assert_int_equal(Serial_get(world, second)->number, Serial_get(world, first)->number + 1);
    assert_int_equal(Serial_get(world, second)->left_out, 0);
}

TEST(a_value_with_a_const_member_can_be_replaced) {
    eg_entity e = eg_create(world);
    assert_ok(Fixed_add(world, e));
    assert_int_equal(Fixed_get(world, e)->width, 3);
    assert_ok(Fixed_set(world, e, (Fixed){8}));
    assert_int_equal(Fixed_get(world, e)->width, 8);
}

TEST(over_aligned_values_stay_aligned) {
    for (int i = 0; i < 40; i++) {
        eg_entity e = eg_create(world);
        assert_ok(Aligned_add(world, e));
        assert_int_equal((uintptr_t)Aligned_get(world, e) % 256, 0);
    }
}

TEST(a_function_pointer_is_a_component) {
    eg_entity e = eg_create(world);
    assert_ok(Callback_set(world, e, next_serial));
    assert_true(*Callback_get(world, e) == next_serial);
}

TEST(a_packed_bundle_spawns_with_its_defaults) {
    parent bundle = parent_default();
    bundle.packed.link = 77;
    eg_entity e = parent_spawn(world, bundle);
    assert_int_equal(Packed_get(world, e)->link, 77);
    assert_int_equal(Fixed_get(world, e)->width, 3);
    assert_int_equal(amount_of(world, e), 4);
    assert_int_equal(Serial_get(world, e)->number, serial);
}

TEST(types_and_fields_may_be_named_like_parameters) {
    eg_entity e = eg_create(world);
    assert_ok(value_set(world, e, (value){5}));
    assert_ok(entity_set(world, e, 6));

    int sum = 0;
    row_each(world, r) sum += r.world->amount + r.row->amount + r.it->amount + r.i->amount + r.loop->amount +
                              r.mask->amount + *r.batch;
    assert_int_equal(sum, 36);

    /* `count` is taken in a batch. */
    row_batches(world, b) sum = (int)b.count + b.count_[0].amount;
    assert_int_equal(sum, 6);
}

TEST(subjects_may_be_named_like_parameters) {
    eg_entity a = eg_create(world), b = eg_create(world);
    assert_ok(value_set(world, a, (value){1}));
    assert_ok(value_set(world, b, (value){20}));
    assert_ok(to_relate(world, a, b, 300));

    int sum = 0;
    Clashes_where(world, it, .row = b, .world = a) sum +=
        it.world.place->amount + it.row.columns->amount + *it.it;
    assert_int_equal(sum, 321);
}

TEST(a_member_may_have_the_name_of_a_macro) {
    assert_int_equal(Action_default().on_signal, 9);
    assert_string_equal(eg_type_of(world, Action_id())->fields[0].fields[0].name, "on_signal");
}

TEST(a_component_may_be_volatile) {
    eg_entity e = eg_create(world);
    assert_ok(Port_set(world, e, Port_default() + 1));
    assert_int_equal(*Port_get(world, e), 4);
}

TEST(a_component_may_be_const) {
    eg_entity e = eg_create(world);
    assert_ok(Rank_add(world, e));
    assert_int_equal(Rank_get(world, e)->level, 2);
    assert_ok(Rank_set(world, e, (Rank){5}));
    assert_int_equal(Rank_get(world, e)->level, 5);
}

TEST(the_headers_may_take_the_name_of_the_default_of_a_resource) {
    assert_int_equal(*Gravity_get(world), 1);
    assert_int_equal(Gravity_default, 10);
}

void count_amount(eg_world *world, const value_event *event, void *total) {
    (void)world;
    *(int *)total += event->value->amount;
}

TEST(a_prototype_after_the_own_output_may_use_a_generated_type) {
    int total = 0;
    assert_ok(value_observe(world, count_amount, &total));
    assert_ok(value_add(world, eg_create(world)));
    assert_int_equal(total, 4);
    assert_ok(value_unobserve(world, count_amount, &total));
}

int main(int argc, char **argv) {
    return run_world_tests(awkward_register, argc, argv);
}
