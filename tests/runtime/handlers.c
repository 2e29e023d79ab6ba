/* What the error handler is told, and what it may do in answer. */
#include "cast.h"
#include "zoo.ecs.h"

#include <string.h>

TEST(a_message_names_the_call_the_type_the_entity_and_the_reason) {
    cast(world);
    eg_set_name(world, A, "Bob");
    Velocity_add(world, A);
    assert_refused(t, eg_remove(world, A, Position_id()), EG_ERR_REQUIRED, "eg_remove");
    static const char *const parts[] = {"Position", "Bob", "Velocity", "requires"};
    for (size_t i = 0; i < LENGTH(parts); i++) assert_non_null(strstr(t->message, parts[i]));
}

typedef struct {
    test_allocator allocator;
    eg_world *world;
    size_t told;
    bool busy, broken;
} meddler;

/* Looks at the whole world, and then changes whatever the failed call may still have in hand. */
static void meddle(eg_status status, const char *message, void *context) {
    (void)status, (void)message;
    meddler *m = context;
    if (m->busy) return;
    m->busy = true;
    m->told++;
    m->allocator.fail_at = 0;
    m->broken |= !eg_world_validate(m->world);
    Downward_count(m->world);
    eg_each_entity(m->world, entity) eg_destroy(m->world, entity);
    for (int i = 0; i < 100; i++) Body_spawn(m->world, Body_default());
    m->busy = false;
}

static void ignore(eg_world *world, const Position_event *event, void *context) {
    (void)world, (void)event, (void)context;
}

static void make_trouble(eg_world *world, unsigned call) {
    Crate crates[] = {{.handle = {token_new()}}, {.handle = {0}}};
    if (call > 3) token_drop(crates[0].handle.token);
    switch (call) {
    case 0: Crate_spawn_child(world, InZone_id(), A, crates[0]); break;
    case 1: Crate_spawn_many(world, 2, crates, NULL); break;
    case 2: Crate_insert(world, C, crates[0]); break;
    case 3: Handle_set(world, C, crates[0].handle); break;
    case 4: ChildOf_add_children(world, B, LIST(C, A)); break;
    case 5: ChildOf_replace_children(world, A, LIST(C, D)); break;
    case 6: Position_remove(world, B); break;
    case 7: Touches_relate(world, C, D, (Touches){0}); break;
    case 8: eg_destroy(world, A); break;
    case 9: eg_unrelate(world, EG_ANY, EG_ANY, A); break;
    case 10: eg_set_active(world, A, false); break;
    case 11: eg_clone(world, world, A); break;
    case 12: eg_set_name(world, A, "Bob"); break;
    default: Downward_each(world, row) ChildOf_each_descendant(world, row.parent, node) continue;
    }
}

/* Whether the allocation was reached. */
static bool meddle_with(unsigned call, size_t nth, bool queued, size_t *told) {
    meddler m = {0};
    eg_world_options options = test_allocator_options(&m.allocator);
    options.on_error = meddle;
    eg_world *world = m.world = eg_world_new(&options);
    zoo_register(world);
    cast(world);
    Body_insert(world, B, Body_default());
    ChildOf_relate(world, B, A);
    InZone_relate(world, E, A);
    eg_add(world, E, A);
    Position_observe(world, ignore, NULL);
    test_allocator_fail_after(&m.allocator, nth);
    if (queued) eg_defer_begin(world);
    make_trouble(world, call);
    if (queued) eg_defer_end(world);
    m.allocator.fail_at = 0;
    if (m.broken || !eg_world_validate(world))
        fail_msg("call %u, allocation %zu, queued %d", call, nth, queued);
    eg_world_free(world);
    assert_int_equal(m.allocator.bytes, 0);
    *told += m.told;
    return m.allocator.refusals > 0;
}

TEST(the_handler_finds_a_valid_world_and_may_change_it) {
    for (unsigned call = 0; call < 2 * 14; call++) {
        size_t told = 0;
        for (size_t nth = 1; meddle_with(call / 2, nth, call % 2, &told); nth++) continue;
        assert_true(told > 0);
    }
}
