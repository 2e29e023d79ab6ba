/* Pairs with data: as flecs's pairs, or by hand as an entity each. A mixed contact is always kept from
 * the box to the sphere. */
#include "driver.h"
#include "harness/pair_map.h"

static ecs_entity_t *bodies, mixed;
static ecs_table_t *contact_tables[2];
static Slot *map;

static Pair oriented(Pair p) {
    return (IS_MIXED(p) ? IS_BOX(p.a) : p.a < p.b) ? p : (Pair){p.b, p.a};
}

static void add_contact(Pair p, int how) {
    p = oriented(p);
    Contact contact = CONTACT(p.a, p.b);
    if (!(how & BY_HAND)) {
        ecs_set_id(world, bodies[p.a], ecs_pair(ecs_id(Contact), bodies[p.b]), sizeof contact, &contact);
        return;
    }
    ecs_entity_t entity = ecs_new_w_table(world, contact_tables[IS_MIXED(p)]);
    ecs_record_t *record = ecs_record_find(world, entity);
    *COLUMN(record, Contact, 0) = contact;
    *COLUMN(record, Ends, 1) = (Ends){bodies[p.a], bodies[p.b]};
    map_put(map, p, entity);
}

static void drop_contact(Pair p, int how) {
    if (how & BY_HAND) {
        ecs_delete(world, map_take(map, p));
    } else {
        p = oriented(p);
        ecs_remove_id(world, bodies[p.a], ecs_pair(ecs_id(Contact), bodies[p.b]));
    }
}

static void make_bodies(int how) {
    use_world(ecs_mini());
    if (how & AGED) age_ids(BODIES);
    bodies = ARRAY(ecs_entity_t, BODIES);
    for (uint32_t i = 0; i < BODIES; i++)
        bodies[i] = IS_BOX(i) ? ecs_insert(world, ecs_value(Box, VEC3(i, 1)))
                              : ecs_insert(world, ecs_value(Sphere, {VALUE(i, 1)}));
    if (how & AGED) age_rows(bodies, BODIES);
    if (how & OBSERVED) observe(ecs_id(Contact));
}

static void make_contacts(const Pair *pairs, uint32_t count, int how) {
    if (how & BY_HAND) {
        mixed = ecs_new_low_id(world);
        contact_tables[false] = table_of(ecs_id(Contact), ecs_id(Ends), 0);
        contact_tables[true] = table_of(ecs_id(Contact), ecs_id(Ends), mixed);
        map = map_new();
    }
    for (uint32_t i = 0; i < count; i++) add_contact(pairs[i], how);
}

static uint64_t touch_entities(ecs_iter_t *it) {
    const Contact *contact = ecs_field(it, Contact, 0);
    const Ends *ends = ecs_field(it, Ends, 1);
    uint64_t sum = 0;
    for (int i = 0; i < it->count; i++) {
        const Box *box = ecs_get(world, ends[i].a, Box);
        const Sphere *sphere = ecs_get(world, ends[i].b, Sphere);
        sum += TOUCH(*box, *sphere, contact[i]);
    }
    return sum;
}

static uint64_t touch_pairs(ecs_iter_t *it) {
    const Sphere *sphere = ecs_get(world, ecs_pair_second(world, ecs_field_id(it, 0)), Sphere);
    const Contact *contact = ecs_field(it, Contact, 0);
    const Box *box = ecs_field(it, Box, 1);
    uint64_t sum = 0;
    for (int i = 0; sphere && i < it->count; i++) sum += TOUCH(box[i], *sphere, contact[i]);
    return sum;
}

static ecs_query_t *contacts_query(int how) {
    if (how & BY_HAND) return QUERY({ecs_id(Contact)}, {ecs_id(Ends)}, {mixed});
    return ecs_query(world, {.terms = {{ecs_pair(ecs_id(Contact), EcsWildcard)}, {ecs_id(Box)}},
                             .cache_kind = EcsQueryCacheNone});
}

static Result contacts(uint32_t size, int how) {
    Contacts input = input_contacts();
    make_bodies(how);
    make_contacts(input.initial, size, how);
    ecs_query_t *query = contacts_query(how);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (int i = 0; i < CHURN; i++) drop_contact(*input.drop++, how);
        for (int i = 0; i < CHURN; i++) add_contact(*input.add++, how);
        if (!(how & BY_HAND)) delete_empty_tables();
        EACH(it, query) sum += how & BY_HAND ? touch_entities(&it) : touch_pairs(&it);
    }
    return per_operation(size, sum + events);
}

static Result memory_contacts(uint32_t size, int how) {
    Contacts input = input_contacts();
    make_bodies(how);
    double before = heap_bytes();
    make_contacts(input.initial, size, how);
    for (int generation = 0; generation < 2; generation++) delete_empty_tables();
    return in_bytes((heap_bytes() - before) / size);
}

static void pull_by_refs(ecs_iter_t *it) {
    const Spring *spring = ecs_field(it, Spring, 0);
    SpringRefs *refs = ecs_field(it, SpringRefs, 1);
    for (int i = 0; i < it->count; i++) {
        const Position *pa = ecs_ref_get(world, &refs[i].pa, Position),
                       *pb = ecs_ref_get(world, &refs[i].pb, Position);
        Force *fa = ecs_ref_get(world, &refs[i].fa, Force), *fb = ecs_ref_get(world, &refs[i].fb, Force);
        PULL(spring[i], *pa, *pb, *fa, *fb);
    }
}

static void pull_by_records(ecs_iter_t *it) {
    const Spring *spring = ecs_field(it, Spring, 0);
    const Ends *ends = ecs_field(it, Ends, 1);
    for (int i = 0; i < it->count; i++) {
        ecs_record_t *a = ecs_record_find(world, ends[i].a), *b = ecs_record_find(world, ends[i].b);
        const Position *pa = COLUMN(a, Position, 0), *pb = COLUMN(b, Position, 0);
        Force *fa = COLUMN(a, Force, 1), *fb = COLUMN(b, Force, 1);
        PULL(spring[i], *pa, *pb, *fa, *fb);
    }
}

static void pull_pairs(ecs_iter_t *it) {
    ecs_entity_t b = ecs_pair_second(world, ecs_field_id(it, 0));
    const Spring *spring = ecs_field(it, Spring, 0);
    const Position *pa = ecs_field(it, Position, 1), *pb = ecs_get(world, b, Position);
    Force *fa = ecs_field(it, Force, 2), *fb = ecs_get_mut(world, b, Force);
    for (int i = 0; i < it->count; i++) PULL(spring[i], pa[i], *pb, fa[i], *fb);
}

static void add_spring(ecs_entity_t a, ecs_entity_t b, Spring spring, int how) {
    if (how & REFS) {
        SpringRefs refs = {ecs_ref_init(world, a, Position), ecs_ref_init(world, b, Position),
                           ecs_ref_init(world, a, Force), ecs_ref_init(world, b, Force)};
        ecs_insert(world, {ecs_id(Spring), &spring}, {ecs_id(SpringRefs), &refs});
    } else if (how & BY_HAND) {
        ecs_insert(world, {ecs_id(Spring), &spring}, ecs_value(Ends, {a, b}));
    } else {
        ecs_set_id(world, a, ecs_pair(ecs_id(Spring), b), sizeof spring, &spring);
    }
}

static ecs_query_t *springs_query(int how) {
    if (how & BY_HAND) return QUERY({ecs_id(Spring)}, {how & REFS ? ecs_id(SpringRefs) : ecs_id(Ends)});
    return QUERY({ecs_pair(ecs_id(Spring), EcsWildcard)}, {ecs_id(Position)}, {ecs_id(Force)});
}

static Result springs(uint32_t size, int how) {
    use_world(ecs_mini());
    if (how & AGED) age_ids(PARTICLES);
    ecs_entity_t *particles = ARRAY(ecs_entity_t, PARTICLES);
    for (uint32_t i = 0; i < PARTICLES; i++)
        particles[i] = ecs_insert(world, ecs_value(Position, VEC3(i, 0)), ecs_value(Force, {0}));
    if (how & AGED) age_rows(particles, PARTICLES);
    const Pair *ends = input_springs();
    for (const Pair *p = ends; p < ends + size; p++)
        add_spring(particles[p->a], particles[p->b], (Spring)SPRING(p->a, p->b), how);
    for (int generation = 0; generation < 2; generation++) delete_empty_tables();
    ecs_query_t *query = springs_query(how);
    void (*pull)(ecs_iter_t *) = how & REFS ? pull_by_refs : how & BY_HAND ? pull_by_records : pull_pairs;
    TIMED_PASSES {
        EACH(it, query) pull(&it);
    }
    return per_operation(size, hash_all(ecs_id(Force)));
}

static const Case cases[] = {
    {"contacts", "by_hand", contacts, BY_HAND},
    {"contacts", "pairs", contacts, 0},
    {"memory_contacts", "by_hand", memory_contacts, BY_HAND},
    {"memory_contacts", "pairs", memory_contacts, 0},
    {"springs", "by_hand_records", springs, BY_HAND},
    {"springs", "by_hand_refs", springs, BY_HAND | REFS},
    {"springs", "pairs", springs, 0},
    {"aged_contacts", "by_hand", contacts, AGED | BY_HAND},
    {"observed_contacts", "by_hand", contacts, OBSERVED | BY_HAND},
    {"aged_springs", "by_hand_records", springs, AGED | BY_HAND},
    {"aged_springs", "by_hand_refs", springs, AGED | BY_HAND | REFS},
};
OFFER(cases)
