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

static Plugin replace(eg_world *world, Plugin old, Plugin plugin) {
    assert_ok(eg_reload(world, plugin.register_module));
    assert_int_equal(dlclose(old.library), 0);
    assert_true(eg_world_validate(world));
    return plugin;
}

static Plugin reload(eg_world *world, Plugin old, int version) {
    return replace(world, old, load(version));
}

/* First refuses each allocation in turn, which must change nothing. */
static Plugin replace_starving(test_world *t, Plugin old, Plugin plugin) {
    uint64_t hash = eg_world_hash(t->world);
    size_t nth = 1;
    for (;; nth++) {
        test_allocator_fail_after(&t->allocator, nth);
        eg_status status = eg_reload(t->world, plugin.register_module);
        test_allocator_refuse(&t->allocator, false);
        if (!status) break;
        assert_refused(t, status, EG_ERR_MEMORY, "eg_reload");
        assert_true(eg_world_validate(t->world) && eg_world_hash(t->world) == hash);
    }
    assert_true(nth > 100);
    assert_int_equal(dlclose(old.library), 0);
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

static int *note;

void take_note(eg_world *world) {
    note = eg_frame_alloc(world, sizeof *note, sizeof *note);
    *note = 42;
}

PLUGIN_TEST(a_hundred_reloads_do_not_grow_the_world, 3) {
    size_t early = 0;
    for (int i = 1; i <= 100; i++) {
        assert_ok(eg_run_schedule(world, "notes"));
        plugin = reload(world, plugin, 1 + i % 2);
        assert_int_equal(*note, 42);
        eg_frame_end(world);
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
    plugin = replace_starving(t, plugin, load(2));
    assert_described(world, plugin, WHOLE);
    return plugin;
}

void reload_from_a_system(eg_world *world) {
    assert_int_equal(eg_reload(world, register_nothing), EG_ERR_INVALID);
}

PLUGIN_TEST(a_running_schedule_is_not_reloaded, 3) {
    assert_ok(eg_run_schedule(world, "tools"));
    assert_told(t, EG_ERR_INVALID, "a schedule is running");
    return plugin;
}

static Plugin load_forms(int version) {
    Plugin plugin = load(version);
    find_function(&plugin.register_module, plugin.library, "forms_register");
    return plugin;
}

static Plugin reload_forms(eg_world *world, Plugin old, int version) {
    return replace(world, old, load_forms(version));
}

PLUGIN_TEST(a_type_that_a_staying_module_names_cannot_change, 3) {
    Plugin next = load_forms(2);
    assert_refused(t, eg_reload(world, next.register_module), EG_ERR_INVALID,
                   "SparseWider is already registered");
    dlclose(next.library);
    assert_described(world, plugin, WHOLE);
    return plugin;
}

#define FORMS_TEST(name)                                                                   \
    static Plugin name##_body(test_world *t, eg_world *world, Plugin plugin);              \
    TEST(name) {                                                                           \
        test_world own;                                                                    \
        Plugin plugin = load_forms(1);                                                     \
        plugin = name##_body(&own, test_world_open(&own, plugin.register_module), plugin); \
        test_world_close(&own);                                                            \
        dlclose(plugin.library);                                                           \
    }                                                                                      \
    static Plugin name##_body(test_world *t __attribute__((unused)), eg_world *world, Plugin plugin)

static eg_entity id_of(const eg_world *world, const char *type) {
    return eg_type_named(world, type)->id;
}

static void assert_heard(eg_world *world, Plugin plugin, const char *expected) {
    assert_ok(eg_run(world));
    assert_string_equal(dlsym(plugin.library, "heard"), expected);
}

FORMS_TEST(systems_go_on_hearing_of_what_is_new_to_them) {
    eg_entity players[3];
    for (int i = 0; i < 3; i++)
        assert_ok(eg_set(world, players[i] = eg_create(world), id_of(world, "Score"), &i));
    assert_ok(eg_add(world, players[0], id_of(world, "Star")));
    assert_heard(world, plugin, "scored 2, scored 1, scored 0, entered 0, found 1, ");
    assert_ok(eg_set(world, players[2], id_of(world, "Score"), &(int){7}));

    plugin = replace_starving(t, plugin, load_forms(2));
    assert_heard(world, plugin, "scored 7, entered 1, entered 7, left 0, news 1, found 0, ");
    assert_heard(world, plugin, "news 2, wider 2, found 0, ");
    assert_ok(eg_set(world, players[1], id_of(world, "Score"), &(int){2}));
    plugin = reload_forms(world, plugin, 1);
    assert_ok(eg_world_trim(world));
    assert_heard(world, plugin, "scored 2, entered 0, left 2, left 7, news 2, found 1, ");
    return plugin;
}

FORMS_TEST(values_and_pairs_move_to_another_storage_and_back) {
    enum { COUNT = 300 };
    static const char *const components[] = {"SparseWider", "ToSparse", "ToToggle", "ToTracked"};
    static const char *const relations[] = {"TreeWider", "FragmentingWider", "ToTree", "ToFragmenting",
                                            "ToSymmetric"};
    eg_entity all[COUNT] = {eg_create(world)};
    for (int i = 1; i < COUNT; i++) {
        all[i] = eg_create(world);
        assert_ok(eg_set(world, all[i], id_of(world, i % 2 ? "ToMessage" : "ToRelation"), &i));
        for (size_t k = 0; k < LENGTH(components); k++)
            assert_ok(eg_set(world, all[i], id_of(world, components[k]), &i));
        for (size_t k = 0; k < LENGTH(relations); k++)
            assert_ok(eg_relate(world, all[i], id_of(world, relations[k]), all[i / 40], &i));
        if (i % 7 == 0) assert_ok(eg_set_active(world, all[i], false));
    }
    for (int version = 2; version; version--) {
        plugin = reload_forms(world, plugin, version);
        for (int i = 1; i < COUNT; i++) {
            for (size_t k = 0; k < LENGTH(components); k++)
                assert_int_equal(first_int(world, all[i], components[k]), i);
            for (size_t k = 0; k < LENGTH(relations); k++)
                assert_int_equal(
                    *(const int *)eg_pair_get(world, all[i], id_of(world, relations[k]), all[i / 40]), i);
            assert_false(eg_has(world, all[i], id_of(world, i % 2 ? "ToMessage" : "ToRelation")));
            assert_int_equal(eg_is_active(world, all[i]), i % 7 != 0);
        }
    }
    return plugin;
}

FORMS_TEST(two_pairs_are_not_made_one) {
    eg_entity a = eg_create(world), b = eg_create(world);
    assert_ok(eg_relate(world, a, id_of(world, "ToSymmetric"), b, &(int){1}));
    assert_ok(eg_relate(world, b, id_of(world, "ToSymmetric"), a, &(int){2}));
    Plugin next = load_forms(2);
    assert_refused(t, eg_reload(world, next.register_module), EG_ERR_FORMAT, "ToSymmetric has pairs");
    dlclose(next.library);
    return plugin;
}

static void assert_card(eg_world *world, Plugin plugin, const char *expected) {
    void (*read_card)(eg_world *, eg_entity, char *);
    char text[256];
    find_function(&read_card, plugin.library, "read_card");
    read_card(world, hero, text);
    assert_string_equal(text, expected);
}

FORMS_TEST(text_counts_unions_and_older_forms_arrive_whole_or_stop_the_reload) {
    void (*deal_card)(eg_world *, eg_entity, const char *);
    find_function(&deal_card, plugin.library, "deal_card");
    deal_card(world, hero = eg_create(world), "four");
    Plugin next = load_forms(2);
    assert_refused(t, eg_reload(world, next.register_module), EG_ERR_FORMAT, "Card's field shorter");
    deal_card(world, hero, "two");
    plugin = replace_starving(t, plugin, next);
    assert_card(world, plugin, "two RIFF mine 2 2.5");
    assert_int_equal(first_int(world, hero, "Price"), 3);
    ((char *)eg_mut(world, hero, id_of(world, "Title")))[3] = '\0';
    plugin = reload_forms(world, plugin, 1);
    assert_card(world, plugin, "two RIF mine 2 2.5");
    return plugin;
}

int main(int argc, char **argv) {
    return run_world_tests(NULL, argc, argv);
}
