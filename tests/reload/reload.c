/* Hot reload, with plugins that are really unloaded. */
#include "host.ecs.h"
#include "support/runner.h"

#include <dlfcn.h>
#include <string.h>

#define WHOLE "Sir 30 calm frame 7 path 4,5 shield 3 coins 12 debt 8 turn 3"

typedef struct {
    void *library;
    eg_status (*register_module)(eg_world *);
    void (*describe)(eg_world *, eg_entity, eg_entity, char *);
} Plugin;

static eg_entity hero, friend;

static void find_function(void *function, void *library, const char *name) {
    void *address = dlsym(library, name);
    assert_non_null(address);
    memcpy(function, &address, sizeof address);
}

static Plugin load(int version) {
    Plugin plugin = {.library = dlopen(version == 1 ? PLUGIN_1 : PLUGIN_2, RTLD_NOW | RTLD_LOCAL)};
    assert_non_null(plugin.library);
    find_function(&plugin.register_module, plugin.library, "plugin_register");
    find_function(&plugin.describe, plugin.library, "describe");
    return plugin;
}

static Plugin start(eg_world *world, int shield_level) {
    Plugin plugin = load(1);
    void (*populate)(eg_world *, eg_entity, eg_entity, int);
    find_function(&populate, plugin.library, "populate");
    assert_ok(plugin.register_module(world));
    hero = eg_create(world), friend = eg_create(world);
    assert_ok(Position_add(world, hero));
    populate(world, hero, friend, shield_level);
    return plugin;
}

static Plugin reload(eg_world *world, Plugin old, int version) {
    Plugin plugin = load(version);
    assert_ok(eg_reload(world, plugin.register_module));
    assert_int_equal(dlclose(old.library), 0);
    assert_true(eg_world_validate(world));
    return plugin;
}

static eg_status register_nothing(eg_world *world) {
    (void)world;
    return EG_OK;
}

static void assert_described(eg_world *world, Plugin plugin, const char *expected) {
    char text[256];
    plugin.describe(world, hero, friend, text);
    assert_string_equal(text, expected);
}

/* The world ends before its plugin. */
#define PLUGIN_TEST(name, level)                                              \
    static Plugin name##_body(test_world *t, eg_world *world, Plugin plugin); \
    TEST(name) {                                                              \
        test_world own;                                                       \
        eg_world_options options = test_world_options(&own);                  \
        options.threads = 2;                                                  \
        own.world = eg_world_new(&options);                                   \
        assert_ok(host_register(own.world));                                  \
        Plugin last = name##_body(&own, own.world, start(own.world, level));  \
        test_world_close(&own);                                               \
        dlclose(last.library);                                                \
    }                                                                         \
    static Plugin name##_body(test_world *t __attribute__((unused)), eg_world *world, Plugin plugin)

static int first_int(const eg_world *world, eg_entity entity, const char *type) {
    eg_entity id = eg_type_named(world, type)->id;
    return *(const int *)(entity ? eg_get(world, entity, id) : eg_resource(world, id));
}

PLUGIN_TEST(values_are_carried_to_the_new_layouts_and_the_new_system_runs, 3) {
    assert_ok(eg_run(world));
    plugin = reload(world, plugin, 2);
    assert_described(world, plugin, WHOLE);
    assert_int_equal(first_int(world, friend, "Shield"), 9);
    assert_int_equal(first_int(world, EG_NONE, "Clock"), 2);
    assert_true(Position_has(world, friend));
    assert_null(eg_type_named(world, "Gone"));
    assert_ok(eg_run(world));
    assert_int_equal(Position_get(world, hero)->x, 101);
    return plugin;
}

PLUGIN_TEST(a_hundred_reloads_do_not_grow_the_world, 3) {
    size_t early = 0;
    for (int i = 1; i <= 100; i++) {
        plugin = reload(world, plugin, 1 + i % 2);
        assert_ok(eg_run(world));
        assert_described(world, plugin, WHOLE);
        if (i == 10) early = t->allocator.bytes;
    }
    assert_int_equal(t->allocator.bytes, early);
    assert_int_equal(eg_world_stats(world).bytes, early);
    return plugin;
}

static void count_event(eg_world *world, const eg_any_event *event, void *context) {
    (void)world, (void)event;
    ++*(int *)context;
}

PLUGIN_TEST(ids_order_and_what_belongs_to_the_host_stay, 3) {
    eg_entity made[6], before[8], dead = eg_create(world);
    eg_entity scripted =
        eg_type_new(world, &(eg_type){.name = "Luck", .module = "mod", .size = 4, .alignment = 4});
    for (int i = 0; i < 6; i++) made[i] = eg_create(world);
    for (int i = 0; i < 6; i++)
        Position_add(world, made[i * 5 % 6]), PartOf_relate(world, made[i * 5 % 6], hero);
    assert_ok(eg_set(world, made[0], scripted, &(int){77}));
    assert_ok(eg_destroy(world, dead));
    assert_ok(eg_system_enable(world, "plugin.walk", false));
    int host_events = 0, plugin_events = 0, rows = 0,
        *in_frame = eg_frame_alloc(world, sizeof(int), sizeof(int));
    assert_ok(eg_observe(world, Position_id(), count_event, &host_events));
    assert_ok(eg_observe(world, eg_type_named(world, "Owes")->id, count_event, &plugin_events));
    Placed_each(world, row) before[rows++] = row.self;
    Moved_each(world, row) *in_frame = 5;

    assert_ok(eg_reload(world, plugin.register_module));
    assert_ok(eg_reload(world, register_nothing));
    rows = 0;
    Placed_each(world, row) assert_true(before[rows++] == row.self);
    rows = 0;
    PartOf_each_child(world, hero, child) assert_true(child == made[rows++ * 5 % 6]);
    assert_int_equal(Moved_count(world), 0);
    assert_true(first_int(world, made[0], "Luck") == 77 && *in_frame == 5);
    assert_true(eg_create(world) != dead && !eg_alive(world, dead));
    assert_ok(eg_run(world));
    assert_int_equal(Position_get(world, hero)->x, 0);
    assert_ok(eg_destroy(world, hero));
    assert_true(host_events == 1 && plugin_events == 0);
    return plugin;
}

PLUGIN_TEST(a_value_that_does_not_fit_stops_the_reload, 300) {
    Plugin next = load(2);
    uint64_t hash = eg_world_hash(world);
    assert_refused(t, eg_reload(world, next.register_module), EG_ERR_FORMAT, "Shield's field level");
    assert_refused(t, next.register_module(world), EG_ERR_INVALID, "already registered");
    eg_defer_begin(world);
    assert_refused(t, eg_reload(world, next.register_module), EG_ERR_INVALID, "open");
    assert_ok(eg_defer_end(world));
    dlclose(next.library);
    assert_true(eg_world_hash(world) == hash);
    return plugin;
}

PLUGIN_TEST(a_failed_allocation_changes_nothing, 3) {
    Plugin next = load(2);
    size_t nth = 1;
    for (;; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        eg_status status = eg_reload(world, next.register_module);
        test_allocator_refuse(&t->allocator, false);
        if (!status) break;
        assert_refused(t, status, EG_ERR_MEMORY, "eg_reload");
        assert_true(eg_world_validate(world));
        assert_described(world, plugin, WHOLE);
    }
    assert_true(nth > 100);
    dlclose(plugin.library);
    assert_described(world, next, WHOLE);
    return next;
}

int main(int argc, char **argv) {
    return run_world_tests(NULL, argc, argv);
}
