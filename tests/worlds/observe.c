#include "random_worlds.h"

static void see(uint64_t *digest, uint64_t word) {
    *digest = random_mix(*digest + 1) ^ word;
}

static void see_bytes(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) see(digest, ((const unsigned char *)bytes)[i]);
}

static void see_goods(uint64_t *digest, const Goods *goods) {
    assert_true(!goods->token || token_live(goods->token));
    see(digest, goods->owner + (uint64_t)goods->worth);
}

static void see_pairs(uint64_t *digest, eg_world *world, eg_entity from, eg_entity to) {
    eg_each_pair(world, pair, from, EG_ANY, to) {
        see(digest, pair.from);
        see(digest, pair.relation);
        see(digest, pair.to);
        if (pair.relation == Road_id())
            see_bytes(digest, pair.value, sizeof(Road));
        else if (pair.value)
            see_goods(digest, pair.value);
    }
}

static void see_entity(uint64_t *digest, eg_world *world, eg_entity entity) {
    see(digest, entity);
    see(digest,
        eg_is_active(world, entity) + 2U * Lit_enabled(world, entity) + 4U * Engine_enabled(world, entity));
    see(digest, eg_lookup(world, eg_name(world, entity)));
    eg_each_component(world, entity, id) {
        see(digest, id);
        const void *value = eg_get(world, entity, id);
        if (id == Crate_id())
            see_goods(digest, value);
        else if (id == Team_id())
            see(digest, Team_get(world, entity)->leader + Team_get(world, entity)->squads[0].friends[0]);
        else if (value)
            see_bytes(digest, value, eg_type_of(world, id)->size);
    }
    see_pairs(digest, world, entity, EG_ANY);
    see_pairs(digest, world, EG_ANY, entity);
}

uint64_t observe(eg_world *world) {
    uint64_t digest = 0;
    eg_each_entity(world, entity) see_entity(&digest, world, entity);
    see_pairs(&digest, world, EG_ANY, EG_ANY);
    see_goods(&digest, &Bank_get(world)->goods);
    Debtors_each(world, row) see(&digest, row.self);
    Parts_each(world, row) see(&digest, row.part * 31 + row.whole);
    Roads_each(world, row) see(&digest, row.a * 31 + row.b);
    Debts_each(world, row) see(&digest, row.a * 31 + row.b);
    Traders_each(world, row) see(&digest, row.a * 31 + row.b);
    see(&digest, Cars_count(world));
    see(&digest, Moved_count(world));
    see(&digest, Refitted_count(world));
    see(&digest, Repainted_count(world));
    see(&digest, eg_removal_count(world, Lit_id()) + eg_removal_count(world, PartOf_id()));
    return digest;
}
