/* Pairs with data. Contacts are packed and found through a map; box-sphere pairs have a list of their
 * own, box first. */
#include "arrays.h"
#include "harness/pair_map.h"

typedef struct {
    float radius;
} Sphere;

typedef struct {
    float rest, stiffness;
} Spring;

typedef struct {
    Pair ends;
    struct {
        float x, y, z, depth;
    } contact;
} Touching;

typedef struct {
    Touching *pairs;
    uint32_t count, capacity;
} List;

static List lists[2];
static Slot *map;

static inline void add_contact(Pair p) {
    List *list = &lists[IS_MIXED(p)];
    if (list->count == list->capacity) {
        list->capacity = list->count ? 2 * list->count : 16;
        RESIZE(list->pairs, list->capacity);
    }
    map_put(map, p, list->count);
    list->pairs[list->count++] = (Touching){IS_BOX(p.a) ? p : (Pair){p.b, p.a}, CONTACT(p.a, p.b)};
}

static inline void drop_contact(Pair p) {
    List *list = &lists[IS_MIXED(p)];
    uint64_t row = map_take(map, p);
    if (row == --list->count) return;
    list->pairs[row] = list->pairs[list->count];
    map_find(map, list->pairs[row].ends)->value = row;
}

static void make_contacts(const Pair *pairs, uint32_t count) {
    map = map_new();
    for (uint32_t i = 0; i < count; i++) add_contact(pairs[i]);
}

static Result contacts(uint32_t size, int how) {
    (void)how;
    Contacts input = input_contacts();
    Vec3 *boxes = ARRAY(Vec3, BODIES / 2);
    Sphere *spheres = ARRAY(Sphere, BODIES / 2);
    for (uint32_t i = 0; i < BODIES; i += 2) {
        boxes[i / 2] = (Vec3)VEC3(i, 1);
        spheres[i / 2].radius = VALUE(i + 1, 1);
    }
    make_contacts(input.initial, size);
    uint64_t sum = 0;
    TIMED_PASSES {
        for (int i = 0; i < CHURN; i++) drop_contact(*input.drop++);
        for (int i = 0; i < CHURN; i++) add_contact(*input.add++);
        for (const Touching *t = lists[1].pairs, *end = t + lists[1].count; t < end; t++)
            sum += TOUCH(boxes[t->ends.a / 2], spheres[t->ends.b / 2], t->contact);
    }
    return per_operation(size, sum);
}

static Result memory_contacts(uint32_t size, int how) {
    (void)how;
    Contacts input = input_contacts();
    double before = heap_bytes();
    make_contacts(input.initial, size);
    return in_bytes((heap_bytes() - before) / size);
}

static Result springs(uint32_t size, int how) {
    (void)how;
    Vec3 *pos = vectors(PARTICLES, 0), *force = ARRAY(Vec3, PARTICLES);
    Pair *ends = input_springs();
    Spring *all = ARRAY(Spring, size);
    for (uint32_t i = 0; i < size; i++) all[i] = (Spring)SPRING(ends[i].a, ends[i].b);
    TIMED_PASSES {
        for (uint32_t i = 0; i < size; i++)
            PULL(all[i], pos[ends[i].a], pos[ends[i].b], force[ends[i].a], force[ends[i].b]);
    }
    return per_operation(size, hash_all(force, PARTICLES));
}

static const Case cases[] = {
    {"contacts", "split", contacts, 0},
    {"memory_contacts", "split", memory_contacts, 0},
    {"springs", "indices", springs, 0},
};
OFFER(cases)
