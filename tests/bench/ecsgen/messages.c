/* A hit as a message, and as an item of an array that the game keeps itself. */
#include "driver.h"
#include "messages.ecs.h"

enum { VICTIMS = 1000 };

static Wound *wounds;
static size_t wound_count;

static inline void suffer(eg_world *world, const Wound *wound) {
    Vigour_mut(world, wound->victim)->points -= wound->points;
}

void send_wounds(eg_world *world) {
    Armed_each(world, row) Wound_send(world, (Wound){row.blade->target, row.blade->points});
}

void receive_wounds(eg_world *world) {
    Wound_each(world, wound) suffer(world, wound);
}

void push_wounds(eg_world *world) {
    Armed_each(world, row) wounds[wound_count++] = (Wound){row.blade->target, row.blade->points};
}

void drain_wounds(eg_world *world) {
    for (size_t i = 0, count = wound_count; i < count; i++) suffer(world, &wounds[i]);
    wound_count = 0;
}

static Result hits(uint32_t size, int as_messages) {
    eg_world *world = game_world();
    require(messages_register(world) == EG_OK, "messages_register failed");
    eg_entity *victims = ARRAY(eg_entity, VICTIMS);
    for (uint32_t i = 0; i < VICTIMS; i++) Vigour_add(world, victims[i] = eg_create(world));
    for (uint32_t i = 0; i < size; i++)
        Blade_set(world, eg_create(world), (Blade){victims[mix(i) % VICTIMS], (int)(i % 7)});
    wounds = ARRAY(Wound, size);
    TIMED_PASSES {
        eg_run_schedule(world, as_messages ? "by_message" : "by_array");
        eg_frame_end(world);
    }
    uint64_t sum = 0;
    for (uint32_t i = 0; i < VICTIMS; i++) sum += mix((uint64_t)-Vigour_get(world, victims[i])->points);
    return per_operation(size, sum);
}

static const Case cases[] = {
    {"messages", "send", hits, true},
    {"messages", "array", hits, false},
};
OFFER(cases)
