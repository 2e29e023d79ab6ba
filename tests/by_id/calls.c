/* Declared types, reached by id. */
#include "farm.ecs.h"
#include "support/runner.h"

#include <string.h>

static size_t take_moved(eg_world *world) {
    size_t count = 0;
    Moved_each(world, row) count += row.self != EG_NONE;
    return count;
}

TEST(every_type_is_listed_and_found_by_name) {
    size_t count = 0;
    eg_each_type(world, type) {
        assert_ptr_equal(eg_type_named(world, type->name), type);
        count++;
    }
    assert_int_equal(count, 6);
    assert_int_equal(eg_type_named(world, "farm.Lamp")->id, Lamp_id());
    assert_null(eg_type_named(world, "far.Lamp"));
    assert_null(eg_type_named(world, "farm."));
    assert_null(eg_type_named(world, NULL));
    assert_null(eg_type_named(NULL, "Lamp"));
}

TEST(a_name_that_two_modules_have_needs_its_module) {
    eg_entity other = eg_type_new(world, &(eg_type){.name = "Lamp", .module = "mod"});
    assert_null(eg_type_named(world, "Lamp"));
    assert_int_equal(eg_type_named(world, "mod.Lamp")->id, other);
    assert_int_equal(eg_type_named(world, "farm.Lamp")->id, Lamp_id());
}

TEST(a_write_by_id_is_a_change) {
    eg_entity cow = eg_create(world);
    assert_null(eg_mut(world, cow, Position_id()));
    Position_add(world, cow);
    Hungry_add(world, cow);
    take_moved(world);
    ((Position *)eg_mut(world, cow, Position_id()))->y = 9;
    assert_int_equal(Position_get(world, cow)->y, 9);
    assert_int_equal(take_moved(world), 1);
    assert_null(eg_mut(world, cow, Hungry_id()));
    assert_null(eg_mut(world, cow, Calendar_id()));
    assert_null(eg_mut(world, cow, EG_ANY));
    assert_null(eg_mut(NULL, cow, Position_id()));
}

TEST(only_a_toggle_is_switched) {
    eg_entity barn = eg_create(world), red = eg_create(world);
    Lamp_add(world, barn);
    Position_add(world, barn);
    eg_add(world, barn, red);
    eg_defer_begin(world);
    assert_ok(eg_enable(world, barn, Lamp_id(), false));
    assert_true(eg_enabled(world, barn, Lamp_id()));
    assert_ok(eg_defer_end(world));
    assert_false(eg_enabled(world, barn, Lamp_id()) || Lamp_enabled(world, barn));
    assert_true(eg_enabled(world, barn, Position_id()) && eg_enabled(world, barn, red));
    assert_false(eg_enabled(world, barn, Hungry_id()));
    assert_refused(t, eg_enable(world, barn, Position_id(), false), EG_ERR_INVALID, "toggle");
    assert_refused(t, eg_enable(world, barn, red, false), EG_ERR_INVALID, "toggle");
    assert_refused(t, eg_enable(world, EG_NONE, Lamp_id(), true), EG_ERR_DEAD, "enable");
}

TEST(resources_pairs_and_defaults_are_reached) {
    ((Calendar *)eg_resource_mut(world, Calendar_id()))->day++;
    assert_ptr_equal(eg_resource(world, Calendar_id()), Calendar_get(world));
    assert_int_equal(Calendar_get(world)->day, 2);
    assert_null(eg_resource(world, Position_id()));

    eg_entity a = eg_create(world), b = eg_create(world);
    Knows_relate(world, a, b, (Knows){4});
    KeptIn_relate(world, a, b);
    ((Knows *)eg_pair_mut(world, b, Knows_id(), a))->years++;
    assert_int_equal(((const Knows *)eg_pair_get(world, a, Knows_id(), b))->years, 5);
    assert_null(eg_pair_get(world, a, KeptIn_id(), b));
    assert_null(eg_pair_mut(world, a, Knows_id(), EG_ANY));

    Position position = {7, 7};
    assert_ok(eg_default(world, Position_id(), &position));
    assert_true(position.x == 3 && position.y == 0);
    assert_ok(eg_default(world, Hungry_id(), NULL));
    assert_refused(t, eg_default(world, Position_id(), NULL), EG_ERR_INVALID, "NULL");
    assert_refused(t, eg_default(world, a, &position), EG_ERR_INVALID, "not a registered type");
}

typedef struct {
    size_t count;
    eg_any_event last;
} heard;

static void hear(eg_world *world, const eg_any_event *event, void *context) {
    (void)world;
    heard *log = context;
    log->count++;
    log->last = *event;
}

static void hear_typed(eg_world *world, const Position_event *event, void *context) {
    (void)world;
    assert_int_equal(((heard *)context)->last.entity, event->entity);
}

TEST(observers_by_id_take_their_turn_with_typed_ones) {
    heard log = {0};
    eg_entity cow = eg_create(world), barn = eg_create(world), field = eg_create(world);
    assert_ok(eg_observe(world, Position_id(), hear, &log));
    assert_ok(Position_observe(world, hear_typed, &log));
    assert_ok(eg_observe(world, KeptIn_id(), hear, &log));
    Position_add(world, cow);
    assert_true(log.last.kind == EG_ADDED && log.last.type == Position_id() && log.last.to == EG_NONE);
    assert_ptr_equal(log.last.value, Position_get(world, cow));

    KeptIn_relate(world, cow, barn);
    KeptIn_relate(world, cow, field);
    assert_true(log.last.kind == EG_MOVED && log.last.type == KeptIn_id() && log.last.entity == cow);
    assert_true(log.last.to == field && log.last.previous == barn && !log.last.value);
    assert_ok(eg_unobserve(world, KeptIn_id(), hear, &log));
    KeptIn_unrelate(world, cow, field);
    assert_int_equal(log.count, 5);

    assert_refused(t, eg_observe(world, Calendar_id(), hear, &log), EG_ERR_INVALID, "Calendar is not");
    assert_refused(t, eg_observe(world, cow, hear, &log), EG_ERR_INVALID, "not a component");
    assert_refused(t, eg_observe(world, Lamp_id(), NULL, &log), EG_ERR_INVALID, "NULL");
}

static size_t drain(eg_iterator *iterator) {
    size_t total = 0;
    const void *items;
    for (size_t count; (count = eg_iterator_next(iterator, &items));) total += count;
    assert_int_equal(eg_iterator_next(iterator, &items), 0);
    eg_iterator_close(iterator);
    return total;
}

TEST(every_loop_works_by_functions_alone) {
    eg_entity barn = eg_create(world);
    Lamp_add(world, barn);
    for (int i = 0; i < 600; i++) KeptIn_relate(world, eg_create(world), barn);
    assert_int_equal(drain(eg_iterate_types(world)), 6);
    assert_int_equal(drain(eg_iterate_entities(world)), 601);
    assert_int_equal(drain(eg_iterate_components(world, barn)), 1);
    assert_int_equal(drain(eg_iterate_pairs(world, EG_ANY, KeptIn_id(), barn)), 600);
    assert_int_equal(drain(NULL), 0);

    eg_iterator *entities = eg_iterate_entities(world);
    const void *items;
    assert_true(eg_iterator_next(entities, &items));
    assert_ok(eg_destroy(world, *(const eg_entity *)items));
    assert_true(eg_alive(world, barn));
    eg_iterator_close(entities);
    assert_false(eg_alive(world, barn));
}

int main(int argc, char **argv) {
    return run_world_tests(farm_register, argc, argv);
}
