/* The workloads in flecs, through its public C API, in each idiom that might win. */
#ifndef BENCH_FLECS_DRIVER_H
#define BENCH_FLECS_DRIVER_H

#include "harness/inputs.h"

#include <flecs.h>

// clang-format off
typedef struct { float x, y, z; } Position, Velocity, Local, Global, Force, Box;
typedef struct { float value; } Mass, Health, Calories;
typedef struct { float radius; } Sphere;
typedef struct { float rest, stiffness; } Spring;
typedef struct { float x, y, z, depth; } Contact;
typedef struct { ecs_entity_t a, b; } Ends;
typedef struct { ecs_entity_t entity; } Target;
typedef struct { ecs_ref_t ref; } Ref;
typedef struct { ecs_ref_t pa, pb, fa, fb; } SpringRefs;

/* A table's columns come in this order. */
#define EACH_COMPONENT(X) \
    X(Position) X(Velocity) X(Mass) X(Health) X(Local) X(Global) X(Force) X(Box) \
    X(Sphere) X(Calories) X(Spring) X(Contact) X(Ends) X(Target) X(Ref) X(SpringRefs)
// clang-format on

#define DECLARE(T) extern ECS_COMPONENT_DECLARE(T);
EACH_COMPONENT(DECLARE)

enum {
    /* How a component or a relation is stored. */
    DONT_FRAGMENT = 1 << 0,
    CAN_TOGGLE = 1 << 1,
    CHILD_OF = 1 << 2,
    PARENT = 1 << 3,
    BY_HAND = 1 << 4, /* no relation: entity ids in an ordinary component */
    /* How data is reached. */
    REFS = 1 << 5,
    RECORD = 1 << 6,
    GROUPS = 1 << 7,
    QUERY_EACH = 1 << 8,
    WALK = 1 << 9
};

#define QUERY(...) ecs_query(world, {.terms = {__VA_ARGS__}, .cache_kind = EcsQueryCacheAuto})
#define EACH(it, query) for (ecs_iter_t it = ecs_query_iter(world, query); ecs_query_next(&it);)
#define COLUMN(record, T, column) ((T *)ecs_record_get_by_column(record, column, sizeof(T)))

extern ecs_world_t *world;

/* Sets `world`, and defines the components in it. */
void use_world(ecs_world_t *fresh);
void set_traits(ecs_entity_t id, int how);

/* The table with these ids; `c` may be 0. */
ecs_table_t *table_of(ecs_id_t a, ecs_id_t b, ecs_id_t c);
void delete_empty_tables(void);

/* Makes and deletes `count` entities, so that the next ones get their ids in random order. */
void age_ids(uint32_t count);
void age_rows(const ecs_entity_t *entities, uint32_t count);

/* Counts in `events` each add and remove of the id. */
void observe(ecs_id_t id);

/* Gives each entity a random set of `tags` new tags. */
void scatter(const ecs_entity_t *entities, uint32_t count, int tags);

/* The sum of a hash of each value of a component that is three floats. */
uint64_t hash_all(ecs_id_t component);

/* Runs a query of Position and Velocity. */
void integrate(ecs_query_t *query);

ecs_entity_t *forest(uint32_t count, int how);
void set_parent(ecs_entity_t child, ecs_entity_t parent, int how);
ecs_query_t *children_query(int how);
void place_children(ecs_query_t *children, int how);

/* Propagates, and hashes the result. */
uint64_t hash_forest(int how);

#endif
