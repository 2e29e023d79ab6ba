/* The rules of deltas, one at a time. Each test's `world` is the replica. */
#include "common.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>

static eg_world *server, *base;

/* Sends what has changed since the last time, and returns the number of bytes. */
static size_t send_to(eg_world *replica) {
    Delta delta;
    assert_ok(eg_delta_write(server, base, &delta.bytes, &delta.size));
    assert_ok(eg_delta_apply(replica, delta.bytes, delta.size));
    free(delta.bytes);
    if (!base) base = quiet_arena();
    assert_ok(eg_world_copy(base, server));
    return delta.size;
}

#define SERVER_TEST(name)                                    \
    static void name##_body(test_world *t, eg_world *world); \
    TEST(name) {                                             \
        server = quiet_arena(), base = NULL;                 \
        name##_body(t, world);                               \
        eg_world_free(server), eg_world_free(base);          \
    }                                                        \
    static void name##_body(test_world *t __attribute__((unused)), eg_world *world __attribute__((unused)))

static eg_entity placed(float x) {
    eg_entity entity = eg_create(server);
    assert_ok(Position_set(server, entity, (Position){x, 0}));
    return entity;
}

SERVER_TEST(a_delta_holds_only_what_differs) {
    eg_entity entities[1000];
    for (int i = 0; i < 1000; i++) entities[i] = placed((float)i);
    send_to(world);
    size_t empty = send_to(world);
    assert_int_equal(empty, EMPTY_DELTA_SIZE);
    for (int i = 0; i < 1000; i += 10) *Position_mut(server, entities[i]) = (Position){-1.1F, 2.3F};
    assert_in_range(send_to(world), 100, empty + 2 * 100 * sizeof(Position));
    Level_mut(server)->map[3000] = 1;
    assert_in_range(send_to(world), empty + 1, empty + 32);
    assert_int_equal(Level_get(world)->map[3000], 1);
}

SERVER_TEST(the_bytes_are_the_same_on_every_machine) {
    assert_ok(Engine_set(server, eg_create(server), (Engine){-2, true, 5, 1}));
    Level_mut(server)->tick = 0x01020304;
    Delta delta;
    assert_ok(eg_delta_write(server, NULL, &delta.bytes, &delta.size));
    const unsigned char engine[] = {0xfe, 0xff, 1, 5, 1, 0, 0, 0, 0, 0, 0, 0}, tick[] = {4, 3, 2, 1};
    size_t found = 0;
    for (size_t i = 0; i + sizeof engine <= delta.size; i++)
        found += !memcmp((char *)delta.bytes + i, engine, sizeof engine) +
                 !memcmp((char *)delta.bytes + i, tick, sizeof tick);
    assert_int_equal(found, 2);
    free(delta.bytes);
}

SERVER_TEST(a_replica_in_another_state_is_refused) {
    eg_entity entity = placed(1);
    send_to(world);
    Position_mut(server, entity)->x = 2;
    Delta delta, whole;
    assert_ok(eg_delta_write(server, base, &delta.bytes, &delta.size));
    assert_ok(eg_delta_write(server, NULL, &whole.bytes, &whole.size));
    assert_refused(t, eg_delta_apply(world, whole.bytes, whole.size), EG_ERR_FORMAT, "without entities");
    assert_ok(eg_set_name(world, entity, "local"));
    assert_refused(t, eg_delta_apply(world, delta.bytes, delta.size), EG_ERR_FORMAT, "not in the state");
    assert_ok(eg_set_name(world, entity, NULL));
    eg_defer_begin(world);
    assert_refused(t, eg_delta_apply(world, delta.bytes, delta.size), EG_ERR_INVALID, "open");
    assert_ok(eg_defer_end(world));
    assert_ok(eg_delta_apply(world, delta.bytes, delta.size));
    assert_refused(t, eg_delta_apply(world, delta.bytes, delta.size), EG_ERR_FORMAT, "not in the state");
    free(delta.bytes), free(whole.bytes);
}

SERVER_TEST(another_layout_is_refused) {
    eg_world *other = eg_world_new(NULL);
    eg_type description = *eg_type_of(world, Position_id());
    eg_field swapped[] = {description.fields[0], description.fields[1]};
    swapped[0].name = "y", swapped[1].name = "x", description.fields = swapped;
    assert_ok(eg_add(other, eg_create(other), eg_type_new(other, &description)));
    Delta delta;
    assert_ok(eg_delta_write(other, NULL, &delta.bytes, &delta.size));
    assert_refused(t, eg_delta_apply(world, delta.bytes, delta.size), EG_ERR_FORMAT,
                   "Position has another layout");
    assert_int_equal(eg_count(world), 0);
    free(delta.bytes), eg_world_free(other);
}

TEST(a_plain_pointer_fails_the_write) {
    assert_ok(Borrowed_add(world, eg_create(world)));
    Delta delta;
    assert_refused(t, eg_delta_write(world, NULL, &delta.bytes, &delta.size), EG_ERR_INVALID,
                   "Borrowed's field text");
}

TEST(a_pointer_in_an_untagged_union_fails_the_write) {
    eg_field members[] = {{"bits", EG_KIND_UINT, .size = 8},
                          {"address", EG_KIND_POINTER, .size = sizeof(void *)}};
    eg_field field = {"as", EG_KIND_UNION, .size = 8, .member_count = 2, .members = members};
    eg_type type = {"Handle", "mod", .size = 8, .alignment = 8, .field_count = 1, .fields = &field};
    assert_ok(eg_add(world, eg_create(world), eg_type_new(world, &type)));
    Delta delta;
    assert_refused(t, eg_delta_write(world, NULL, &delta.bytes, &delta.size), EG_ERR_INVALID,
                   "Handle's field address");
}

SERVER_TEST(a_union_without_described_members_is_sent_as_bytes) {
    eg_field field = {"blob", EG_KIND_UNION, .size = 4};
    eg_type type = {"Blob", "mod", .size = 4, .alignment = 4, .field_count = 1, .fields = &field};
    eg_entity id = eg_type_new(server, &type), entity = eg_create(server);
    assert_true(id && eg_type_new(world, &type) == id);
    assert_ok(eg_add(server, entity, id));
    memcpy(eg_mut(server, entity, id), "abc", 4);
    Delta delta;
    assert_ok(eg_delta_write(server, NULL, &delta.bytes, &delta.size));
    assert_ok(eg_delta_apply(world, delta.bytes, delta.size));
    free(delta.bytes);
    assert_string_equal(eg_get(world, entity, id), "abc");
    *(char *)eg_mut(world, entity, id) = 'x';
    assert_int_equal(eg_world_diff(world, server, NULL), 1);
}

SERVER_TEST(owned_text_and_arrays_arrive_and_transient_ones_keep_to_their_counts) {
    eg_entity entity = eg_create(server);
    Route route;
    route_copy(&route, &(Route){(char[]){"tour"}, .letters = (char[]){"abc"}, .count = 3, .visit_count = 1,
                                .visits = (int[]){1}});
    assert_ok(Route_set(server, entity, route));
    send_to(world);
    Route *copy = Route_mut(world, entity);
    assert_true(!strcmp(copy->title, "tour") && !strcmp(copy->letters, "abc") && copy->count == 3);
    assert_true(!copy->stops && !copy->visits && !copy->visit_count);
    copy->costs = calloc(3, sizeof(int));
    copy->visits = calloc(2, sizeof(int));
    copy->visit_count = 2;

    Route_mut(server, entity)->stops = calloc(3, sizeof(Stop));
    assert_int_equal(eg_world_diff(world, server, NULL), 1);
    send_to(world);
    assert_true(copy->stops && copy->costs && copy->visits && copy->visit_count == 2);
    Route_mut(server, entity)->count = 2;
    send_to(world);
    assert_true(copy->count == 2 && !copy->costs && copy->visits && copy->visit_count == 2);
}

SERVER_TEST(only_the_live_member_of_a_union_is_sent) {
    eg_entity a = eg_create(server), b = eg_create(server);
    Orders orders;
    orders_copy(&orders, &(Orders){.words = (char[]){"halt"}, .verb = SHOUT});
    assert_ok(Orders_relate(server, a, b, orders));
    send_to(world);
    assert_string_equal(Orders_get(world, a, b)->words, "halt");
    assert_ok(Orders_relate(server, a, b, (Orders){.goal = {5, true, a}, .verb = WALK}));
    send_to(world);
    assert_true(Orders_get(world, a, b)->goal.x == 5 && Orders_get(world, a, b)->goal.marker == a);
    Orders_mut(server, a, b)->verb = IDLE;
    send_to(world);
    Orders_mut(server, a, b)->goal.x = 6;
    assert_int_equal(eg_world_diff(world, server, NULL), 0);
    assert_int_equal(send_to(world), EMPTY_DELTA_SIZE);
}

SERVER_TEST(the_replica_keeps_what_is_transient) {
    eg_entity entity = placed(1), other = placed(2);
    assert_ok(Sprite_set(server, entity, (Sprite){1, 99}));
    send_to(world);
    assert_int_equal(Sprite_get(world, entity)->frame, 7);
    Sprite_mut(world, entity)->frame = 3;
    unsigned token = token_new();
    assert_ok(Mesh_set(world, entity, (Mesh){token}));
    assert_ok(DrawnAfter_relate(world, entity, other));

    Sprite_mut(server, entity)->kind = 2;
    assert_ok(eg_destroy(server, other));
    send_to(world);
    assert_true(Sprite_get(world, entity)->kind == 2 && Sprite_get(world, entity)->frame == 3);
    assert_int_equal(Mesh_get(world, entity)->token, token);

    assert_ok(Position_remove(server, entity));
    send_to(world);
    assert_false(Mesh_has(world, entity));
}

static char heard[256];

static void hear(eg_world *world, const eg_any_event *event, void *context) {
    (void)context;
    size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%c%s(%d) ", "+=-m"[event->kind],
             eg_name(world, event->type), Level_get(world) -> tick);
}

SERVER_TEST(observers_hear_removals_before_anything_changes_and_the_rest_after) {
    eg_entity a = placed(1), b = placed(2), c = placed(3), gone = placed(4);
    assert_ok(PartOf_relate(server, a, b, (PartOf){0}));
    send_to(world);
    assert_ok(eg_observe(world, Position_id(), hear, NULL));
    assert_ok(eg_observe(world, PartOf_id(), hear, NULL));
    Level_mut(server)->tick = 1;
    Position_mut(server, b)->y = 5;
    assert_ok(PartOf_relate(server, a, c, (PartOf){0}));
    assert_ok(eg_destroy(server, gone));
    placed(5);
    send_to(world);
    assert_string_equal(heard, "-PartOf(0) -Position(0) +Position(1) +PartOf(1) mPartOf(1) =Position(1) ");
}

static void make_entity(eg_world *world, const eg_any_event *event, void *context) {
    (void)event, (void)context;
    Position_add(world, eg_create(world));
}

SERVER_TEST(an_observer_that_makes_an_entity_before_the_change_fails_it) {
    eg_entity entity = eg_create(server);
    assert_ok(Lit_add(server, entity));
    send_to(world);
    assert_ok(eg_observe(world, Lit_id(), make_entity, NULL));
    assert_ok(Lit_remove(server, entity));
    placed(1);
    Delta delta;
    assert_ok(eg_delta_write(server, base, &delta.bytes, &delta.size));
    assert_refused(t, eg_delta_apply(world, delta.bytes, delta.size), EG_ERR_INVALID, "made an entity");
    assert_true(Lit_has(world, entity) && eg_world_validate(world));
    assert_ok(eg_unobserve(world, Lit_id(), make_entity, NULL));
    free(delta.bytes);
}

SERVER_TEST(a_tracked_component_wakes_only_where_its_value_arrives) {
    eg_entity a = eg_create(server), b = eg_create(server);
    assert_true(!Badge_set(server, a, (Badge){1}) && !Badge_set(server, b, (Badge){2}));
    send_to(world);
    int woken = 0;
    Rebadged_each(world, row) woken += row.self != EG_NONE;
    Badge_mut(server, b)->number = 3;
    assert_ok(Lit_add(server, a));
    send_to(world);
    Rebadged_each(world, row) woken += row.self == b ? 10 : 100;
    assert_true(woken == 12 && Badge_find(world, 3) == b && !Badge_find(world, 2));
}

#ifdef SPARSE
SERVER_TEST(a_sparse_value_keeps_its_address) {
    eg_entity entity = placed(1);
    send_to(world);
    const Position *position = Position_get(world, entity);
    for (int i = 0; i < 3000; i++) placed(2);
    send_to(world);
    assert_ptr_equal(position, Position_get(world, entity));
}
#endif

SERVER_TEST(changed_queries_of_the_replica_wake_only_for_what_arrives) {
    eg_entity entity = placed(1);
    send_to(world);
    Moved_each(world, row) assert_true(row.self == entity);
    eg_create(server);
    send_to(world);
    assert_int_equal(Moved_count(world), 0);
    Position_mut(server, entity)->x++;
    send_to(world);
    assert_int_equal(Moved_count(world), 1);
}

SERVER_TEST(a_large_id_is_capped_by_the_allocator) {
    unsigned char bytes[] = {'e', 'g', 1, 0, 0x81, 0x80, 0x80, 0x80, 0x10, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    forge_checksum((Delta){bytes, sizeof bytes});
    t->allocator.cap = 16 << 20;
    assert_refused(t, eg_delta_apply(world, bytes, sizeof bytes), EG_ERR_MEMORY, "eg_delta_apply");
}

SERVER_TEST(a_diff_names_the_entity_and_the_field) {
    eg_entity entity = placed(1);
    assert_ok(eg_set_name(server, entity, "orc"));
    send_to(world);
    Position_mut(world, entity)->y = 0.5F;
    Level_mut(world)->map[9] = 4;
    placed(2);
    char text[256] = "";
    FILE *out = tmpfile();
    assert_int_equal(eg_world_diff(world, server, out), 3);
    rewind(out);
    assert_true(fread(text, 1, sizeof text - 1, out) > 0);
    fclose(out);
    assert_string_equal(text, "entity 2: only in b\n"
                              "entity 1 \"orc\" Position.y: 0.5 in a, 0 in b\n"
                              "Level.map[9]: 4 in a, 0 in b\n");
}

int main(int argc, char **argv) {
    return run_world_tests(arena_register, argc, argv);
}
