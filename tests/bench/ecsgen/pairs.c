/* Pairs with data. */
#include "driver.h"

static eg_entity *make_bodies(eg_world *world) {
    eg_entity *bodies = ARRAY(eg_entity, BODIES);
    for (uint32_t i = 0; i < BODIES; i++) {
        bodies[i] = eg_create(world);
        if (IS_BOX(i)) {
            Box_set(world, bodies[i], (Box)VEC3(i, 1));
        } else {
            Sphere_set(world, bodies[i], (Sphere){VALUE(i, 1)});
        }
    }
    return bodies;
}

static void add_contacts(eg_world *world, const eg_entity *bodies, const Pair *pairs, uint32_t count) {
    for (const Pair *p = pairs; p < pairs + count; p++)
        Contact_relate(world, bodies[p->a], bodies[p->b], (Contact)CONTACT(p->a, p->b));
}

static Contacts input;

void replace_contacts(eg_world *world) {
    const eg_entity *bodies = batch.entities;
    for (const Pair *p = input.drop, *end = p + CHURN; p < end; p++)
        Contact_unrelate(world, bodies[p->a], bodies[p->b]);
    add_contacts(world, bodies, input.add, CHURN);
    input.drop += CHURN, input.add += CHURN;
}

void visit_contacts(eg_world *world) {
    uint64_t sum = 0;
    BoxSphere_each(world, hit) sum += TOUCH(*hit.a.box, *hit.b.sphere, *hit.contact);
    batch.sum += sum;
}

static void count_contact(eg_world *world, const Contact_event *event, void *context) {
    (void)world, (void)event, (void)context;
    events++;
}

static Result contacts(uint32_t size, int how) {
    input = input_contacts();
    eg_world *world = game_world();
    if (how & AGED) age_ids(world, BODIES);
    batch.entities = make_bodies(world);
    if (how & AGED) age_rows(world, batch.entities, BODIES);
    if (how & OBSERVED) Contact_observe(world, count_contact, NULL);
    add_contacts(world, batch.entities, input.initial, size);
    TIMED_PASSES {
        RUN(world, replace_contacts);
        RUN(world, visit_contacts);
    }
    return per_operation(size, batch.sum + events);
}

static Result memory_contacts(uint32_t size, int how) {
    (void)how;
    input = input_contacts();
    eg_world *world = new_world(1);
    eg_entity *bodies = make_bodies(world);
    double before = heap_bytes();
    add_contacts(world, bodies, input.initial, size);
    visit_contacts(world);
    require(batch.sum > 0, "no contact was visited");
    return in_bytes((heap_bytes() - before) / size);
}

void pull_springs(eg_world *world) {
    Springs_each(world, s) PULL(*s.spring, *s.a.pos, *s.b.pos, *s.a.force, *s.b.force);
}

static Result springs(uint32_t size, int how) {
    eg_world *world = game_world();
    if (how & AGED) age_ids(world, PARTICLES);
    eg_entity *particles = ARRAY(eg_entity, PARTICLES);
    for (uint32_t i = 0; i < PARTICLES; i++)
        particles[i] = Particle_spawn(world, (Particle){.pos = VEC3(i, 0)});
    if (how & AGED) age_rows(world, particles, PARTICLES);
    const Pair *ends = input_springs();
    for (const Pair *p = ends; p < ends + size; p++)
        Spring_relate(world, particles[p->a], particles[p->b], (Spring)SPRING(p->a, p->b));
    TIMED_PASSES RUN(world, pull_springs);
    return per_operation(size, hash_all(world, Force_id()));
}

static const Case cases[] = {
    {"contacts", "once", contacts, 0},         {"memory_contacts", "once", memory_contacts, 0},
    {"aged_contacts", "once", contacts, AGED}, {"observed_contacts", "once", contacts, OBSERVED},
    {"springs", "each", springs, 0},           {"aged_springs", "each", springs, AGED},
};
OFFER(cases)
