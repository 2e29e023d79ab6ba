/* One module from two builds. Two builds cannot be linked into one program, so the second is played by
 * copies of the first one's descriptors, each with one difference. */
#include "cast.h"
#include "zoo.ecs.h"

#include <ecsgen/detail/calls.h>

/* A copy of Velocity's descriptor, down to its fields. */
typedef struct {
    eg_type type;
    eg_field layout, fields[2];
    const eg_type *required[1];
} rebuilt;

static void rebuild(rebuilt *r, eg_world *world) {
    r->type = *eg_type_of(world, Velocity_id());
    r->layout = *r->type.layout;
    for (size_t i = 0; i < LENGTH(r->fields); i++) r->fields[i] = r->layout.fields[i];
    r->required[0] = r->type.required[0];
    r->type.layout = &r->layout;
    r->type.fields = r->layout.fields = r->fields;
    r->type.required = r->required;
}

/* A type that is new comes first, to show that a refusal takes it out again. */
static eg_status register_with_a_newcomer(eg_world *world, const eg_type *type) {
    static eg_type newcomer;
    static const eg_type *types[2];
    static const eg_module module = {
        .abi_version = EG_ABI_VERSION, .name = "zoo", .type_count = 2, .types = types};
    newcomer = *eg_type_of(world, Touches_id());
    newcomer.id ^= 0x100;
    types[0] = &newcomer;
    types[1] = type;
    eg_status status = eg_module_register(world, &module);
    assert_int_equal(eg_type_of(world, newcomer.id) != NULL, status == EG_OK);
    return status;
}

static void drop_nothing(void *value) {
    (void)value;
}

#define DIFFER(difference, complaint)                                                           \
    do {                                                                                        \
        rebuild(&r, world);                                                                     \
        r.difference;                                                                           \
        assert_refused(t, register_with_a_newcomer(world, &r.type), EG_ERR_INVALID, complaint); \
    } while (0)

TEST(a_type_that_differs_in_any_way_is_refused_and_an_equal_one_is_not) {
    static rebuilt r;
    static const char layout[] = "Velocity is already registered with another layout";
    DIFFER(type.size = 16, layout);
    DIFFER(type.alignment = 8, layout);
    DIFFER(type.role = EG_ROLE_RESOURCE, layout);
    DIFFER(type.options = EG_OPTION_TOGGLE, layout);
    DIFFER(type.required_count = 0, layout);
    DIFFER(required[0] = eg_type_of(world, Health_id()), layout);
    DIFFER(type.internal.drop = drop_nothing, layout);
    DIFFER(type.layout = NULL, layout);
    DIFFER(layout.field_count = 1, layout);
    DIFFER(fields[1].name = "z", layout);
    DIFFER(fields[1].name = NULL, layout);
    DIFFER(fields[1].kind = EG_KIND_FLOAT, layout);
    DIFFER(fields[1].offset = 0, layout);
    DIFFER(fields[1].size = 2, layout);
    DIFFER(fields[1].length = 2, layout);
    DIFFER(fields[1].bit_width = 3, layout);
    DIFFER(type.name = "Speed", "hash to one id");
    DIFFER(type.module = "farm", "hash to one id");
    rebuild(&r, world);
    assert_ok(register_with_a_newcomer(world, &r.type));
}

TEST(a_module_for_another_runtime_is_refused) {
    static const eg_module module = {.abi_version = EG_ABI_VERSION + 1, .name = "future"};
    assert_refused(t, eg_module_register(world, &module), EG_ERR_INVALID, "future_register");
}

#define ASK_OTHERWISE(difference)                                                                   \
    do {                                                                                            \
        query = ecsgen_query_zoo_Placed;                                                            \
        for (size_t i = 0; i < LENGTH(fields); i++) fields[i] = query.fields[i];                    \
        query.fields = fields;                                                                      \
        difference;                                                                                 \
        assert_refused(t, eg_module_register(world, &module), EG_ERR_INVALID, "Placed is already"); \
    } while (0)

TEST(a_query_whose_row_differs_is_refused) {
    eg_query query;
    eg_query_field fields[2];
    const eg_query *queries[] = {&query};
    const eg_module module = {
        .abi_version = EG_ABI_VERSION, .name = "zoo", .query_count = 1, .queries = queries};
    assert_int_equal(ecsgen_query_zoo_Placed.field_count, LENGTH(fields));
    ASK_OTHERWISE(query.shape = EG_SHAPE_JOINED);
    ASK_OTHERWISE(query.subject_count++);
    ASK_OTHERWISE(query.variable_count++);
    ASK_OTHERWISE(query.field_count--);
    ASK_OTHERWISE(query.value_count++);
    ASK_OTHERWISE(fields[0].source = fields[1].source);
    ASK_OTHERWISE(fields[1].subject++);
    ASK_OTHERWISE(fields[1].type = eg_type_of(world, Health_id()));
    Position_add(world, eg_create(world));
    assert_int_equal(Placed_count(world), 1);
}
