#include "common.h"
#include "support/tokens.h"

#include <string.h>

void chest_drop(Chest *chest) {
    token_drop(chest->token);
}

void chest_copy(Chest *to, const Chest *from) {
    *to = (Chest){from->gold, token_new()};
}

void mesh_drop(Mesh *mesh) {
    token_drop(mesh->token);
}

static void *duplicate(const void *bytes, size_t size) {
    return bytes ? memcpy(malloc(size + 1), bytes, size) : NULL;
}

static char *duplicate_text(const char *text) {
    return text ? duplicate(text, strlen(text) + 1) : NULL;
}

void route_drop(Route *route) {
    void *owned[] = {route->title, route->stops, route->letters, route->costs, route->visits};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) free(owned[i]);
}

void route_copy(Route *to, const Route *from) {
    *to = (Route){duplicate_text(from->title),
                  duplicate(from->stops, from->count * sizeof(Stop)),
                  duplicate(from->letters, from->count),
                  duplicate(from->costs, from->count * sizeof(int)),
                  from->count,
                  from->visit_count,
                  duplicate(from->visits, (size_t)from->visit_count * sizeof(int))};
}

void orders_drop(Orders *orders) {
    if (orders->verb == SHOUT) free(orders->words);
}

void orders_copy(Orders *to, const Orders *from) {
    *to = *from;
    if (from->verb == SHOUT) to->words = duplicate_text(from->words);
}

static void say_nothing(eg_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
}

eg_world *quiet_arena(void) {
    eg_world *world = eg_world_new(&(eg_world_options){.on_error = say_nothing});
    arena_register(world);
    return world;
}

static uint32_t below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33) % limit;
}

static eg_entity any_entity(eg_world *world, uint64_t *state) {
    eg_entity chosen = EG_NONE;
    uint32_t left = below(state, (uint32_t)eg_count(world) + 1);
    eg_each_entity(world, entity) if (left-- == 0) chosen = entity;
    return chosen ? chosen : eg_create(world);
}

static void change_owner(eg_world *world, eg_entity a, eg_entity b, int n) {
    static char texts[][8] = {"", "halt", "h\xc3\xa4lt"};
    char *text = n % 4 < 3 ? texts[n % 4] : NULL;
    Stop stops[] = {{1, true, b}, {(int16_t)(n & 64), false, a}, {3, true, EG_NONE}};
    if (n & 128) {
        Route route;
        route_copy(&route, &(Route){text, n & 4 ? stops : NULL, n & 8 ? texts[1] : NULL,
                                    .count = (uint8_t)(n / 16 % 4)});
        Route_set(world, a, route);
        return;
    }
    Orders orders = {.verb = (Verb)(n % 3)};
    if (orders.verb == WALK) orders.goal = stops[1];
    if (orders.verb == SHOUT) orders.words = duplicate_text(text);
    Orders_relate(world, a, n & 256 && Orders_target(world, a) ? Orders_target(world, a) : b, orders);
}

static void change_component(eg_world *world, eg_entity a, eg_entity b, int n) {
    const eg_entity ids[] = {Position_id(), Engine_id(), Lit_id(),   Odd_id(),
                             Sprite_id(),   Chest_id(),  Route_id(), Stats_id(),
                             Hungry_id(),   Badge_id(),  b};
    eg_entity id = ids[n / 10 % (sizeof ids / sizeof *ids)];
    switch (n % 10) {
    case 0: Position_set(world, a, (Position){(float)n, 1}); break;
    case 1: Engine_set(world, a, (Engine){(int16_t)-n, n & 16, (unsigned)n & 7U, b}); break;
    case 2: Odd_set(world, a, (Odd){.either.whole = (uint32_t)n << 16, .weight = n / 3.0L}); break;
    case 3: Chest_set(world, a, (Chest){n, token_new()}); break;
    case 4: eg_enable(world, a, n & 16 ? Lit_id() : Engine_id(), n & 32); break;
    case 5: n & 16 ? Stats_set(world, a, (Stats){n}) : Badge_set(world, a, (Badge){n % 3}); break;
    case 6:
    case 7: eg_add(world, a, id); break;
    default: eg_remove(world, a, id);
    }
}

static void change_pair(eg_world *world, eg_entity a, eg_entity b, eg_entity kind, int n) {
    const eg_entity ids[] = {PartOf_id(), Road_id(),    Married_id(), Needs_id(),
                             Drives_id(), LivesIn_id(), kind};
    eg_entity id = ids[n / 8 % (sizeof ids / sizeof *ids)];
    switch (n % 8) {
    case 0: eg_unrelate(world, a, id, EG_ANY); break;
    case 1: PartOf_insert_children(world, PartOf_root(world, b), (size_t)n / 8 % 3, &a, 1); break;
    case 2: eg_relate(world, Road_target(world, a), Road_id(), a, NULL); break;
    default: eg_relate(world, a, id, b, &n);
    }
}

void play(eg_world *world, uint64_t seed, int steps) {
    static const char *const names[] = {NULL, "orc", "orc", "elf", ""};
    for (uint64_t state = seed; steps-- > 0;) {
        eg_entity a = any_entity(world, &state), b = any_entity(world, &state);
        int n = (int)below(&state, 10000);
        uint32_t what = below(&state, 29);
        if (what < 2) eg_create(world);
        if (what == 2) eg_destroy(world, a);
        if (what == 3) eg_set_active(world, a, n % 2);
        if (what == 4 || what == 5) eg_set_name(world, a, names[n % 5]);
        if (what == 6) Level_mut(world)->map[n % 4096]++;
        if (what > 6 && what < 15) change_component(world, a, b, n);
        if (what >= 15 && what < 24) change_pair(world, a, b, any_entity(world, &state), n);
        if (what == 24 && eg_count(world) < 20) IsA_instantiate(world, a);
        if (what > 24) change_owner(world, a, b, n);
    }
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0xbf58476d1ce4e5b9);
    return hash ^ hash >> 29;
}

static uint64_t little_endian(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    while (size--) word = word << 8 | bytes[size];
    return word;
}

void forge_checksum(Delta delta) {
    if (delta.size < 8) return;
    unsigned char *bytes = delta.bytes;
    size_t left = delta.size - 8;
    uint64_t hash = mix(0, left);
    for (; left >= 8; bytes += 8, left -= 8) hash = mix(hash, little_endian(bytes, 8));
    uint64_t rest = little_endian(bytes, left & 4);
    for (size_t i = left & 4; i < left; i++) rest = rest << 8 | bytes[i];
    hash = mix(hash, rest);
    for (size_t i = 0; i < 8; i++) bytes[left + i] = (unsigned char)(hash >> 8 * i);
}
