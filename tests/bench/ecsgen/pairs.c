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

static uint64_t visit_contacts(eg_world *world) {
    uint64_t sum = 0;
    BoxSphere_each(world, hit) sum += TOUCH(*hit.a.box, *hit.b.sphere, *hit.contact);
    return sum;
}

static Result contacts(uint32_t size, int how) {
    (void)how;
    Contacts input = input_contacts();
    eg_world *world = new_world(1);
    eg_entity *bodies = make_bodies(world);
    add_contacts(world, bodies, input.initial, size);
    uint64_t sum = 0;
    TIMED_PASSES {
        const Pair *drop = input.drop + pass * CHURN;
        for (int i = 0; i < CHURN; i++) Contact_unrelate(world, bodies[drop[i].a], bodies[drop[i].b]);
        add_contacts(world, bodies, input.add + pass * CHURN, CHURN);
        sum += visit_contacts(world);
    }
    return per_operation(size, sum);
}

static Result memory_contacts(uint32_t size, int how) {
    (void)how;
    Contacts input = input_contacts();
    eg_world *world = new_world(1);
    eg_entity *bodies = make_bodies(world);
    double before = heap_bytes();
    add_contacts(world, bodies, input.initial, size);
    require(visit_contacts(world) > 0, "no contact was visited");
    return in_bytes((heap_bytes() - before) / size);
}

static Result springs(uint32_t size, int how) {
    (void)how;
    eg_world *world = new_world(1);
    eg_entity *particles = ARRAY(eg_entity, PARTICLES);
    for (uint32_t i = 0; i < PARTICLES; i++)
        particles[i] = Particle_spawn(world, (Particle){.pos = VEC3(i, 0)});
    const Pair *ends = input_springs();
    for (const Pair *p = ends; p < ends + size; p++)
        Spring_relate(world, particles[p->a], particles[p->b], (Spring)SPRING(p->a, p->b));
    TIMED_PASSES {
        Springs_each(world, s) PULL(*s.spring, *s.a.pos, *s.b.pos, *s.a.force, *s.b.force);
    }
    return per_operation(size, hash_all(world, Force_id()));
}

static const Case cases[] = {
    {"contacts", "once", contacts, 0},
    {"memory_contacts", "once", memory_contacts, 0},
    {"springs", "each", springs, 0},
};
OFFER(cases)
