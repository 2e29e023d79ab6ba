/* Every test of loops, in code that is both C11 and C++17. */
#include "scene.h"

EG_BEGIN_C
#include "support/runner.h"
EG_END_C

#define PASTE(a, b) PASTE_NOW(a, b)
#define PASTE_NOW(a, b) a##b

#if defined(EG_PORTABLE) && !defined(__cplusplus)
#define LEAVE_IF_NEEDED(row) eg_leave(row)
#else
#define LEAVE_IF_NEEDED(row) (void)0
#endif

#define WITH_SCENE(name) WITH_SCENE_NOW(name)
#define WITH_SCENE_NOW(name)                                                        \
    static void name##_body(test_world *t, eg_world *world, const Scene *scene);    \
    TEST(name) {                                                                    \
        Scene scene;                                                                \
        build_scene(world, &scene);                                                 \
        name##_body(t, world, &scene);                                              \
    }                                                                               \
    static void name##_body(test_world *t __attribute__((unused)), eg_world *world, \
                            const Scene *scene __attribute__((unused)))

/* NOLINTBEGIN(readability-duplicate-include) */
#define Q Plain
#include "forms.h"
#define Q Masked
#include "forms.h"
#define Q Linked
#include "forms.h"
#define Q Grouped
#include "forms.h"
#define Q Ordered
#include "forms.h"
/* NOLINTEND(readability-duplicate-include) */

WITH_SCENE(pair_rows_have_the_data_and_the_target) {
    int sum = 0;
    Linked_each(world, row) sum += row.hub.id == scene->hub ? row.pair->n + row.hub.number->n : 0;
    Grouped_each(world, row) sum += row.hub.id == scene->hub ? row.pair->n + row.hub.number->n : 0;
    assert_int_equal(sum, 2 * (2 * SUM + THINGS * HUB_NUMBER));
}

WITH_SCENE(disabled_components_are_absent_in_every_shape) {
    int lit = 0;
    for (int i = 0; i < THINGS; i++) {
        bool on = i > 250 && i % 7 == 0;
        Lamp_enable(world, scene->things[i], on);
        lit += on ? i + 1 : 0;
    }
    int masked = 0, plain = 0, linked = 0, batched = 0;
    Masked_each(world, row) masked += row.number->n;
    Plain_each(world, row) plain += row.lamp ? row.lamp->n : 0;
    Linked_each(world, row) linked += row.lamp ? row.lamp->n : 0;
    Masked_batches(world, b) for (size_t i = 0; i < b.count; i++) batched += b.number[i].n;
    assert_int_equal(masked, lit);
    assert_int_equal(plain, lit);
    assert_int_equal(linked, lit);
    assert_int_equal(batched, lit);
}

WITH_SCENE(batches_are_arrays) {
    int sum = 0, batches = 0;
    Plain_batches(world, b) {
        batches++;
        assert_int_equal(b.setting->n, 9);
        assert_ptr_equal(b.extra, Extra_get(world, b.self[0]));
        for (size_t i = 0; i < b.count; i++) sum += b.number[i].n;
    }
    Ordered_batches(world, b) for (size_t i = 0; i < b.count; i++) sum +=
        Number_get(world, b.self[i])->n + b.number[i].n;
    assert_int_equal(batches, 2);
    assert_int_equal(sum, 3 * SUM);
}

WITH_SCENE(break_and_continue_act_on_batches) {
    int batches = 0;
    Plain_batches(world, b) {
        batches++;
        break;
    }
    assert_int_equal(batches, 1);
    Plain_batches(world, b) {
        if (b.extra) continue;
        batches++;
    }
    assert_int_equal(batches, 2);
}

WITH_SCENE(pins_come_in_any_order_and_are_evaluated_once) {
    const eg_entity *next = scene->things;
    assert_int_equal(Backward_count_where(world, .hub = scene->hub), THINGS);
    assert_int_equal(Backward_count_where(world, .spoke = scene->hub), 0);
    assert_int_equal(Backward_count_where(world, .hub = scene->hub, .spoke = scene->things[0]), 1);
    Backward_where(world, row, .spoke = *next++, .hub = scene->hub)
        assert_int_equal(row.spoke, scene->things[0]);
    assert_ptr_equal(next, scene->things + 1);
}

WITH_SCENE(a_pin_may_itself_use_pins) {
    assert_int_equal(
        Backward_count_where(world, .spoke = scene->things[Backward_count_where(world, .hub = EG_NONE)]), 1);
}

WITH_SCENE(get_takes_the_first_declared_subject) {
    Backward row;
    assert_true(Backward_get(world, scene->hub, &row) && row.hub == scene->hub);
    assert_false(Backward_get(world, scene->things[0], &row));
}

WITH_SCENE(an_empty_subject_has_no_id_and_no_pointers) {
    int roots = 0;
    Rooted_each(world, row) {
        bool is_root = row.self == scene->hub;
        assert_int_equal(row.above.id, is_root ? EG_NONE : scene->hub);
        assert_ptr_equal(row.above.number, is_root ? NULL : Number_get(world, scene->hub));
        roots += is_root;
    }
    assert_int_equal(roots, 1);
}

WITH_SCENE(tag_and_relation_fields_are_filled_and_pinned) {
    eg_entity likes = eg_create(world), red = eg_create(world), thing = scene->things[3];
    eg_relate(world, thing, likes, scene->hub, NULL);
    eg_add(world, thing, red);
    int rows = 0;
    Open_where(world, row, .kind = likes) {
        assert_true(row.kind == likes && row.mark == red && row.self == thing && row.other == scene->hub);
        rows++;
    }
    assert_int_equal(rows, 1);
    assert_int_equal(Open_count_where(world, .mark = likes), 0);
}

WITH_SCENE(a_query_of_resources_has_one_row) {
    Settings_each(world, row) row.setting->n++;
    assert_int_equal(Setting_get(world)->n, 10);
    assert_int_equal(Settings_count(world), 1);
}

WITH_SCENE(item_loops_break_and_nest) {
    int seen = 0;
    Under_each_child(world, scene->hub, child) {
        Link_each_target(world, child, close) seen += close == scene->hub;
        Under_each_ancestor(world, child, ancestor) seen++;
        if (child == scene->things[9]) break;
    }
    assert_int_equal(seen, 20);
}

WITH_SCENE(leave_ends_loops_of_batches_and_of_items) {
    int seen = 0;
    Plain_batches(world, b) {
        Under_each_child(world, scene->hub, child) {
            eg_destroy(world, child);
            seen++;
            eg_leave(child);
        }
        assert_true(eg_alive(world, scene->things[0]));
        eg_leave(b);
        assert_false(eg_alive(world, scene->things[0]));
    }
    assert_int_equal(seen, 1);
}

WITH_SCENE(collect_without_memory_gives_nothing) {
    size_t count = Plain_count(world);
    Plain_each(world, warm) break;
    test_allocator_fail_after(&t->allocator, 1);
    assert_nothing(t, Plain_collect(world, &count), EG_ERR_MEMORY, "frame");
    assert_int_equal(count, 0);
}

static void note_link(eg_world *world, const Link_event *event, void *context) {
    (void)world;
    *(int *)context += event->kind == EG_REMOVED && event->from != event->to ? event->value->n : 0;
}

WITH_SCENE(an_observer_gets_a_typed_event) {
    int sum = 0;
    assert_ok(Link_observe(world, note_link, &sum));
    assert_ok(eg_destroy(world, scene->things[4]));
    assert_ok(Link_unobserve(world, note_link, &sum));
    assert_ok(eg_destroy(world, scene->things[5]));
    assert_int_equal(sum, 10);
}

void negate(eg_world *world, eg_share share) {
    Plain_share(world, row, share) row.number->n *= -1;
}

WITH_SCENE(a_system_is_called_with_its_share) {
    assert_ok(eg_run(world));
    assert_true(Number_get(world, scene->things[6])->n == -7);
}

#ifdef EG_GNU_COMPILER
/* NOLINTBEGIN(bugprone-reserved-identifier): as a header for Windows may do. */
#define __attribute__(attributes)
static void destroy_one(eg_world *world) {
    Plain_each(world, row) {
        eg_destroy(world, row.self);
        LEAVE_IF_NEEDED(row);
        return;
    }
}
#undef __attribute__
/* NOLINTEND(bugprone-reserved-identifier) */

WITH_SCENE(a_loop_closes_though_a_header_defines_attributes_away) {
    destroy_one(world);
    assert_int_equal(Plain_count(world), THINGS - 1);
}
#endif

int main(int argc, char **argv) {
    return run_world_tests(loops_register, argc, argv);
}
