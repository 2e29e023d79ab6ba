/* Look-ups by key, and hearing of 1% of the entities. The changes are on the clock too, so that what they pay
 * for being tracked counts. `how` is true for the plain way. */
#include "driver.h"
#include "tracking.ecs.h"

static eg_world *tracking_world(uint32_t size) {
    eg_world *world = game_world();
    require(tracking_register(world) == EG_OK, "tracking_register failed");
    batch = (Batch){.entities = ARRAY(eg_entity, size), .end = size};
    for (uint32_t i = 0; i < size; i++) batch.entities[i] = eg_create(world);
    return world;
}

static uint32_t *wanted;

static uint32_t id_of_peer(uint32_t peer) {
    return peer * 2654435761U;
}

void find_peers(eg_world *world) {
    uint64_t sum = 0;
    for (uint32_t i = 0, count = batch.end; i < count; i++) sum += Peer_find(world, id_of_peer(wanted[i]));
    batch.sum += sum;
}

typedef struct {
    uint32_t id;
    eg_entity entity;
} Entry;

/* Linear probing, at most half full. */
static Entry *entry_for(Entry *map, uint32_t mask, uint32_t id) {
    uint32_t at = (uint32_t)(id * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;
    while (map[at].entity && map[at].id != id) at = (at + 1) & mask;
    return &map[at];
}

static Result find_key(uint32_t size, int by_hand) {
    eg_world *world = tracking_world(size);
    uint32_t capacity = 16;
    while (capacity < 2 * size) capacity *= 2;
    Entry *map = ARRAY(Entry, capacity);
    for (uint32_t i = 0; i < size; i++) {
        Peer_set(world, batch.entities[i], (Peer){id_of_peer(i)});
        *entry_for(map, capacity - 1, id_of_peer(i)) = (Entry){id_of_peer(i), batch.entities[i]};
    }
    wanted = input_shuffle(size);
    TIMED_PASSES {
        uint64_t sum = 0;
        if (!by_hand) RUN(world, find_peers);
        for (uint32_t i = 0; by_hand && i < size; i++)
            sum += entry_for(map, capacity - 1, id_of_peer(wanted[i]))->entity;
        batch.sum += sum;
    }
    return per_operation(size, batch.sum);
}

/* What the plain way saw last, by entity index. */
static int32_t *last_seen;
static int32_t frame;

void hear_shields(eg_world *world) {
    StruckShields_each(world, row) batch.sum += row.self + (uint64_t)row.shield->points;
}

void scan_hulls(eg_world *world) {
    Hulls_each(world, row) {
        if (last_seen[(uint32_t)row.self] == row.hull->points) continue;
        last_seen[(uint32_t)row.self] = row.hull->points;
        batch.sum += row.self + (uint64_t)row.hull->points;
    }
}

static Result tracked(uint32_t size, int by_scan) {
    eg_world *world = tracking_world(size);
    last_seen = ARRAY(int32_t, size + 1);
    for (uint32_t i = 0; i < size; i++)
        eg_set(world, batch.entities[i], by_scan ? Hull_id() : Shield_id(), &(int32_t){1});
    uint32_t count = size / 100, *struck = input_samples(size, count, passes + 1);
    TIMED_PASSES {
        for (uint32_t i = 0; i < count; i++) {
            eg_entity entity = batch.entities[*struck++];
            ++*(by_scan ? &Hull_mut(world, entity)->points : &Shield_mut(world, entity)->points);
        }
        by_scan ? RUN(world, scan_hulls) : RUN(world, hear_shields);
    }
    return per_operation(count, batch.sum);
}

void hear_alarms(eg_world *world) {
    Calm_entered(world, row) batch.sum += row.self;
    Calm_left(world, entity) batch.sum += 2 * (uint64_t)(uint32_t)entity;
}

/* `last_seen` has the last frame in which each matched. */
void scan_warnings(eg_world *world) {
    frame++;
    Unwarned_each(world, row) {
        if (last_seen[(uint32_t)row.self] != frame - 1) batch.sum += row.self;
        last_seen[(uint32_t)row.self] = frame;
    }
    for (uint32_t i = 0; i <= batch.end; i++)
        if (last_seen[i] == frame - 1) batch.sum += 2 * (uint64_t)i;
}

static Result watched(uint32_t size, int by_scan) {
    eg_world *world = tracking_world(size);
    last_seen = ARRAY(int32_t, size + 1);
    frame = 1;
    for (uint32_t i = 0; i < size; i++) eg_add(world, batch.entities[i], by_scan ? Hull_id() : Crew_id());
    eg_entity tag = by_scan ? Warned_id() : Alarmed_id();
    uint32_t count = size / 100, *flipped = input_samples(size, count, passes + 1);
    TIMED_PASSES {
        for (uint32_t i = 0; i < count; i++) {
            eg_entity entity = batch.entities[*flipped++];
            eg_has(world, entity, tag) ? eg_remove(world, entity, tag) : eg_add(world, entity, tag);
        }
        by_scan ? RUN(world, scan_warnings) : RUN(world, hear_alarms);
    }
    return per_operation(count, batch.sum);
}

static const Case cases[] = {
    {"find_key", "find", find_key, false},  {"find_key", "flat_map", find_key, true},
    {"tracked", "changed", tracked, false}, {"tracked", "scan", tracked, true},
    {"watched", "loops", watched, false},   {"watched", "scan", watched, true},
};
OFFER(cases)
